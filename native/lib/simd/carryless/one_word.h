// What the carry-less layers with one lane share. See lib/simd/carryless.h.
#pragma once

#include "lib/base.h"

namespace brwhash::BRWHASH_ISA {

struct OneWord {
  static constexpr unsigned kLanes = 1;
  typedef u64 Word __attribute__((vector_size(16)));

  static BRWHASH_INLINE Word splat(const u8* from) { return load<Word>(from); }
  static BRWHASH_INLINE Word gather(const u8* from, size_t) { return load<Word>(from); }
  static BRWHASH_INLINE void scatter(u8* to, size_t, Word x) { store(to, x); }
  static BRWHASH_INLINE Word straddle(Word a, Word b) { return Word{a[1], b[0]}; }
};

// For a layer with no carry-less instruction. Its `multiply` is long, so it is not inlined, and it
// returns the complete product.
struct Emulated : OneWord {
  static constexpr bool kEmulated = true;
  static constexpr bool kReducesByProducts = false;

  struct Product {
    Word low, high;

    BRWHASH_INLINE Product operator^(const Product& other) const {
      return {low ^ other.low, high ^ other.high};
    }
  };

  static BRWHASH_INLINE Word middle(const Product&) { return Word{}; }
};

}  // namespace brwhash::BRWHASH_ISA
