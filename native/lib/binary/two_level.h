// The arithmetic of Hash2L (Chakraborty, Ghosh and Sarkar): a BRW polynomial of each super-block of
// 31 blocks, and Horner's rule over those.
//
//   h = τ^32·h + BRW(super-block)
//
// Elements are passed as bytes, and power[k] is τ^(2^k). Branches and addresses depend on the
// counts alone. A caller must end with `wipe_traces`.
#pragma once

#include "lib/binary/field.h"
#include "lib/binary/sliced.h"
#include "lib/binary/super_block.h"
#include "lib/fetch.h"
#include "lib/simd/carryless.h"
#include "lib/tuning.h"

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
  static constexpr size_t kLoad = BRWHASH_SLICED_LOAD;
  static constexpr bool kSlices = kEmulated && kLoad <= 100;
  static constexpr size_t kFewestSliced = (kLoad * Sliced::kMostSuperBlocks + 99) / 100;

  // power[kHorner] is τ^32.
  static constexpr unsigned kHorner = 5;

  // The index of the power that a Horner step multiplies by, with this many super-blocks at once.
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

  // Absorbs `count` whole super-blocks.
  static BRWHASH_INLINE void absorb(u8* h, const Element* power, const u8* blocks, size_t count) {
    size_t done = 0;
    if constexpr (Wide::kLanes > 1) {
      if (count >= Wide::kLanes) done = fold_in_lanes(h, power, blocks, count);
    } else if constexpr (kSlices) {
      if (count >= kFewestSliced) done = fold_in_slices(h, power, blocks, count);
    }
    if (done < count) fold<Narrow>(h, power, blocks + done * kSuperBlockSize, count - done);
  }

  // Absorbs a last super-block of 1 to kSuperBlockSize − 1 bytes. `first` means that h is 0.
  static BRWHASH_NOINLINE void absorb_short(u8* h, const Element* power, const u8* blocks,
                                            size_t size, bool first) {
    using F = Narrow;
    const SuperBlock<F> brw = {power};
    typename F::Sum sum = {};
    if (!first) sum = F::multiply(F::read(h), brw.power(kHorner));
    brw.add_short(sum, blocks, size);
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

  // The functions here spill values to the stack, and an emulated product is returned on it.
  static BRWHASH_INLINE void wipe_traces() { wipe_stack<(kEmulated ? 64 : 32) * kBlockSize>(); }

 private:
  // `sums` holds an element for each lane. Lane j takes super-block j of each of `count` rows.
  template <class F>
  static BRWHASH_NOINLINE void fold(u8* sums, const Element* power, const u8* rows, size_t count) {
    const SuperBlock<F> brw = {power};
    constexpr size_t kRowSize = F::kLanes * kSuperBlockSize;
    const bool fetches = F::kLanes > 1 && is_far(count * kRowSize);
    typename F::Operand h = F::read(sums);
    for (; count > 0; count--, rows += kRowSize) {
      if (fetches) fetch<kRowSize>(rows + kFetchDistance);
      constexpr bool kInterleaves = BRWHASH_INTERLEAVED && !kEmulated;
      auto sum = kInterleaves ? brw.interleaved(rows) : brw.whole(rows);
      F::add(sum, F::multiply(h, brw.power(step_for(F::kLanes))));
      h = F::reduce(sum);
    }
    F::write(sums, h);
  }

  // These two absorb as many of `count` super-blocks as is efficient, and return that number.

  static BRWHASH_NOINLINE size_t fold_in_lanes(u8* h, const Element* power, const u8* blocks,
                                               size_t count) {
    // The lanes are combined by Horner's rule, which leaves the last lane unmultiplied. So h starts
    // in that lane.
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
    const SuperBlock<F> brw = {power};
    typename F::Operand x = F::read(h);
    for (size_t j = 0; j < count; j++, blocks += kSuperBlockSize) {
      Element left, right;
      halves.read(left, 2 * j);
      halves.read(right, 2 * j + 1);
      typename F::Sum sum = F::multiply(x, brw.power(kHorner));
      brw.join(sum, F::read(left) + F::blocks(blocks + 14 * kBlockSize), blocks, 16);
      x = F::reduce(sum) + F::read(right) + F::blocks(blocks + 30 * kBlockSize);
    }
    F::write(h, x);
  }
};

}  // namespace brwhash::BRWHASH_ISA
