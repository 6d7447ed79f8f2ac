// The arithmetic of Hash2L (Chakraborty, Ghosh and Sarkar): a BRW polynomial of each super-block of
// 31 blocks, and Horner's rule over those.
//
//   h = τ^32·h + BRW(super-block)
//
// Elements are passed as bytes, and power[k] is τ^(2^k). Branches and addresses depend on the
// counts alone. A caller must end with `wipe_traces`.
#pragma once

#include "core/binary/field.h"
#include "core/binary/sliced.h"
#include "core/brw/shape.h"
#include "core/simd/carryless.h"
#include "core/tuning.h"

namespace brwhash::BRWHASH_ISA {

template <unsigned kBits>
class TwoLevel {
 public:
  static constexpr size_t kBlockSize = kBits / 8;
  static constexpr size_t kSuperBlockSize = 31 * kBlockSize;
  using Element = u8[kBlockSize];

 private:
  using Narrow = BinaryField<NarrowCarryless, kBits, kSuperBlockSize>;
  using Wide = BinaryField<WideCarryless, kBits, kSuperBlockSize>;

  using Sliced = SlicedHalves<kBits>;

  static constexpr bool kEmulated = NarrowCarryless::kEmulated;
  static constexpr bool kSlices = kEmulated && BRWHASH_SLICED_LOAD <= 100;
  static constexpr size_t kFewestSliced =
      larger<size_t>(1, Sliced::kMostSuperBlocks* BRWHASH_SLICED_LOAD / 100);

  // power[kHorner] is τ^32.
  static constexpr unsigned kHorner = 5;

  // The power that a step of Horner's rule takes with this many super-blocks side by side.
  static constexpr unsigned step_for(unsigned lanes) { return kHorner + bit_width(lanes - 1); }

 public:
  static constexpr unsigned kPowers = step_for(Wide::kLanes) + 1;

  // Enough bytes to fill the bit-sliced lanes, even after the end of a super-block.
  static constexpr size_t kBulkSize =
      kSlices ? (Sliced::kMostSuperBlocks + 2) * kSuperBlockSize : 0;

  // The powers that a message needs if h starts at 0.
  static constexpr unsigned powers_for(size_t length) {
    if (length >= kSuperBlockSize) return kPowers;
    return bit_width((length + kBlockSize - 1) / kBlockSize | 2);
  }

  static BRWHASH_NOINLINE void square_up(Element* power, const u8* key, unsigned count) {
    typename Narrow::Operand x = Narrow::read(key);
    Narrow::write(power[0], x);
    for (unsigned k = 1; k < count; k++) {
      x = Narrow::reduce(Narrow::multiply(x, x));
      Narrow::write(power[k], x);
    }
  }

  // Takes in `count` whole super-blocks.
  static BRWHASH_INLINE void absorb(u8* h, const Element* power, const u8* blocks, size_t count) {
    size_t done = 0;
    if constexpr (Wide::kLanes > 1) {
      if (count >= Wide::kLanes) done = fold_in_lanes(h, power, blocks, count);
    } else if constexpr (kSlices) {
      if (count >= kFewestSliced) done = fold_in_slices(h, power, blocks, count);
    }
    if (done < count) fold<Narrow>(h, power, blocks + done * kSuperBlockSize, count - done);
  }

  // Takes in a last super-block of 1 to kSuperBlockSize − 1 bytes. `first` says that h is 0.
  static BRWHASH_NOINLINE void absorb_short(u8* h, const Element* power, const u8* blocks,
                                            size_t size, bool first) {
    using F = Narrow;
    const Keys<F> keys = {power};
    const size_t count = (size + kBlockSize - 1) / kBlockSize;
    const u8* last = blocks + (count - 1) * kBlockSize;
    Element padded = {};
    copy(padded, last, size - (count - 1) * kBlockSize);
    const auto whole = [&](const u8* block) { return block == last ? padded : block; };

    typename F::Sum sum = {};
    if (!first) sum = F::multiply(F::read(h), keys.power(kHorner));
    // Each bit of the count from 2^k = 4 up stands for a subtree and the block that follows it.
    for (unsigned k = 4; k >= 2; k--) {
      if ((count >> k & 1) == 0) continue;
      const auto left = k == 4   ? subtree<F, 4>(keys, blocks)
                        : k == 3 ? subtree<F, 3>(keys, blocks)
                                 : subtree<F, 2>(keys, blocks);
      blocks += kBlockSize << k;
      F::add(sum, F::multiply(F::reduce(left), keyed<F>(keys, k, whole(blocks - kBlockSize))));
    }
    if (count % 4 == 3) {
      F::add(sum, F::multiply(keyed<F>(keys, 0, blocks), keyed<F>(keys, 1, blocks + kBlockSize)));
    } else if (count % 4 == 2) {
      F::add(sum, F::multiply(F::blocks(blocks), keys.power(0)));
    }
    if (count % 4 > 0) F::add(sum, F::blocks(padded));
    Narrow::write(h, F::reduce(sum));
  }

  // h = τ·h + a length, with `top` in its highest byte.
  static BRWHASH_NOINLINE void close(u8* h, const Element* power, u64 length, u8 top) {
    using F = Narrow;
    typename F::Operand x = F::reduce(F::multiply(F::read(h), F::read(power[0])));
    x.word[0] ^= typename F::Word{length, 0};
    x.word[F::kWords - 1] ^= typename F::Word{0, u64{top} << 56};
    F::write(h, x);
  }

