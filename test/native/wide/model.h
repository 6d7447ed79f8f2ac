// The layers Avx512 and Ifma, one lane at a time, for a CPU that lacks them. Unlike the
// instructions, these stop the program if an operand has more bits than the multiplier reads, or a
// sum overflows.
#pragma once

#define BRWHASH_MODELLED

#include "lib/simd/avx2.h"
#include "lib/simd/spread.h"

namespace brwhash::BRWHASH_ISA {

struct Avx512 {
  static constexpr unsigned kLanes = 8;

  typedef u64 Wide __attribute__((vector_size(64)));
  using Narrow = Wide;

  template <class Lane>
  static BRWHASH_INLINE Wide by_lane(Lane lane) {
    Wide x = {};
    _Pragma("GCC unroll 1") for (unsigned i = 0; i < kLanes; i++) x[i] = lane(i);
    return x;
  }

  static void demand(bool holds) {
    if (!holds) __builtin_trap();
  }

  static Wide splat(u64 value) { return Wide{} + value; }

  template <size_t kStride, size_t kOffset>
  static Wide gather(const u8* blocks) {
    return gather<kStride, kOffset>(Spread<1>{blocks, 0});
  }

  template <size_t kStride, size_t kOffset, unsigned kRuns>
  static BRWHASH_NOINLINE Wide gather(Spread<kRuns> runs) {
    constexpr unsigned kEach = kLanes / kRuns;
    constexpr size_t kFrom = smaller(kOffset, kStride - 8);
    return by_lane([&](unsigned i) {
      return load<u64>(runs[i / kEach] + i % kEach * kStride + kFrom) >> 8 * (kOffset - kFrom);
    });
  }

  static u64 lane(Wide x, unsigned block) { return x[block]; }
  static Wide block_numbers() { return Wide{0, 1, 2, 3, 4, 5, 6, 7}; }

  static Avx2::Wide half(Wide x, size_t run) {
    return Avx2::Wide{x[4 * run], x[4 * run + 2], x[4 * run + 1], x[4 * run + 3]};
  }

  static u64 total(Wide x) {
    u64 sum = 0;
    for (unsigned i = 0; i < kLanes; i++) demand(!__builtin_add_overflow(sum, x[i], &sum));
    return sum;
  }

  static Wide opaque(Wide x) { return x; }
  static Narrow narrow(Wide x) { return x; }

  static BRWHASH_NOINLINE Wide multiply(Narrow a, Narrow b) {
    return by_lane([&](unsigned i) {
      demand((a[i] | b[i]) >> 32 == 0);
      return a[i] * b[i];
    });
  }

  static BRWHASH_NOINLINE Wide multiply_signed(Narrow a, const i32& b) {
    return by_lane([&](unsigned i) {
      demand(a[i] >> 31 == 0);
      return a[i] * u64(b);
    });
  }
};

struct Ifma : Avx512 {
  static Wide add_low_product(Wide sum, Wide a, Wide b) { return add_product(sum, a, b, 0); }
  static Wide add_high_product(Wide sum, Wide a, Wide b) { return add_product(sum, a, b, 52); }

 private:
  static BRWHASH_NOINLINE Wide add_product(Wide sum, Wide a, Wide b, unsigned from_bit) {
    return by_lane([&](unsigned i) {
      demand((a[i] | b[i]) >> 52 == 0 && sum[i] >> 59 == 0);
      return sum[i] + (u64(__uint128_t{a[i]} * b[i] >> from_bit) & low_bits(52));
    });
  }
};

}  // namespace brwhash::BRWHASH_ISA
