// An address in each of several equally spaced runs of bytes.
#pragma once

#include "lib/base.h"

namespace brwhash::BRWHASH_ISA {

template <unsigned kRuns>
struct Spread {
  const u8* first;
  size_t apart;
  size_t count = kRuns;  // If there are fewer runs, the last one is repeated.

  BRWHASH_INLINE const u8* operator[](size_t run) const {
    return first + smaller(run, count - 1) * apart;
  }
  BRWHASH_INLINE Spread operator+(size_t bytes) const { return {first + bytes, apart, count}; }
  BRWHASH_INLINE Spread operator-(size_t bytes) const { return {first - bytes, apart, count}; }
};

}  // namespace brwhash::BRWHASH_ISA
