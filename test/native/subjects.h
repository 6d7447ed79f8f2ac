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
    for (const brwhash::Implementation& hash : table->hashes) {
      subjects.push_back({table->instruction_set, hash, false});
#if defined(BRWHASH_X86_64)
      const std::string title = subjects.back().title();
      if (brwhash::cpu_has_adx && title.find("brwhash") != title.npos &&
          title.find(" of avx") != title.npos) {
        subjects.push_back({table->instruction_set, hash, true});
      }
#endif
    }
  }
  return subjects;
}

struct CipherSubject {
  std::string title;
  brwhash::CipherImplementation cipher;
};

inline std::vector<CipherSubject> all_ciphers() {
  std::vector<CipherSubject> subjects;
  for (unsigned rank = 0; auto* table = brwhash::table_for(brwhash_cpu_features(), rank); rank++) {
    for (const brwhash::CipherImplementation& cipher : table->ciphers) {
      subjects.push_back({std::string(cipher.name) + " of " + table->instruction_set, cipher});
    }
  }
  return subjects;
}
