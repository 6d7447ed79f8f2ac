// AVX-512 over tracked integers.
#pragma once

#include "lib/simd/avx2.h"

namespace brwhash::BRWHASH_ISA {

struct Avx512 : Layer<8, u64> {
  static Avx2::Wide half(Wide x, size_t run) {
    return Avx2::Wide::of([&](unsigned i) { return x[4 * run + i]; });
  }
};

}  // namespace brwhash::BRWHASH_ISA
