// Every implementation that this CPU can run.
#pragma once

#include <string>
#include <vector>

#include "lib/cpu.h"

#if defined(BRWHASH_X86_64)
#include "lib/asm/routines.h"
#endif

struct Subject {
  const char* table;
  const brwhash::Implementation& algorithm;
  bool without_adx;

  std::string title() const {
    return std::string(algorithm.name)
        .append(" of ")
        .append(table)
        .append(without_adx ? " without ADX" : "");
  }

  // Must come before the algorithm is called.
  const brwhash::Implementation& select() const {
#if defined(BRWHASH_X86_64)
    static const bool has_adx = brwhash::cpu_has_adx;
    brwhash::cpu_has_adx = has_adx && !without_adx;
#endif
    return algorithm;
  }
};

// Those that ask for ADX as they run are listed twice.
inline std::vector<Subject> all_subjects() {
  std::vector<Subject> subjects;
  for (unsigned rank = 0; auto* table = brwhash::table_for(brwhash_cpu_features(), rank); rank++) {
    for (size_t i = 0; i < table->count; i++) {
      subjects.push_back({table->instruction_set, table->entries[i], false});
#if defined(BRWHASH_X86_64)
      const std::string title = subjects.back().title();
      if (brwhash::cpu_has_adx && title.find("brwhash") != title.npos &&
          title.find(" of avx") != title.npos) {
        subjects.push_back({table->instruction_set, table->entries[i], true});
      }
#endif
    }
  }
  return subjects;
}

// The tables that have the ciphers.
inline std::vector<const brwhash::Table*> cipher_tables() {
  std::vector<const brwhash::Table*> tables;
  for (unsigned rank = 0; auto* table = brwhash::table_for(brwhash_cpu_features(), rank); rank++) {
    if (table->encryption != nullptr) tables.push_back(table);
  }
  return tables;
}
