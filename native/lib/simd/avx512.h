// The SIMD layer on AVX-512. one_lane.h documents the members that every layer has.
#pragma once

#include "lib/simd/avx2.h"
#include "lib/simd/spread.h"

namespace brwhash::BRWHASH_ISA {

// Lanes hold blocks 0, 4, 1, 5, 2, 6, 3, 7: that order needs no shuffle across 16-byte strips.
struct Avx512 {
  static constexpr unsigned kLanes = 8;

  typedef u64 Wide __attribute__((vector_size(64)));
  using Narrow = Wide;

  static BRWHASH_INLINE Wide splat(u64 value) { return Wide{} + value; }

  // kOffset may also be 12 in a block of 15 or 16 bytes. Bytes past the block are then zeros.
  template <size_t kStride, size_t kOffset>
  static BRWHASH_INLINE Wide gather(const u8* blocks) {
    if constexpr (kStride <= 16)
      return gather<kStride, kOffset>(Spread<2>{blocks, 4 * kStride});
    else
      return gather<kStride, kOffset>(Spread<8>{blocks, kStride});
  }

  // The same for four blocks from each of two runs.
  template <size_t kStride, size_t kOffset>
  static BRWHASH_INLINE Wide gather(Spread<2> rows) {
    static_assert((kOffset + 8 <= kStride || kOffset == 12) && (kStride == 15 || kStride == 16));
    if constexpr (kStride == 15) {
      // Blocks 1 and 3 start at byte 1 of their strips.
      constexpr u64 kPast = kOffset == 12 ? 0x80 * kOnes << 24 : 0;
      constexpr u64 kEven = (kAscending + kOffset * kOnes) | kPast, kOdd = kEven + kOnes;
      return pick(in_strips(rows[0]), in_strips(rows[1]),
                  Wide{kEven, kEven, kOdd, kOdd, kEven, kEven, kOdd, kOdd});
    } else if constexpr (kOffset % 4 == 0) {
      return pick<kOffset>(once(rows[0]), once(rows[1]));
    } else {
      // The mask keeps each load inside its row, and the load does the shuffling.
      const __m512i even = _mm512_maskz_loadu_epi64(0x55, rows[0] + kOffset);
      return Wide(_mm512_mask_loadu_epi64(even, 0xaa, rows[1] + kOffset - 8));
    }
  }

  // The same for one block from each of eight runs.
  template <size_t kStride, size_t kOffset>
  static BRWHASH_INLINE Wide gather(Spread<8> blocks) {
    constexpr size_t kFrom = kOffset <= 8 || kStride <= 16 ? 0 : 8;
    const auto four = [&](size_t run) __attribute__((always_inline)) {
      __m512i x = _mm512_setzero_si512();
      BRWHASH_UNROLL
      for (unsigned i = 0; i < 4; i++) {
        const u8* block = blocks[run + i] + kFrom;
        if constexpr (kStride < 16)
          x = _mm512_mask_loadu_epi8(x, low_bits(kStride) << 16 * i, block - 16 * i);
        else
          x = _mm512_mask_broadcast_i32x4(x, __mmask16(0xf << 4 * i), load<__m128i>(block));
      }
      return x;
    };
    return pick<kOffset - kFrom>(four(0), four(4));
  }

  static BRWHASH_INLINE u64 lane(Wide x, unsigned block) { return x[block % 4 * 2 + block / 4]; }

  static BRWHASH_INLINE Wide block_numbers() { return Wide{0, 4, 1, 5, 2, 6, 3, 7}; }

  // The lanes of one run of a Spread<2>, in the order of Avx2.
  static BRWHASH_INLINE Avx2::Wide half(Wide x, size_t run) {
    const Wide from = Wide{0, 4, 2, 6} + run;
    return part<0>(Wide(_mm512_maskz_permutexvar_epi64(kAll, __m512i(from), __m512i(x))));
  }

  static BRWHASH_INLINE u64 total(Wide x) { return Avx2::total(part<0>(x) + part<1>(x)); }

  static BRWHASH_INLINE Wide opaque(Wide x) {
    __asm__("" : "+v"(x));
    return x;
  }

  static BRWHASH_INLINE Narrow narrow(Wide x) { return x; }

  static BRWHASH_INLINE Wide multiply(Narrow a, Narrow b) {
    return Wide(_mm512_maskz_mul_epu32(kAll, __m512i(a), __m512i(b)));
  }

  static BRWHASH_INLINE Wide multiply_signed(Narrow a, const i32& b) {
    return Wide(_mm512_maskz_mul_epi32(kAll, __m512i(a), _mm512_set1_epi32(b)));
  }

 private:
  // The forms without a mask make GCC 12 warn of an uninitialised variable in its own header.
  static constexpr __mmask8 kAll = 0xff;
  static constexpr u64 kAscending = 0x0706050403020100, kOnes = 0x0101010101010101;

  template <int kWhich>
  static BRWHASH_INLINE Avx2::Wide part(Wide x) {
    return Avx2::Wide(_mm512_maskz_extracti64x4_epi64(kAll, __m512i(x), kWhich));
  }

  // A row of four 16-byte blocks. Left to itself, GCC loads or spills it again for each use.
  static BRWHASH_INLINE __m512i once(const u8* row) { return __m512i(opaque(load<Wide>(row))); }

  // A row of four 15-byte blocks. The strips start at its bytes 0, 14, 30 and 44.
  static BRWHASH_INLINE __m512i in_strips(const u8* row) {
    constexpr u64 kFour = 0x0003000200010000, kEach = 0x0001000100010001;
    const Wide words = Wide{0, 4, 7, 11, 15, 19, 22, 26} * kEach + kFour;
    return _mm512_permutexvar_epi16(__m512i(words), _mm512_maskz_loadu_epi32(0x7fff, row));
  }

  // From each strip, the eight bytes that `bytes` names: a's in the even lanes, and b's in the odd.
  static BRWHASH_INLINE Wide pick(__m512i a, __m512i b, Wide bytes) {
    const __m512i even = _mm512_shuffle_epi8(a, __m512i(bytes));
    return Wide(_mm512_mask_shuffle_epi8(even, 0xff00ff00ff00ff00, b, __m512i(bytes)));
  }

  template <size_t kOffset>
  static BRWHASH_INLINE Wide pick(__m512i a, __m512i b) {
    if constexpr (kOffset == 0) return Wide(_mm512_maskz_unpacklo_epi64(kAll, a, b));
    if constexpr (kOffset == 8) return Wide(_mm512_maskz_unpackhi_epi64(kAll, a, b));
    if constexpr (kOffset == 4)
      return Wide(_mm512_maskz_shuffle_ps(0xffff, __m512(a), __m512(b), 0x99));
    if constexpr (kOffset == 12)
      return Wide(_mm512_maskz_shuffle_ps(0x5555, __m512(a), __m512(b), 0xff));
    return pick(a, b, splat(kAscending + kOffset * kOnes));
  }
};

}  // namespace brwhash::BRWHASH_ISA
