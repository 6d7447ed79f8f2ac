// The BRW polynomial of a super-block, in each lane of the binary field F.
#pragma once

#include "lib/brw/shape.h"

namespace brwhash::BRWHASH_ISA {

template <class F>
struct SuperBlock {
  using Operand = typename F::Operand;
  using Sum = typename F::Sum;
  static constexpr size_t step = 16 * F::kWords;

  const u8 (*squares)[step];

  // τ^(2^k)
  BRWHASH_INLINE Operand power(unsigned k) const { return F::splat(squares[k]); }

  BRWHASH_INLINE Sum whole(const u8* blocks) const { return subtree<F, 5>(*this, blocks); }

  // The same polynomial with the two halves interleaved, so that each half runs while the other
  // waits for a reduction. `left7` is the polynomial that ends at the left half's seventh block.
  BRWHASH_INLINE Sum interleaved(const u8* blocks) const {
    Sum left = leaf(blocks, 1), right = leaf(blocks, 17);
    const Operand left3 = F::reduce(left), right3 = F::reduce(right);
    left = leaf(blocks, 5), right = leaf(blocks, 21);
    join(left, left3, blocks, 4);
    join(right, right3, blocks, 20);
    const Operand left7 = F::reduce(left), right7 = F::reduce(right);

    left = leaf(blocks, 9), right = leaf(blocks, 25);
    const Operand left11 = F::reduce(left), right11 = F::reduce(right);
    left = leaf(blocks, 13), right = leaf(blocks, 29);
    join(left, left7, blocks, 8);
    join(left, left11, blocks, 12);
    join(right, right7, blocks, 24);
    const Operand left15 = F::reduce(left);
    join(right, right11, blocks, 28);
    join(right, left15, blocks, 16);
    return right;
  }

  // Adds the polynomial of a partial super-block, which must not be empty. For one lane only.
  BRWHASH_INLINE void add_short(Sum& sum, const u8* blocks, size_t size) const {
    const size_t count = (size + step - 1) / step;
    const u8* last = blocks + (count - 1) * step;
    u8 padded[step] = {};
    copy(padded, last, size - (count - 1) * step);

    // Each bit of the count from 2^k = 4 up represents a subtree and the block that follows it.
    for (unsigned k = 4; k >= 2; k--) {
      if ((count >> k & 1) == 0) continue;
      const Sum left = k == 4   ? subtree<F, 4>(*this, blocks)
                       : k == 3 ? subtree<F, 3>(*this, blocks)
                                : subtree<F, 2>(*this, blocks);
      blocks += step << k;
      const u8* following = blocks - step == last ? padded : blocks - step;
      F::add(sum, F::multiply(F::reduce(left), keyed<F>(*this, k, following)));
    }
    if (count % 4 == 3) {
      F::add(sum, F::multiply(keyed<F>(*this, 0, blocks), keyed<F>(*this, 1, blocks + step)));
    } else if (count % 4 == 2) {
      F::add(sum, F::multiply(F::blocks(blocks), power(0)));
    }
    if (count % 4 > 0) F::add(sum, F::blocks(padded));
  }

  // sum += x·(τ^h + block n), where h is the lowest bit of n. Blocks count from 1.
  BRWHASH_INLINE void join(Sum& sum, const Operand& x, const u8* blocks, unsigned n) const {
    const unsigned k = unsigned(__builtin_ctz(n));
    F::add(sum, F::multiply(x, keyed<F>(*this, k, blocks + (n - 1) * step)));
  }

  // The polynomial of blocks n to n + 2.
  BRWHASH_INLINE Sum leaf(const u8* blocks, unsigned n) const {
    return subtree<F, 2>(*this, blocks + (n - 1) * step);
  }
};

}  // namespace brwhash::BRWHASH_ISA
