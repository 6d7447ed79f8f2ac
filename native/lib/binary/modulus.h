// The polynomials that define the binary fields: x^kBits = 1 + x^kTap[0] + x^kTap[1] + x^kTap[2].
#pragma once

#include "lib/base.h"

namespace brwhash::BRWHASH_ISA {

template <unsigned kBits>
struct Modulus;

template <>
struct Modulus<128> {
  static constexpr unsigned kTap[3] = {1, 2, 7};
};

template <>
struct Modulus<256> {
  static constexpr unsigned kTap[3] = {2, 5, 10};
};

}  // namespace brwhash::BRWHASH_ISA
