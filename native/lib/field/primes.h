// The primes p = 2^kBits − kOffset, with the sizes that the hashes take from each.
#pragma once

#include "lib/base.h"

namespace brwhash::BRWHASH_ISA {

template <unsigned m, unsigned delta, unsigned mu>
struct Prime {
  static constexpr unsigned kBits = m;
  static constexpr u64 kOffset = delta;
  // Keys and digests are cut to this many bits, and kept in 16 bytes.
  static constexpr unsigned kKeyBits = mu;
  static constexpr u64 kUpperWordMask = ~u64{0} >> (128 - mu);
  static constexpr size_t kBlockSize = mu / 8;
};

using P1305 = Prime<130, 5, 128>;
using P1271 = Prime<127, 1, 126>;

}  // namespace brwhash::BRWHASH_ISA
