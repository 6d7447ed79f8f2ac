// The BRW polynomials of many half super-blocks at once, bit-sliced. For a CPU with no carry-less
// multiplication this is the fastest way, once a message is long enough to fill the lanes.
#pragma once

#include "lib/binary/modulus.h"
#include "lib/binary/sliced_product.h"

namespace brwhash::BRWHASH_ISA {

template <unsigned kBits>
class SlicedHalves {
  static constexpr size_t kBlockSize = kBits / 8;
  using Element = u8[kBlockSize];

 public:
  static constexpr size_t kMostSuperBlocks = kPlaneLanes / 2;

  // Half 2j is blocks 1 to 15 of super-block j, and half 2j + 1 is its blocks 17 to 31.
  void evaluate(const Element* power, const u8* blocks, size_t super_blocks) {
    for (unsigned lane = 0; lane < kPlaneLanes; lane++) {
      // A spare lane repeats the first, so that nothing is read past the message.
      start_[lane] =
          lane / 2 < super_blocks ? u32((lane / 2 * 31 + lane % 2 * 16) * kBlockSize) : 0;
    }
    Plane* sum = sums_[0];
    wipe(sum, sizeof sums_[0]);
    add_subtree(4, sum, power, blocks);
    for (Plane* square = sum; square < sum + kBits; square += kPlaneLanes) {
      transpose(square, [square](unsigned first, unsigned i) { return (square + first)[i]; });
    }
  }

  // The polynomial of a half, without its last block.
  BRWHASH_INLINE void read(u8* element, size_t half) const {
    BRWHASH_UNROLL
    for (unsigned i = 0; i < kBits / kPlaneLanes; i++) {
      store(element + i * sizeof(Plane), sums_[0][i * kPlaneLanes + half]);
    }
  }

 private:
  // Adds BRW of 2^k − 1 blocks, without the last block, to `sum`. The sums stored after `sum` are
  // used as scratch memory.
  BRWHASH_NOINLINE void add_subtree(unsigned k, Plane* sum, const Element* power,
                                    const u8* blocks) {
    constexpr Element kZero = {};
    for (; k > 2; k--) {
      const u8* right = blocks + (kBlockSize << (k - 1));
      Plane* left = sum + kBits;
      slice(left, kZero, right - 2 * kBlockSize);
      add_subtree(k - 1, left, power, blocks);
      add_product(sum, left, power[k - 1], right - kBlockSize);
      blocks = right;
    }
    slice(sum + kBits, power[0], blocks);
    add_product(sum, sum + kBits, power[1], blocks + kBlockSize);
  }

  // out = key + each lane's block
  BRWHASH_NOINLINE void slice(Plane* out, const u8* key, const u8* blocks) const {
    for (size_t at = 0; at < kBlockSize; at += sizeof(Plane), out += kPlaneLanes) {
      const Plane added = load<Plane>(key + at);
      transpose(out, [&](unsigned first, unsigned i) {
        return load<Plane>(blocks + at + (start_ + first)[i]) ^ added;
      });
    }
  }

  // sum += x·(key + each lane's block)
  BRWHASH_NOINLINE void add_product(Plane* sum, const Plane* x, const u8* key, const u8* blocks) {
    slice(factor_, key, blocks);
    multiply_planes<kBits>(product_, x, factor_, scratch_);
    add_reduced(sum, product_);
  }

  // The upper half of the product is added to the lower half once unshifted, and once for each tap.
  static BRWHASH_INLINE void add_reduced(Plane* sum, Plane* product) {
    constexpr auto& kTap = Modulus<kBits>::kTap;
    for (unsigned i = 0; i < kBits; i++) sum[i] ^= product[i];

    // The bits that a tap would move past the top wrap around first, and zeros come in from below.
    Plane *upper = product + kBits, *p = upper - kTap[2];
    BRWHASH_UNROLL
    for (const unsigned tap : kTap) {
      for (unsigned i = 0; i < tap; i++) upper[i] ^= upper[kBits - tap + i];
    }
    wipe(p, kTap[2] * sizeof(Plane));
    for (unsigned i = 0; i < kBits; i++, p++) {
      sum[i] ^= p[kTap[2]] ^ p[kTap[2] - kTap[0]] ^ p[kTap[2] - kTap[1]] ^ p[0];
    }
  }

  Plane sums_[4][kBits];
  Plane factor_[kBits];
  Plane product_[2 * kBits];
  Plane scratch_[scratch_for(kBits)];
  u32 start_[kPlaneLanes];
};

}  // namespace brwhash::BRWHASH_ISA
