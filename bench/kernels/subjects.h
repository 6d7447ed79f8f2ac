// The algorithms named in BRWHASH_SUBJECTS, and a message for them.
#pragma once

#define BRWHASH_ISA bench
#include "lib/table.h"

#if defined(BRWHASH_AVX2)
#include <cpuid.h>
#endif

namespace {

using namespace brwhash::bench;

constexpr const char* kNames[] = {BRWHASH_SUBJECTS};
constexpr size_t kCount = sizeof kNames / sizeof *kNames;

// Picking at compile time spares the compiler the other algorithms.
struct Subjects {
  brwhash::Algorithm at[kCount] = {};

  constexpr Subjects() {
    for (size_t i = 0; i < kCount; i++) {
      for (const brwhash::Algorithm& algorithm : kAlgorithms) {
        if (__builtin_strcmp(algorithm.name, kNames[i]) == 0) at[i] = algorithm;
      }
    }
  }
};

constexpr Subjects kSubjects;

#ifndef BRWHASH_LONGEST
#define BRWHASH_LONGEST (512 * 1024)
#endif

alignas(64) u8 message[BRWHASH_LONGEST];

void set_up() {
  if (message[1] != 0) return;
  for (size_t i = 0; i < sizeof message; i++) message[i] = u8(i % 251);
#if defined(BRWHASH_AVX2) && !defined(BRWHASH_WITHOUT_ADX)
  unsigned eax, ebx, ecx, edx;
  brwhash::cpu_has_adx = __get_cpuid_count(7, 0, &eax, &ebx, &ecx, &edx) && (ebx & bit_ADX) != 0;
#endif
}

}  // namespace
