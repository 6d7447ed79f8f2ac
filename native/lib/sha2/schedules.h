// n-SMS (simultaneous message schedules), after Gueron and Krasnov: the schedules of a group of n
// blocks are expanded at once, one block per lane, and scalar code then runs the n compressions.
//
// The rounds leave the vector units idle. So, unlike in the paper, the next group is expanded a few
// words at a time between them.
#pragma once

#include "lib/asm/routines.h"
#include "lib/sha2/blocks.h"
#include "lib/sha2/rounds.h"

namespace brwhash::BRWHASH_ISA::sha2 {

template <class W>
class Schedules {
  static constexpr size_t kN = kLanes<W>;

 public:
  // A word gets its round constant once the expansion has no more use for it.
  using Group = Words<W>[kRounds<W>];

  static BRWHASH_NOINLINE void compress(Chain<W>& chain, const Blocks<W>& blocks) {
    Group groups[2];
    Words<W>*current = groups[0], *next = groups[1];
    load_group(current, blocks, 0);
    for (size_t t = 0; t < kExpanded; t += kStep) expand(current, t);

    for (size_t first = 0; first < blocks.count; first += kN) {
      for (size_t t = kExpanded; t < kRounds<W>; t += 4) {
        BRWHASH_UNROLL
        for (size_t i = 0; i < 4; i++) (current + t)[i] += (kRoundConstants<W>.at + t)[i];
      }
      const size_t left = blocks.count - first;
      if (left > kN) load_group(next, blocks, first + kN);
      run_best(chain, current, smaller(left, kN), left > kN ? next : nullptr);
      Words<W>* const used = current;
      current = next;
      next = used;
    }
    wipe(groups, blocks.count > kN ? sizeof groups : sizeof(Group));
  }

  // Compresses the first `count` blocks of a group, and expands the next group if there is one.
  static BRWHASH_NOINLINE void run_group(Chain<W>& chain, const Words<W>* current, size_t count,
                                         Words<W>* next) {
    size_t t = next != nullptr ? 0 : kExpanded;
    for (size_t lane = 0; lane < count; lane++) {
      const W* inputs = reinterpret_cast<const W*>(current) + lane;
      Rounds<W> rounds(chain);
      for (const W* end = inputs + kRounds<W> * kN; inputs != end; inputs += 8 * kN) {
        rounds.run_eight(inputs, kN);
        if (t < kExpanded) {
          expand(next, t);
          t += kStep;
        }
      }
      rounds.add_to(chain);
    }
  }

  // The same, in assembly if this instruction set has an assembly version.
  static BRWHASH_INLINE void run_best(Chain<W>& chain, const Words<W>* current, size_t count,
                                      Words<W>* next) {
#if defined(BRWHASH_AVX2) || defined(BRWHASH_SSE41)
    alignas(kWordsSize) static constexpr auto kConstants = constants_in_lanes();
    constexpr auto routine = kWordsSize == 32
                                 ? (sizeof(W) == 4 ? sha256_group_avx2 : sha512_group_avx2)
                                 : (sizeof(W) == 4 ? sha256_group_sse41 : sha512_group_sse41);
    routine(&chain, current, count, next, &kConstants);
#else
    run_group(chain, current, count, next);
#endif
  }

 private:
  static constexpr size_t kGroupSize = kN * kBlockSize<W>;

  // The number of words to expand in total, and per eight rounds.
  static constexpr size_t kExpanded = kRounds<W> - 16;
  static constexpr size_t kStep = 8 / kN;

  static constexpr Array<W, kRounds<W> * kN> constants_in_lanes() {
    Array<W, kRounds<W> * kN> words{};
    for (size_t i = 0; i < kRounds<W> * kN; i++) words.at[i] = kRoundConstants<W>.at[i / kN];
    return words;
  }

  // Words 0 to 15. Spare lanes repeat the last block.
  static BRWHASH_NOINLINE void load_group(Words<W>* group, const Blocks<W>& blocks, size_t first) {
    const u8* rows[kN];
    if (first + 2 * kN <= blocks.whole) {
      const u8* const start = blocks.at(first);
      BRWHASH_UNROLL
      for (size_t j = 0; j < kN; j++) rows[j] = start + j * kBlockSize<W>;
      // A group is read in one burst, which the hardware prefetcher does not predict.
      BRWHASH_UNROLL
      for (size_t i = 0; i < kGroupSize; i += 64) __builtin_prefetch(start + kGroupSize + i);
    } else {
      BRWHASH_UNROLL
      for (size_t j = 0; j < kN; j++) rows[j] = blocks.at(smaller(first + j, blocks.count - 1));
    }
    load_blocks<W>(group, rows);
  }

  // kStep words, from t + 16 on.
  static BRWHASH_INLINE void expand(Words<W>* group, size_t t) {
    Words<W>* const w = group + t;
    BRWHASH_UNROLL
    for (size_t i = 0; i < kStep; i++) {
      w[i + 16] = next_word<W>(w[i], w[i + 1], w[i + 9], w[i + 14]);
      w[i] += (kRoundConstants<W>.at + t)[i];
    }
  }
};

}  // namespace brwhash::BRWHASH_ISA::sha2