  // The functions here spill values to the stack, and an emulated product returns through it.
  static BRWHASH_INLINE void wipe_traces() { wipe_stack<(kEmulated ? 64 : 32) * kBlockSize>(); }

 private:
  template <class F>
  struct Keys {
    const Element* squares;
    static constexpr size_t step = kBlockSize;
    BRWHASH_INLINE typename F::Operand power(unsigned k) const { return F::splat(squares[k]); }
  };

  // `sums` holds an element for each lane. Lane j takes super-block j of each of `count` rows.
  template <class F>
  static BRWHASH_NOINLINE void fold(u8* sums, const Element* power, const u8* rows, size_t count) {
    const Keys<F> keys = {power};
    typename F::Operand h = F::read(sums);
    for (; count > 0; count--, rows += F::kLanes * kSuperBlockSize) {
      constexpr bool kInterleaves = BRWHASH_INTERLEAVED && !kEmulated;
      auto sum = kInterleaves ? interleaved(keys, rows) : subtree<F, 5>(keys, rows);
      F::add(sum, F::multiply(h, keys.power(step_for(F::kLanes))));
      h = F::reduce(sum);
    }
    F::write(sums, h);
  }

  // subtree<F, 5> with its two halves in step, so that each works while the other waits for a
  // reduction. Leaf i is blocks 4i + 1 to 4i + 3.
  template <class F>
  static BRWHASH_INLINE typename F::Sum interleaved(const Keys<F>& keys, const u8* blocks) {
    auto left = leaf(keys, blocks, 0), right = leaf(keys, blocks, 4);
    const auto left3 = F::reduce(left), right3 = F::reduce(right);
    left = leaf(keys, blocks, 1), right = leaf(keys, blocks, 5);
    join(left, left3, keys, blocks, 4);
    join(right, right3, keys, blocks, 20);
    const auto left7 = F::reduce(left), right7 = F::reduce(right);

    left = leaf(keys, blocks, 2), right = leaf(keys, blocks, 6);
    const auto left11 = F::reduce(left), right11 = F::reduce(right);
    left = leaf(keys, blocks, 3), right = leaf(keys, blocks, 7);
    join(left, left7, keys, blocks, 8);
    join(left, left11, keys, blocks, 12);
    join(right, right7, keys, blocks, 24);
    const auto left15 = F::reduce(left);
    join(right, right11, keys, blocks, 28);
    join(right, left15, keys, blocks, 16);
    return right;
  }

  template <class F>
  static BRWHASH_INLINE typename F::Sum leaf(const Keys<F>& keys, const u8* blocks, unsigned i) {
    return subtree<F, 2>(keys, blocks + 4 * i * kBlockSize);
  }

  // sum += x·(τ^h + block n), where h is the lowest bit of n.
  template <class F>
  static BRWHASH_INLINE void join(typename F::Sum& sum, const typename F::Operand& x,
                                  const Keys<F>& keys, const u8* blocks, unsigned n) {
    const unsigned k = unsigned(__builtin_ctz(n));
    F::add(sum, F::multiply(x, keyed<F>(keys, k, blocks + (n - 1) * kBlockSize)));
  }

  // These two take as many of `count` super-blocks as suits them, and return how many.

  static BRWHASH_NOINLINE size_t fold_in_lanes(u8* h, const Element* power, const u8* blocks,
                                               size_t count) {
    // The lanes are joined by Horner's rule, which leaves the last as it is. So h starts there.
    using F = Narrow;
    u8 sums[Wide::kLanes * kBlockSize] = {};
    copy(sums + sizeof sums - kBlockSize, h, kBlockSize);
    fold<Wide>(sums, power, blocks, count / Wide::kLanes);
    typename F::Operand x = F::read(sums);
    for (unsigned j = 1; j < Wide::kLanes; j++) {
      x = F::reduce(F::multiply(x, F::read(power[kHorner]))) + F::read(sums + j * kBlockSize);
    }
    F::write(h, x);
    wipe_stack<64 * kBlockSize>();  // Wider registers spill deeper.
    return count - count % Wide::kLanes;
  }

  static BRWHASH_NOINLINE size_t fold_in_slices(u8* h, const Element* power, const u8* blocks,
                                                size_t count) {
    BRWHASH_WORKSPACE Sliced halves;
    size_t done = 0;
    while (count - done >= kFewestSliced) {
      const size_t some = smaller(count - done, Sliced::kMostSuperBlocks);
      halves.evaluate(power, blocks + done * kSuperBlockSize, some);
      join_halves(h, power, halves, blocks + done * kSuperBlockSize, some);
      done += some;
    }
    wipe(&halves, sizeof halves);
    wipe_traces();
    return done;
  }

  static BRWHASH_NOINLINE void join_halves(u8* h, const Element* power, const Sliced& halves,
                                           const u8* blocks, size_t count) {
    using F = Narrow;
    const Keys<F> keys = {power};
    typename F::Operand x = F::read(h);
    for (size_t j = 0; j < count; j++, blocks += kSuperBlockSize) {
      Element left, right;
      halves.read(left, 2 * j);
      halves.read(right, 2 * j + 1);
      typename F::Sum sum = F::multiply(x, keys.power(kHorner));
      join(sum, F::read(left) + F::blocks(blocks + 14 * kBlockSize), keys, blocks, 16);
      x = F::reduce(sum) + F::read(right) + F::blocks(blocks + 30 * kBlockSize);
    }
    F::write(h, x);
  }
};

}  // namespace brwhash::BRWHASH_ISA
