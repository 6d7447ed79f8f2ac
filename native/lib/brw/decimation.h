// c-decBRWHash (Nath and Sarkar, 2025) on whole groups and a tail: splitting the streams into
// slices, padding the message, and combining the streams.
//
// The message is padded with zeros to n rows. With Qj the BRW polynomial of stream j,
// d = 2^(⌊lg n⌋+1) and L the length in bits, the hash is
//
//   τ·(τ·Q + L) mod p,   Q = Q1·τ^((c−1)·d) + Q2·τ^((c−2)·d) + … + Qc
#pragma once

#include "lib/brw/kernels.h"
#include "lib/brw/tail.h"
#include "lib/fetch.h"

#if defined(BRWHASH_AVX512)
#include "lib/brw/side_by_side.h"
#endif

#if defined(__wasm_simd128__)
#include "lib/brw/lane_join.h"
#endif

namespace brwhash::BRWHASH_ISA {

// A number of streams from kFewest to kMost. If those are equal, it is a compile-time constant.
template <unsigned kLow, unsigned kHigh>
struct Streams {
  static constexpr unsigned kFewest = kLow, kMost = kHigh;
  unsigned given;
  constexpr operator size_t() const { return kFewest == kMost ? kMost : given; }
};

template <class P, class C>
class Decimation {
  // The slices take turns on batches of kBatchSize bytes, so later slices find a batch in the
  // cache.
#if defined(BRWHASH_AVX512)
  using Vector = SideBySide<P, VectorTrees<P>>;
  using Scalar = SideBySide<P, ScalarTrees<P>>;
  static constexpr size_t kBatchSize = 128 * 1024;
#else
  using Vector = VectorTrees<P>;
  using Scalar = ScalarTrees<P>;
  static constexpr size_t kBatchSize = 8192;
#endif

  // The first slice would suffer all of a batch's cache misses, and memory would be idle during the
  // others. So the slice of `lanes` streams starting at `first` prefetches its share of the next
  // batch.
  static BRWHASH_INLINE void fetch_share(size_t c, const u8* rows, size_t groups, size_t first,
                                         size_t lanes) {
    const size_t share = groups * group_size(1);
    for (size_t at = 0; at < lanes * share; at += 64) fetch<64>(rows + (c + first) * share + at);
  }

 public:
  static constexpr size_t row_size(size_t c) { return c * P::kBlockSize; }
  static constexpr size_t group_size(size_t c) { return 4 * row_size(c); }
  static constexpr u64 rows_in(size_t c, u64 length) {
    return (length + row_size(c) - 1) / row_size(c);
  }

  // The squares of the key that a message needs: up to τ^d, and always τ².
  static constexpr unsigned powers_for(size_t c, u64 length) {
    return bit_width(rows_in(c, length) | 1) + 1;
  }

  // The bytes of stack that a message can touch. Padding may complete its last group.
  static constexpr size_t stack_size_for(size_t c, u64 length) {
    return bit_width(rows_in(c, length) / 4) * c * kSlotSize;
  }

  // Absorbs `count` groups, after `done` earlier ones. The first `wide` streams use vectors.
  static BRWHASH_INLINE void fold(C c, size_t wide, u8* stack, const Residue* power, const u8* rows,
                                  u64 done, size_t count) {
    const bool one_slice = c == 1 || (c == Vector::kLanes && wide == c);
    const bool fetches = BRWHASH_FETCH_BATCHES && !one_slice &&
                         (done + count) * group_size(c) > BRWHASH_CACHED_BYTES;
    const size_t batch = one_slice ? count : kBatchSize / (64 * C::kMost);
    while (count > 0) {
      const size_t groups = smaller(count, batch);
      for (size_t j = 0; j < wide; j += Vector::kLanes) {
        if (fetches) fetch_share(c, rows, groups, j, Vector::kLanes);
        Vector::fold(stack + j * kSlotSize, power, rows + j * P::kBlockSize, done, groups, c);
      }
      for (size_t j = wide; j < c; j++) {
        if (fetches) fetch_share(c, rows, groups, j, 1);
        Scalar::fold(stack + j * kSlotSize, power, rows + j * P::kBlockSize, done, groups, c);
      }
      rows += groups * group_size(c);
      done += groups;
      count -= groups;
    }
  }

  // The number of streams that fill whole vectors.
  static constexpr size_t all_wide(C c) { return c - c % Vector::kLanes; }

  // The same for a message of known length. On a short one, moving values into lanes and back
  // costs more than the lanes save.
  static constexpr size_t wide_for(C c, u64 length) {
    return length <= (BRWHASH_VECTOR_ROWS - 1) * row_size(c) ? 0 : all_wide(c);
  }

  // `wide`, for a message with at least one whole group. Making that explicit keeps an unused
  // kernel out of a Wasm module.
  static constexpr size_t wide_in_groups(C c, size_t wide) {
    return BRWHASH_VECTOR_ROWS <= 4 ? all_wide(c) : wide;
  }

  // `tail` is the data after the whole groups, which are already on the stack. The last
  // `spare_bits` of the message are zeros that do not count in L.
  static BRWHASH_NOINLINE void conclude(C c, size_t wide, u8* stack, const Residue* power,
                                        const u8* tail, u64 length, unsigned spare_bits,
                                        u8* digest) {
    u64 done = length / group_size(c);
    const Tail<group_size(C::kMost)> padded(tail, size_t(length - done * group_size(c)),
                                            row_size(c));
    tail = padded.bytes();
    size_t rows = padded.rows();
    if (rows == 4) {
      fold(c, wide_in_groups(c, wide), stack, power, tail, done++, 1);
      rows = 0;
    }

#if defined(__wasm_simd128__) && BRWHASH_VECTOR_ROWS <= 4
    if constexpr (C::kFewest == 4 && C::kMost == 4) {
      const Residue& s = power[powers_for(c, length) - 1];
      const u64 bits = 8 * length - spare_bits;
      store_reduced<P>(digest, LaneJoin<P>::join(stack, power, s, tail, done, rows, bits));
      return;
    }
#endif

    Residue values[C::kMost];
    for (size_t j = 0; j < wide; j += Vector::kLanes) {
      Vector::evaluate(values + j, stack + j * kSlotSize, power, tail + j * P::kBlockSize, done,
                       rows, c);
    }

    // Q by Horner's rule in τ^d.
    using F = ScalarField<P>;
    const Residue& spacing = power[powers_for(c, length) - 1];
    typename F::Operand q{};
    for (size_t j = 0; j < c; j++) {
      typename F::Sum sum{};
      if (j < wide)
        F::add(sum, F::term(values[j]));
      else
        sum = Scalar::sum(stack + j * kSlotSize, power, tail + j * P::kBlockSize, done, rows, c);
      if (j > 0) F::add(sum, F::multiply(q, F::operand(F::term(spacing))));
      q = F::reduce(sum);
    }
    typename F::Sum sum = product<F>({{8 * length - spare_bits}}, power[0]);
    F::add(sum, F::multiply(q, F::operand(F::term(power[1]))));
    store_reduced<P>(digest, F::total(sum));

    wipe(values, smaller<size_t>(wide, C::kMost) * sizeof(Residue));
  }
};

}  // namespace brwhash::BRWHASH_ISA
