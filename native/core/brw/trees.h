// BRW polynomials side by side, one stream to a lane, evaluated with a stack.
//
// A row is one block of each stream, and a group is four rows. After i groups, level k of the
// stack is in use if bit k of i is set. It holds BRW(M1 … M(h−1))·(τ^h + Mh) of h = 2^(k+2) rows,
// unreduced.
//
// Each function works on one slice: as many neighbouring streams as the field has lanes. `stack`
// and `rows` point at the slice's first stream, and `streams` counts those of a whole row.
#pragma once

#include "core/brw/shape.h"
#include "core/field/residue.h"

namespace brwhash::BRWHASH_ISA {

// A stream's share of a level of the stack, in every limb layout.
constexpr size_t kSlotSize = 40;

template <class F, unsigned t>
struct Trees {
  using Sum = typename F::Sum;
  static constexpr unsigned kLanes = F::kLanes;
  static constexpr size_t kBlockSize = F::Prime::kBlockSize;
  static_assert(sizeof(Sum) == kLanes * kSlotSize && t >= 2 && t <= 5);

  // Takes in `count` ≥ 1 groups, after `done` earlier ones. Branches and addresses depend on the
  // three numbers alone.
  static BRWHASH_NOINLINE void fold(u8* stack, const Residue* power, const u8* rows, u64 done,
                                    size_t count, size_t streams) {
    constexpr size_t kTurn = 1 << (t - 2);
    const Keys keys(power, streams);
    while (count > 0) {
      const bool whole_turn = t > 2 && done % kTurn == 0 && count >= kTurn;
      const size_t groups = whole_turn ? kTurn : 1;
      done += groups;
      if (whole_turn)
        push<t>(stack, keys, rows, done, streams);
      else
        push<2>(stack, keys, rows, done, streams);
      rows += 4 * groups * keys.step;
      count -= groups;
    }
  }

  // The polynomial of `done` groups followed by `count` < 4 rows.
  static BRWHASH_INLINE Sum sum(const u8* stack, const Residue* power, const u8* rows, u64 done,
                                size_t count, size_t streams) {
    const Keys keys(power, streams);
    Sum sum{};
    if (count == 3) {
      sum = F::multiply(keyed<F>(keys, 0, rows), keyed<F>(keys, 1, rows + keys.step));
    } else if (count == 2) {
      sum = F::multiply(F::operand(F::blocks(rows)), F::operand(keys.tau));
    }
    if (count > 0) F::add(sum, F::blocks(rows + (count - 1) * keys.step));
    for (; done != 0; done &= done - 1) {
      F::add(sum, *reinterpret_cast<const Sum*>(stack + lowest_bit(done) * streams * kSlotSize));
    }
    return sum;
  }

  // The same, reduced, for each stream of the slice.
  static BRWHASH_NOINLINE void evaluate(Residue* out, const u8* stack, const Residue* power,
                                        const u8* rows, u64 done, size_t count, size_t streams) {
    F::residues(out, sum(stack, power, rows, done, count, streams));
  }

 private:
  using Term = typename F::Term;

  // The two powers that every leaf needs are kept as terms.
  struct Keys {
    BRWHASH_INLINE Keys(const Residue* power, size_t streams)
        : squares(power),
          tau(F::term(power[0])),
          tau2(F::term(power[1])),
          step(streams * kBlockSize) {}
    BRWHASH_INLINE Term power(unsigned k) const {
      return k == 0 ? tau : k == 1 ? tau2 : F::term(squares[k]);
    }

    const Residue* squares;
    Term tau, tau2;
    size_t step;
  };

  static unsigned lowest_bit(u64 x) { return unsigned(__builtin_ctzll(x)); }

  // Takes in 2^k rows, which bring the count of groups to `done`.
  template <unsigned k>
  static BRWHASH_INLINE void push(u8* stack, const Keys& keys, const u8* rows, u64 done,
                                  size_t streams) {
    const unsigned top = lowest_bit(done);
    u8* level = stack + (k - 2) * streams * kSlotSize;
    Sum sum = subtree<F, k>(keys, rows);
    for (unsigned i = k - 2; i < top; i++, level += streams * kSlotSize) {
      F::add(sum, *reinterpret_cast<const Sum*>(level));
    }
    const u8* last_row = rows + ((1 << k) - 1) * keys.step;
    *reinterpret_cast<Sum*>(level) = F::multiply(F::reduce(sum), keyed<F>(keys, top + 2, last_row));
  }
};

}  // namespace brwhash::BRWHASH_ISA
