// Every implementation that this CPU can run.
#pragma once

#include <string>
#include <vector>

#include "lib/cpu.h"
#include "lib/traits.h"

// What differs from this CPU among the flags of lib/traits.h.
enum class Change { kNone, kWithoutAdx, kOtherLatency };

inline void apply(Change change) {
  static const bool has_adx = brwhash::cpu_has_adx, is_slow = brwhash::cpu_has_slow_vectors;
  brwhash::cpu_has_adx = has_adx && change != Change::kWithoutAdx;
  brwhash::cpu_has_slow_vectors = is_slow != (change == Change::kOtherLatency);
}

template <class Row>
struct SubjectOf {
  const char* table;
  const Row& algorithm;
  Change change;

  std::string title() const {
    constexpr const char* kEndings[] = {"", " without ADX", " with ChaCha20's other form"};
    return std::string(algorithm.name).append(" of ").append(table).append(kEndings[int(change)]);
  }

  // Must come before the algorithm is called.
  const Row& select() const {
    apply(change);
    return algorithm;
  }
};

using Subject = SubjectOf<brwhash::Implementation>;
using CipherSubject = SubjectOf<brwhash::CipherImplementation>;

// A row that reads one of those flags as it runs is listed twice.
template <class Row, class Rows>
std::vector<SubjectOf<Row>> subjects_in(Rows brwhash::Table::* rows) {
  apply(Change::kNone);
  std::vector<SubjectOf<Row>> subjects;
  for (unsigned rank = 0; auto* table = brwhash::table_for(brwhash_cpu_features(), rank); rank++) {
    for (const Row& row : table->*rows) {
      const auto add = [&](Change change) {
        subjects.push_back({table->instruction_set, row, change});
      };
      add(Change::kNone);
      if (std::string(table->instruction_set).find("avx") != 0) continue;
      const std::string name = row.name;
      if (brwhash::cpu_has_adx && name.find("brwhash") != name.npos) add(Change::kWithoutAdx);
      if (name.find("mac") == 0 || name.find("xchacha") == 0) add(Change::kOtherLatency);
    }
  }
  return subjects;
}

inline std::vector<Subject> all_subjects() {
  return subjects_in<brwhash::Implementation>(&brwhash::Table::hashes);
}

inline std::vector<CipherSubject> all_ciphers() {
  return subjects_in<brwhash::CipherImplementation>(&brwhash::Table::ciphers);
}
