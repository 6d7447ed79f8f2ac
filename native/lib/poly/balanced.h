// Horner's rule over a run of blocks of known length, in vectors from the first block to the last
// (Bhattacharyya and Sarkar, Improved SIMD Implementation of Poly1305).
//
// Zero blocks without a marker change nothing at the front of a polynomial, so enough of them are
// prepended to make whole vectors, and no scalar tail is left.
#pragma once

#include "lib/poly/horner.h"
#include "lib/poly/kernel.h"

namespace brwhash::BRWHASH_ISA {

template <class P>
constexpr size_t blocks_in(size_t size) {
  return (size + P::kBlockSize - 1) / P::kBlockSize;
}

// The size in bytes of a first vector that is nearly all zeros, and so is cheaper in scalar code. 0
// if there is no such vector.
template <class P>
constexpr size_t scalar_head(size_t size) {
  const size_t head = blocks_in<P>(size) % WidestField<P>::kLanes;
  return head <= BRWHASH_SCALAR_HEAD ? head * P::kBlockSize : 0;
}

// The same result as `horner`. Requires at least one vector of blocks, no scalar head, and
// powers.delay() ≥ 1. If F has fewer lanes than the kernel's field, the data must be less than two
// of F's vectors, and may have any head.
template <class F, class Powers>
BRWHASH_NOINLINE void balanced(Residue& h, const Powers& powers, const u8* data, size_t size) {
  using P = typename F::Prime;
  using Kernel = VectorChains<P>;
  constexpr size_t n = F::kLanes;
  const Residue* lanes = powers.lanes() + (Kernel::Field::kLanes - n);

  const size_t blocks = blocks_in<P>(size);
  const size_t head = blocks % n;
  const u8* last = data + (blocks - n) * P::kBlockSize;
  const bool last_is_whole = size == blocks * P::kBlockSize;
  Ending<n * P::kBlockSize> ending;
  if (!last_is_whole) {
    ending.fill(last, size_t(data + size - last));
    last = ending.bytes();
  }

  typename F::Sum sum{};
  if (n - 1 > BRWHASH_SCALAR_HEAD && head > 0) {
    // The real blocks stay in the first lanes, where they were loaded, and the zeros fill the last.
    // That puts them `head` blocks before the next vector.
    const auto first = F::first_lanes(F::marked_blocks(data), head) + F::first_lanes(F::term(h), 1);
    sum = F::multiply(F::operand(first), F::operand(F::term(lanes[n - head])));
  } else {
    F::add(sum, F::first_lanes(F::term(h), 1));
  }

  if constexpr (n == Kernel::Field::kLanes) {
    const size_t middle = blocks / n - 1;
    if (middle > 0) {
      // Only this copy has to be in memory.
      typename F::Sum stored = sum;
      Kernel::fold(&stored, powers.steps(), data + head * P::kBlockSize, middle, powers.delay());
      sum = stored;
      wipe(&stored, sizeof stored);
    }
  }

  F::add(sum, F::marked_blocks(last, last_is_whole));
  h = F::total(F::multiply(F::reduce(sum), F::operand(F::each(lanes))));

  if (!last_is_whole) ending.clear();
}

}  // namespace brwhash::BRWHASH_ISA
