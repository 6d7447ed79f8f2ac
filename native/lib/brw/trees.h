// Several BRW polynomials in parallel, one stream per lane, evaluated with a stack.
//
// A row is one block of each stream, and a group is four rows. After i groups, level k of the
// stack is in use if bit k of i is set. It holds BRW(M1 … M(h−1))·(τ^h + Mh) of h = 2^(k+2) rows,
// unreduced.
//
// Each function works on one slice: as many neighbouring streams as the field has lanes. `stack`
// and `rows` point at the slice's first stream, and `streams` is the number in a whole row.
#pragma once

#include "lib/brw/shape.h"
#include "lib/field/residue.h"

namespace brwhash::BRWHASH_ISA {

// The bytes that one stream occupies in one level of the stack, in every limb layout.
constexpr size_t kSlotSize = 40;

// The Keys of shape.h. The two powers that every leaf needs are kept as terms.
template <class F>
struct KeyTerms {
  using Term = typename F::Term;

  BRWHASH_INLINE KeyTerms(const Residue* power, size_t row_size)
      : squares(power), tau(F::term(power[0])), tau2(F::term(power[1])), step(row_size) {}
  BRWHASH_INLINE Term power(unsigned k) const {
    return k == 0 ? tau : k == 1 ? tau2 : F::term(squares[k]);
  }

  const Residue* squares;
  Term tau, tau2;
  size_t step;
};

// BRW of `count` < 4 rows, with the last one read from `last_row`.
template <class F>
BRWHASH_INLINE typename F::Sum few_rows(const KeyTerms<F>& keys, const u8* rows, const u8* last_row,
                                        size_t count) {
  typename F::Sum sum{};
  if (count == 3) {
    sum = F::multiply(keyed<F>(keys, 0, rows), keyed<F>(keys, 1, rows + keys.step));
  } else if (count == 2) {
    sum = F::multiply(F::operand(F::blocks(rows)), F::operand(keys.tau));
  }
  if (count > 0) F::add(sum, F::blocks(last_row));
  return sum;
}

template <class F, unsigned t>
struct Trees {
  using Sum = typename F::Sum;
  static constexpr unsigned kLanes = F::kLanes;
  static constexpr size_t kBlockSize = F::Prime::kBlockSize;
  static_assert(sizeof(Sum) == kLanes * kSlotSize && t >= 2 && t <= 5);

  // Absorbs `count` ≥ 1 groups, after `done` earlier ones. Branches and addresses depend only on
  // `done`, `count` and `streams`.
  static BRWHASH_NOINLINE void fold(u8* stack, const Residue* power, const u8* rows, u64 done,
                                    size_t count, size_t streams) {
    const Keys keys(power, streams * kBlockSize);
    while (count > 0) {
      const size_t groups = push<t>(stack, keys, rows, done, count, streams);
      done += groups;
      rows += 4 * groups * keys.step;
      count -= groups;
    }
  }

  // The polynomial of `done` groups followed by `count` < 4 rows.
  static BRWHASH_INLINE Sum sum(const u8* stack, const Residue* power, const u8* rows, u64 done,
                                size_t count, size_t streams) {
    const u8* last_row = rows + (count - (count > 0)) * streams * kBlockSize;
    return sum(stack, power, rows, last_row, done, count, streams);
  }

  // The same, with the last of those rows read from `last_row`.
  static BRWHASH_INLINE Sum sum(const u8* stack, const Residue* power, const u8* rows,
                                const u8* last_row, u64 done, size_t count, size_t streams) {
    Sum sum = few_rows<F>(Keys(power, streams * kBlockSize), rows, last_row, count);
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

  // Absorbs 2^k rows, which bring the number of groups to `done`. `sum` is BRW of all those rows
  // except the last.
  static BRWHASH_INLINE void close(u8* stack, const Residue* power, Sum sum, const u8* last_row,
                                   unsigned k, u64 done, size_t streams) {
    const unsigned top = lowest_bit(done);
    u8* level = stack + (k - 2) * streams * kSlotSize;
    for (unsigned i = k - 2; i < top; i++, level += streams * kSlotSize) {
      F::add(sum, *reinterpret_cast<const Sum*>(level));
    }
    *reinterpret_cast<Sum*>(level) =
        F::multiply(F::reduce(sum), F::operand(F::term(power[top + 2]) + F::blocks(last_row)));
  }

 private:
  using Keys = KeyTerms<F>;

  static unsigned lowest_bit(u64 x) { return unsigned(__builtin_ctzll(x)); }

  // Absorbs the largest subtree that starts here and fits, up to 2^k rows. Returns the number of
  // groups in it.
  template <unsigned k>
  static BRWHASH_INLINE size_t push(u8* stack, const Keys& keys, const u8* rows, u64 done,
                                    size_t count, size_t streams) {
    constexpr size_t kGroups = 1 << (k - 2);
    if constexpr (k > 2) {
      if (done % kGroups != 0 || count < kGroups)
        return push<k - 1>(stack, keys, rows, done, count, streams);
    }
    close(stack, keys.squares, subtree<F, k>(keys, rows), rows + ((1 << k) - 1) * keys.step, k,
          done + kGroups, streams);
    return kGroups;
  }
};

}  // namespace brwhash::BRWHASH_ISA
