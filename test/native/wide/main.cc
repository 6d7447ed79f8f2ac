// wide_test avx512|ifma|emulated
//
// Compares the eight-lane kernels with the portable ones on a CPU that may lack their instructions:
// through the scalar model of either layer, or by emulating IFMA under the addon's own code.

#include <string>

#include "../compare.h"

#if defined(__linux__)
#include "emulated_ifma.h"
#endif

extern const brwhash::Table kModelAvx512, kModelIfma;

int main(int count, char** arguments) {
  const std::string how = count > 1 ? arguments[1] : "";
  int compared = 0;
  if (how == "avx512" || how == "ifma") {
    const brwhash::Table& table = how == "ifma" ? kModelIfma : kModelAvx512;
    for (const auto& hash : table.hashes) compare(table, hash), compared++;
  }
#if defined(__linux__)
  if (how == "emulated") {
    emulated_ifma::install();
    const brwhash::Table& table = brwhash::kAvx512IfmaTable;
    for (const auto& hash : table.hashes) {
      // A trap takes microseconds. The other counts of streams share their code with five.
      const std::string name = hash.name;
      if (name.find('x') != name.npos && name.substr(name.size() - 2) != "x5") continue;
      const uint64_t before = emulated_ifma::instructions;
      compare(table, hash, 13, 20000);
      if (emulated_ifma::instructions == before) return 1;
      compared++;
    }
  }
#endif
  std::printf("%d implementations agree with the portable ones\n", compared);
}
