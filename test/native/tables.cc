// Compares each table that this CPU can run with the portable one, by every way in. It needs no
// Node, so it is quick enough for an emulator.

#include "compare.h"
#include "lib/cpu.h"
#include "lib/traits.h"

int main() {
  bool& is_slow = brwhash::cpu_has_slow_vectors;
  std::printf("%s vectors, ", is_slow ? "slow" : "fast");
  int compared = 0;
  for (unsigned rank = 0; auto* table = brwhash::table_for(brwhash_cpu_features(), rank); rank++) {
    if (table == &brwhash::kPortableTable) continue;
    for (const auto& hash : table->hashes) compare(*table, hash), compared++;
    for (const auto& cipher : table->ciphers) compare_cipher(*table, cipher);

    // Again with the form of a ChaCha20 block that this CPU does not choose.
    is_slow = !is_slow;
    if (const auto* mac = brwhash::find_row(table->hashes, "mac")) compare(*table, *mac, 1, 256);
    for (const auto& cipher : table->ciphers) compare_cipher(*table, cipher, 256);
    is_slow = !is_slow;
    std::printf("%s, ", table->instruction_set);
  }
  std::printf("%d implementations agree with the portable ones\n", compared);
  return compared > 0 ? 0 : 1;
}
