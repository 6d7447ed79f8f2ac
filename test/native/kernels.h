// Every kernel that this CPU can run.
#pragma once

#include <string>
#include <vector>

#include "lib/cpu.h"

#if defined(BRWHASH_X86_64)
#include "lib/asm/routines.h"
#endif

struct Kernel {
  const char* table;
  const brwhash::Algorithm& algorithm;
  bool without_adx;

  std::string title() const {
    return std::string(algorithm.name)
        .append(" of ")
        .append(table)
        .append(without_adx ? " without ADX" : "");
  }

  // Must come before the algorithm is called.
  const brwhash::Algorithm& select() const {
#if defined(BRWHASH_X86_64)
    static const bool has_adx = brwhash::cpu_has_adx;
    brwhash::cpu_has_adx = has_adx && !without_adx;
#endif
    return algorithm;
  }
};

// Those that ask for ADX as they run are listed twice.
inline std::vector<Kernel> all_kernels() {
  std::vector<Kernel> kernels;
  for (const brwhash::Table* table : brwhash::tables_for(brwhash::cpu_features())) {
    for (size_t i = 0; i < table->count; i++) {
      kernels.push_back({table->instruction_set, table->algorithms[i], false});
#if defined(BRWHASH_X86_64)
      const std::string title = kernels.back().title();
      if (brwhash::cpu_has_adx && title.find("brwhash") != title.npos &&
          title.find(" of avx") != title.npos) {
        kernels.push_back({table->instruction_set, table->algorithms[i], true});
      }
#endif
    }
  }
  return kernels;
}
