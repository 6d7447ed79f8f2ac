// BRW in eight lanes, for a slice of four streams or of one.
//
// Subtrees of the same size that start at a multiple of that size have the same structure and use
// the same powers. So a register can hold neighbouring subtrees of a stream side by side: two from
// each of four streams, or eight from one stream. Only the product that closes each subtree depends
// on the subtree's position. The narrow kernel computes that product, and also handles the rows
// that fill no such subtree. The two kernels share one stack.
#pragma once

#include "lib/brw/kernels.h"
#include "lib/fetch.h"
#include "lib/field/widest.h"

namespace brwhash::BRWHASH_ISA {

// Narrow is VectorTrees or ScalarTrees.
template <class P, class Narrow>
struct SideBySide : Narrow {
  // The same contract as Trees::fold.
  static BRWHASH_INLINE void fold(u8* stack, const Residue* power, const u8* rows, u64 done,
                                  size_t count, size_t streams) {
    if (!repays(count)) return Narrow::fold(stack, power, rows, done, count, streams);
    const size_t row_size = streams * P::kBlockSize;
    const size_t taken =
        fold_most(stack, power, rows, done, count, streams, rows + (4 * count - 1) * row_size);
    if (taken == count) return;
    Narrow::fold(stack, power, rows + 4 * taken * row_size, done + taken, count - taken, streams);
  }

  static constexpr bool repays(size_t groups) { return groups >= kShortest; }

  // Requires `repays(count)`. Leaves a few groups at the end, and returns how many it absorbed. The
  // very last row is read from `last_row` instead of from `rows`.
  static BRWHASH_INLINE size_t fold_most(u8* stack, const Residue* power, const u8* rows, u64 done,
                                         size_t count, size_t streams, const u8* last_row) {
    if constexpr (kRuns == 2) {
      if (count < kLong)
        return in_turns<BRWHASH_WIDE_SHORT_T>(stack, power, rows, done, count, streams, last_row);
    }
    return in_turns<BRWHASH_WIDE_T>(stack, power, rows, done, count, streams, last_row);
  }

 private:
  using F = WidestField<P>;
  static constexpr unsigned kRuns = F::kLanes / Narrow::kLanes;
  using Rows = Spread<kRuns>;
  using Sum = typename F::Sum;

  // A subtree has 2^kLowest to 2^kTallest rows, and so kFewest to kMost groups. A single stream
  // needs eight closing products, so it takes more rows to break even, especially with the cheaper
  // prime.
  static constexpr unsigned kTallest = 10;
  static constexpr unsigned kLowest = larger(BRWHASH_WIDE_T, kRuns == 2 ? 3 : 4);
  static constexpr size_t kAhead = BRWHASH_ROWS_AHEAD, kLong = 40;
  static constexpr size_t kFewest = 1 << (kLowest - 2), kMost = 1 << (kTallest - 2);
  static constexpr size_t kShortest = kFewest * (kRuns == 2 ? 2 : P::kBits == 130 ? 5 : 7);

  // The largest k for which subtrees of 2^k rows start here, and the rows fill most of the lanes:
  // 7/8 of them with two runs, and otherwise 5/8. Emptier lanes take just as long, so a smaller k
  // is then faster.
  static unsigned height(u64 done, size_t count) {
    return smaller(unsigned(__builtin_ctzll(done | kMost)) + 2,
                   bit_width(kRuns == 2 ? 4 * count / 7 : count / 5) + 1);
  }

  // `fold_most`, in turns (loop iterations) of 2^t rows.
  template <unsigned t>
  static BRWHASH_NOINLINE size_t in_turns(u8* stack, const Residue* power, const u8* rows, u64 done,
                                          size_t count, size_t streams, const u8* last_row) {
    constexpr size_t kTurn = 1 << (t - 2);
    const size_t row_size = streams * P::kBlockSize;
    const u8* own_last_row = rows + (4 * count - 1) * row_size;
    const bool fetches = streams == Narrow::kLanes && is_far(4 * (done + count) * row_size);
    alignas(64) Sum levels[kTallest - t + 1];
    size_t taken = 0;
    while (repays(count - taken)) {
      const u8* start = rows + 4 * taken * row_size;
      const unsigned k = height(done + taken, count - taken);
      if (k < kLowest) {
        const size_t misaligned = kFewest - size_t((done + taken) % kFewest);
        Narrow::fold(stack, power, start, done + taken, misaligned, streams);
        taken += misaligned;
        continue;
      }

      const size_t each = size_t{1} << (k - t);
      size_t turns = smaller((count - taken) / kTurn, kRuns * each);
      // Only a closing product can read the last row from `last_row`.
      if (turns % each != 0 && taken + turns * kTurn == count && last_row != own_last_row) turns--;
      const size_t whole = turns >> (k - t), spare = turns & (each - 1);
      if (spare > 0) {
        // The rows end inside the last run. Its levels at that point are the stack's lowest.
        advance<t>(levels, power, {start, row_size << k, whole + 1}, row_size, 0, spare, each,
                   fetches);
        for (size_t rest = spare; rest != 0; rest &= rest - 1) {
          const unsigned level = unsigned(__builtin_ctzll(rest));
          store(stack + (level + t - 2) * streams * kSlotSize, Parts(levels[level])[whole]);
        }
      }
      advance<t>(levels, power, {start, row_size << k, whole}, row_size, spare, each, each,
                 fetches);

      const Parts parts(levels[k - t]);
      for (size_t run = 0; run < whole; run++) {
        taken += each * kTurn;
        const u8* closing = taken == count ? last_row : rows + (4 * taken - 1) * row_size;
        Narrow::close(stack, power, parts[run], closing, k, done + taken, streams);
      }
      taken += spare * kTurn;
    }
    wipe(levels, (height(0, count) - t + 1) * sizeof *levels);
    return taken;
  }

