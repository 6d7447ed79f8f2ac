// Numbers modulo p as they are stored and passed from one limb layout to another: keys, their
// powers, and results.
#pragma once

#include "lib/field/primes.h"
#include "lib/field/words.h"

namespace brwhash::BRWHASH_ISA {

// A little-endian integer below 2^kBits + 2^117, and so below 2p.
struct Residue {
  u64 word[3];
};

template <class P>
BRWHASH_INLINE Residue residue_of_key(const u8* key) {
  return {{load<u64>(key), load<u64>(key + 8) & P::kUpperWordMask, 0}};
}

// Writes (x mod p) mod 2^kKeyBits.
template <class P>
BRWHASH_INLINE void store_reduced(u8* out, Residue x) {
  // x ≥ p exactly when x + kOffset reaches 2^kBits. Then that sum is x − p in the bits that stay.
  Residue probe = x;
  add_words<3>(probe.word, {P::kOffset, 0, 0});
  const u64 excess = probe.word[P::kBits / 64] >> P::kBits % 64;
  add_wrapping(x.word, {P::kOffset * excess, 0});
  store(out, x.word[0]);
  store(out + 8, x.word[1] & P::kUpperWordMask);
}

}  // namespace brwhash::BRWHASH_ISA
