// Padding blocks whose schedules are expanded at compile time. After a whole number of blocks, the
// padding depends only on that number.
#pragma once

#include "lib/sha2/rounds.h"
#include "lib/tuning.h"

namespace brwhash::BRWHASH_ISA::sha2 {

template <class W>
using Schedule = Array<W, kRounds<W>>;

// With the round constants added. Entry i follows i + 1 blocks.
template <class W, size_t kCount>
constexpr Array<Schedule<W>, kCount> expand_paddings() {
  Array<Schedule<W>, kCount> schedules{};
  for (size_t i = 0; i < kCount; i++) {
    W* w = schedules.at[i].at;
    w[0] = W{0x80} << 8 * (sizeof(W) - 1);
    w[15] = W(8 * kBlockSize<W> * (i + 1));
    for (size_t t = 16; t < kRounds<W>; t++)
      w[t] = next_word<W>(w[t - 16], w[t - 15], w[t - 7], w[t - 2]);
    for (size_t t = 0; t < kRounds<W>; t++) w[t] += kRoundConstants<W>.at[t];
  }
  return schedules;
}

template <class W>
constexpr bool is_expanded_ahead(u64 length) {
  return length % kBlockSize<W> == 0 && length > 0 && length <= BRWHASH_SHA_AHEAD * kBlockSize<W>;
}

// For a length whose padding schedule is precomputed.
template <class W>
BRWHASH_NOINLINE void compress_padding(Chain<W>& chain, u64 length) {
  static constexpr auto kSchedules = expand_paddings<W, larger(BRWHASH_SHA_AHEAD, 1)>();
  const W* const inputs = kSchedules.at[length / kBlockSize<W> - 1].at;
  Rounds<W> rounds(chain);
  for (size_t t = 0; t < kRounds<W>; t += 8) rounds.run_eight(inputs + t, 1);
  rounds.add_to(chain);
}

}  // namespace brwhash::BRWHASH_ISA::sha2
