// Σ, σ and the message schedule of FIPS 180-4, section 4.1. T is the word W, or a vector of them.
#pragma once

#include "lib/sha2/constants.h"
#include "lib/simd/words.h"
#include "lib/tuning.h"

namespace brwhash::BRWHASH_ISA::sha2 {

template <class W>
constexpr unsigned kWidth = 8 * sizeof(W);

template <class W, unsigned kBits, class T>
constexpr BRWHASH_INLINE T rotate_right(T x) {
  return x >> kBits | x << (kWidth<W> - kBits);
}

// Whether one instruction rotates a T.
template <class W, class T>
#if defined(BRWHASH_AVX512)
constexpr bool kRotates = true;
#else
constexpr bool kRotates = sizeof(T) == sizeof(W);
#endif

// (x >> i) ^ (x >> j) ^ (x >> k), for i < j < k. Where a shift overwrites its operand, this form
// copies x once.
template <unsigned kI, unsigned kJ, unsigned kK, class T>
BRWHASH_INLINE T shifts_right(T x) {
  return ((x >> (kK - kJ) ^ x) >> (kJ - kI) ^ x) >> kI;
}

// (x >>> i) ^ (x >>> j) ^ (x >>> k), for i < j < k. Nested rotations save two copies of x in the
// same way, but each depends on the one before.
template <class W, unsigned kI, unsigned kJ, unsigned kK, bool kNested, class T>
BRWHASH_INLINE T big_sigma(T x) {
  if constexpr (!kRotates<W, T>) {
    const T left = ((x << (kJ - kI) ^ x) << (kK - kJ) ^ x) << (kWidth<W> - kK);
    return shifts_right<kI, kJ, kK>(x) ^ left;
  } else if constexpr (kNested) {
    return rotate_right<W, kI>(rotate_right<W, kJ - kI>(rotate_right<W, kK - kJ>(x) ^ x) ^ x);
  } else {
    return rotate_right<W, kI>(x) ^ rotate_right<W, kJ>(x) ^ rotate_right<W, kK>(x);
  }
}

// (x >>> i) ^ (x >>> j) ^ (x >> shift), for i < j and shift < j.
template <class W, unsigned kI, unsigned kJ, unsigned kShift, class T>
constexpr BRWHASH_INLINE T small_sigma(T x) {
  if constexpr (sizeof(T) == sizeof(W)) {
    return rotate_right<W, kI>(rotate_right<W, kJ - kI>(x) ^ x) ^ x >> kShift;
  } else if constexpr (kRotates<W, T>) {
    return rotate_right<W, kI>(x) ^ rotate_right<W, kJ>(x) ^ x >> kShift;
#if defined(BRWHASH_WORDS)
  } else if constexpr (kJ == 8) {
    const Bytes by_8 = reorder_bytes(Bytes(x), strips_of(0x0007060504030201, 0x080f0e0d0c0b0a09));
    return (x >> (kShift - kI) ^ x) >> kI ^ x << (kWidth<W> - kI) ^ T(by_8);
#endif
  } else {
    return shifts_right<smaller(kShift, kI), larger(kShift, kI), kJ>(x) ^ (x << (kJ - kI) ^ x)
                                                                              << (kWidth<W> - kJ);
  }
}

template <class W, class T>
BRWHASH_INLINE T big_sigma0(T x) {
  if constexpr (sizeof(W) == 4)
    return big_sigma<W, 2, 13, 22, BRWHASH_SHA_NESTED>(x);
  else
    return big_sigma<W, 28, 34, 39, BRWHASH_SHA_NESTED>(x);
}

template <class W, class T>
BRWHASH_INLINE T big_sigma1(T x) {
  if constexpr (sizeof(W) == 4)
    return big_sigma<W, 6, 11, 25, false>(x);
  else
    return big_sigma<W, 14, 18, 41, false>(x);
}

// Word t of a schedule, from words t − 16, t − 15, t − 7 and t − 2.
template <class W, class T>
constexpr BRWHASH_INLINE T next_word(T back16, T back15, T back7, T back2) {
  if constexpr (sizeof(W) == 4) {
    return back16 + small_sigma<W, 7, 18, 3>(back15) + back7 + small_sigma<W, 17, 19, 10>(back2);
  } else {
    return back16 + small_sigma<W, 1, 8, 7>(back15) + back7 + small_sigma<W, 19, 61, 6>(back2);
  }
}

}  // namespace brwhash::BRWHASH_ISA::sha2
