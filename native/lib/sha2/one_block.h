// Scalar code, one block at a time.
#pragma once

#include "lib/sha2/blocks.h"
#include "lib/sha2/rounds.h"

namespace brwhash::BRWHASH_ISA::sha2 {

template <class W>
BRWHASH_NOINLINE void compress_singly(Chain<W>& chain, const Blocks<W>& blocks) {
  W words[16];
  for (size_t i = 0; i < blocks.count; i++) {
    const u8* block = blocks.at(i);
    BRWHASH_UNROLL
    for (size_t t = 0; t < 16; t++) words[t] = reversed(load<W>(block + t * sizeof(W)));
    compress_words<W>(chain, words);
  }
  wipe(words, sizeof words);
}

}  // namespace brwhash::BRWHASH_ISA::sha2
