// The Product of the carry-less layers that have an instruction for two digits.
#pragma once

#include "lib/base.h"

namespace brwhash::BRWHASH_ISA {

template <class Word>
struct DigitProducts {
  Word low, cross, high;

  BRWHASH_INLINE DigitProducts operator^(const DigitProducts& other) const {
    return {low ^ other.low, cross ^ other.cross, high ^ other.high};
  }
};

}  // namespace brwhash::BRWHASH_ISA