  // Advances each run from turn `from` to turn `to`, with a stack of levels as in Trees. Turn
  // number `each` ends a subtree. That subtree is not closed: BRW of all its rows except the last
  // is left on a higher level.
  template <unsigned t>
  static BRWHASH_NOINLINE void advance(Sum* levels, const Residue* power, Rows runs,
                                       size_t row_size, size_t from, size_t to, size_t each,
                                       bool fetches) {
    const KeyTerms<F> keys(power, row_size);
    Rows rows = runs + from * (row_size << t);
    for (size_t i = from + 1; i <= to; i++) {
      if constexpr (kRuns == 2 && kAhead > 0) {
        BRWHASH_UNROLL
        for (size_t row = kAhead; row < kAhead + (1 << t); row++) {
          __builtin_prefetch(rows[0] + row * row_size);
          __builtin_prefetch(rows[1] + row * row_size);
        }
      } else if (fetches) {
        fetch_runs<t>(runs, (i - 1) * (row_size << t) + kFetchDistance / kRuns);
      }
      Sum sum = turn<t>(keys, rows);
      const unsigned top = unsigned(__builtin_ctzll(i));
      for (unsigned level = 0; level < top; level++) F::add(sum, levels[level]);
      rows = rows + (row_size << t);
      if (i < each) sum = F::multiply(F::reduce(sum), keyed<F>(keys, t + top, rows - row_size));
      levels[top] = sum;
    }
  }

  // Prefetches one turn of each run, from byte `at` on. Past the end of the runs, it prefetches
  // from the next runs instead.
  template <unsigned t>
  static BRWHASH_INLINE void fetch_runs(Rows runs, size_t at) {
    const u8* first = runs.first + at + (at < runs.apart ? 0 : (kRuns - 1) * runs.apart);
    BRWHASH_UNROLL
    for (size_t run = 0; run < kRuns; run++) {
      fetch<(Narrow::kLanes * P::kBlockSize << t)>(first + run * runs.apart);
    }
  }

  // Like `subtree`. IFMA adds as it multiplies, so with IFMA the right half is computed first.
  template <unsigned k>
  static BRWHASH_INLINE Sum turn(const KeyTerms<F>& keys, Rows rows) {
#if defined(BRWHASH_IFMA)
    const Rows right = rows + (keys.step << (k - 1));
    Sum sum{};
    if constexpr (k == 2) {
      F::add(sum, F::blocks(right));
      F::multiply_add(sum, keyed<F>(keys, 0, rows), keyed<F>(keys, 1, rows + keys.step));
    } else {
      const Sum left = turn<k - 1>(keys, rows);
      sum = turn<k - 1>(keys, right);
      F::multiply_add(sum, F::reduce(left), keyed<F>(keys, k - 1, right - keys.step));
    }
    return sum;
#else
    return subtree<F, k>(keys, rows);
#endif
  }

  // A sum's lanes, as a narrow sum for each run.
  struct Halves {
#if defined(BRWHASH_IFMA)
    typename F::Small::Sum limbs;
    BRWHASH_INLINE explicit Halves(const Sum& sum) : limbs(F::small(sum)) {}
#else
    Sum limbs;
    BRWHASH_INLINE explicit Halves(const Sum& sum) : limbs(sum) {}
#endif

    BRWHASH_INLINE typename Narrow::Sum operator[](size_t run) const {
      typename Narrow::Sum part;
      BRWHASH_UNROLL
      for (int i = 0; i < 5; i++) part.limb[i] = Avx512::half(limbs.limb[i], run);
      return part;
    }
  };

  struct Singles {
    Residue values[F::kLanes];

    BRWHASH_INLINE explicit Singles(const Sum& sum) { F::residues(values, sum); }
    BRWHASH_INLINE ~Singles() { wipe(values, sizeof values); }

    BRWHASH_INLINE typename Narrow::Sum operator[](size_t run) const {
      return {{values[run].word[0], values[run].word[1], values[run].word[2]}};
    }
  };

  using Parts = Either<kRuns == 2, Halves, Singles>;
};

}  // namespace brwhash::BRWHASH_ISA
