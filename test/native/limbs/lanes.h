// A SIMD layer of any width over tracked integers. lib/simd/one_lane.h documents the members. It
// demands of each operand that it has no more bits than the real multiplier reads.
#pragma once

#include "lib/base.h"
#include "lib/simd/spread.h"

namespace brwhash::BRWHASH_ISA {

template <class T, unsigned n>
struct Vector {
  T lane[n];

  template <class Lane>
  static Vector of(Lane each) {
    Vector x;
    for (unsigned i = 0; i < n; i++) x.lane[i] = each(i);
    return x;
  }

  T operator[](size_t i) const { return lane[i]; }

#define LIMBS_BY_LANE(op)                                   \
  Vector operator op(const Vector& b) const {               \
    return of([&](unsigned i) { return lane[i] op b[i]; }); \
  }                                                         \
  Vector operator op(T b) const {                           \
    return of([&](unsigned i) { return lane[i] op b; });    \
  }                                                         \
  template <class B>                                        \
  void operator op## = (const B& b) {                       \
    *this = *this op b;                                     \
  }
  LIMBS_BY_LANE(+)
  LIMBS_BY_LANE(-)
  LIMBS_BY_LANE(*)
  LIMBS_BY_LANE(&)
  LIMBS_BY_LANE(|)

  Vector operator-() const { return Vector{} - *this; }

  Vector operator<<(size_t count) const {
    return of([&](unsigned i) { return lane[i] << count; });
  }

  Vector operator>>(size_t count) const {
    return of([&](unsigned i) { return lane[i] >> count; });
  }
};

inline u64 operand_of(unsigned bits, u64 x) {
  return u64::of(limbs::fitting(x.seen(), bits, "an operand outgrows the multiplier"));
}

template <unsigned n, class NarrowLane>
struct Layer {
  static constexpr unsigned kLanes = n;
  using Wide = Vector<u64, n>;
  using Narrow = Vector<NarrowLane, n>;

  static Wide splat(u64 value) { return Wide{} + value; }

  template <size_t kStride, size_t kOffset>
  static Wide gather(const u8* blocks) {
    return gather<kStride, kOffset>(Spread<1>{blocks, 0});
  }

  template <size_t kStride, size_t kOffset, unsigned kRuns>
  static Wide gather(Spread<kRuns> runs) {
    constexpr unsigned kEach = n / kRuns;
    constexpr size_t kFrom = smaller(kOffset, kStride - 8);
    return Wide::of([&](unsigned i) {
      return load<u64>(runs[i / kEach] + i % kEach * kStride + kFrom) >> 8 * (kOffset - kFrom);
    });
  }

  static u64 lane(Wide x, unsigned block) { return x[block]; }

  static Wide block_numbers() {
    return Wide::of([](unsigned i) { return i; });
  }

  static u64 total(Wide x) {
    u64 sum = 0;
    for (const u64 each : x.lane) sum += each;
    return sum;
  }

  template <class Register>
  static Register opaque(Register x) {
    return x;
  }

  static Narrow narrow(Wide x) {
    return Narrow::of([&](unsigned i) { return x[i]; });
  }

  static Wide multiply(Narrow a, Narrow b) {
    return Wide::of([&](unsigned i) { return operand_of(32, a[i]) * operand_of(32, b[i]); });
  }

  static Wide multiply_signed(Narrow a, const i32& b) {
    return Wide::of([&](unsigned i) { return operand_of(31, a[i]) * u64(b); });
  }
};

}  // namespace brwhash::BRWHASH_ISA
