// Four BRW polynomials side by side, one for each stream, evaluated with a stack.
//
//   BRW(M1, M2, M3) = (τ + M1)(τ² + M2) + M3
//   BRW(M1 … Mn)    = BRW(M1 … M(h−1))·(τ^h + Mh) + BRW(M(h+1) … Mn),   h = 2^⌊lg n⌋
//
// A row is one block of each stream, and a group is four rows. After i groups, level k of the
// stack is in use if bit k of i is set. It holds the first term above for h = 2^(k+2), unreduced.
#pragma once

#include "core/abi.h"
#include "core/field/pieces.h"

namespace brwhash::BRWHASH_ISA {

constexpr unsigned kStreams = 4;
constexpr size_t kRowSize = kStreams * kBlockSize;
constexpr size_t kGroupSize = 4 * kRowSize;

// The stack levels that a message can touch. Padding may complete its last group.
constexpr unsigned levels_for(u64 length) {
  return bit_width((length + kRowSize - 1) / kGroupSize);
}

template <class F>
struct Trees {
  using Field = F;
  using Sum = typename Field::Sum;
  using Lanes = Pieces<typename Field::Simd>;

  // A field with fewer lanes than there are streams takes a row in several slices.
  static constexpr unsigned kLanes = Field::Simd::kLanes;
  static constexpr unsigned kSlices = kStreams / kLanes;
  static constexpr size_t kSliceSize = kLanes * kBlockSize;

  struct Level {
    Sum slice[kSlices];
  };

  // Takes in `count` groups, after `done` earlier ones. Branches and addresses depend on those
  // two numbers alone.
  static BRWHASH_NOINLINE void fold(Level* stack, const Residue* power, const u8* rows, u64 done,
                                    size_t count) {
    for (; count > 0; count--, rows += kGroupSize) {
      const unsigned level = unsigned(__builtin_ctzll(++done));
      for (unsigned s = 0; s < kSlices; s++) {
        const u8* blocks = rows + s * kSliceSize;
        Sum sum = three_rows(power, blocks);
        for (unsigned k = 0; k < level; k++) Field::add(sum, stack[k].slice[s]);
        stack[level].slice[s] =
            Field::multiply(Field::reduce(sum), keyed(power[level + 2], blocks + 3 * kRowSize));
      }
    }
  }

  // BRW of one slice of 0 to 3 rows.
  static BRWHASH_INLINE Sum few_rows(const Residue* power, const u8* blocks, size_t count) {
    if (count == 3) return three_rows(power, blocks);
    Sum sum{};
    if (count == 2) {
      sum = Field::multiply(Field::operand(Lanes::of_blocks(blocks)),
                            Field::operand(Lanes::splat(power[0])));
    }
    if (count > 0) Field::add(sum, Lanes::of_blocks(blocks + (count - 1) * kRowSize));
    return sum;
  }

  // Each stream's polynomial, for `done` groups followed by `count` < 4 rows.
  static BRWHASH_NOINLINE void evaluate(Residue* streams, const Level* stack, const Residue* power,
                                        const u8* rows, u64 done, size_t count) {
    for (unsigned s = 0; s < kSlices; s++) {
      Sum sum = few_rows(power, rows + s * kSliceSize, count);
      for (u64 rest = done; rest != 0; rest &= rest - 1) {
        Field::add(sum, stack[__builtin_ctzll(rest)].slice[s]);
      }
      const Lanes values = Field::residues(sum);
      BRWHASH_UNROLL
      for (unsigned j = 0; j < kLanes; j++) streams[s * kLanes + j] = values.lane(j);
    }
  }

 private:
  static BRWHASH_INLINE typename Field::Operand keyed(const Residue& power, const u8* blocks) {
    return Field::operand(Lanes::splat(power) + Lanes::of_blocks(blocks));
  }

  static BRWHASH_INLINE Sum three_rows(const Residue* power, const u8* blocks) {
    Sum sum = Field::multiply(keyed(power[0], blocks), keyed(power[1], blocks + kRowSize));
    Field::add(sum, Lanes::of_blocks(blocks + 2 * kRowSize));
    return sum;
  }
};

}  // namespace brwhash::BRWHASH_ISA
