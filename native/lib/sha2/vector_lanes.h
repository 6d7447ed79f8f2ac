// One block from each of several messages, one per lane of a vector. See lib/sha2/batch.h.
#pragma once

#include "lib/sha2/rounds.h"

namespace brwhash::BRWHASH_ISA::sha2 {

template <class W>
struct VectorLanes {
  static constexpr size_t kCount = kLanes<W>;
  Chain<Words<W>> chains;
  Words<W> words[16];

  void set(size_t lane, const Chain<W>& chain) {
    BRWHASH_UNROLL
    for (size_t i = 0; i < 8; i++) reinterpret_cast<W*>(&chains)[i * kCount + lane] = chain.at[i];
  }

  void get(size_t lane, Chain<W>& chain) const {
    BRWHASH_UNROLL
    for (size_t i = 0; i < 8; i++)
      chain.at[i] = reinterpret_cast<const W*>(&chains)[i * kCount + lane];
  }

  BRWHASH_NOINLINE void compress(const u8* const* blocks) {
    load_blocks<W>(words, blocks);
    compress_words<W>(chains, words);
  }
};

}  // namespace brwhash::BRWHASH_ISA::sha2
