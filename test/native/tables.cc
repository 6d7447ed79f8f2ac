// Compares each table that this CPU can run with the portable one, by every way in. It needs no
// Node, so it is quick enough for an emulator.

#include "compare.h"
#include "lib/cpu.h"

int main() {
  int compared = 0;
  for (unsigned rank = 0; auto* table = brwhash::table_for(brwhash_cpu_features(), rank); rank++) {
    if (table == &brwhash::kPortableTable) continue;
    for (size_t i = 0; i < table->count; i++, compared++) compare(*table, table->entries[i]);
    if (table->encryption != nullptr) compare_cipher(*table);
    std::printf("%s, ", table->instruction_set);
  }
  std::printf("%d implementations agree with the portable ones\n", compared);
  return compared > 0 ? 0 : 1;
}
