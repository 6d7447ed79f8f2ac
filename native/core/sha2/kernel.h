// Chooses among the kernels of this instruction set.
#pragma once

#include "core/sha2/ahead.h"
#include "core/sha2/one_block.h"

#if defined(BRWHASH_SHA_NI)
#include "core/sha2/extensions.h"
#elif defined(BRWHASH_WORDS)
#include "core/sha2/schedules.h"
#include "core/sha2/vector_lanes.h"
#endif

namespace brwhash::BRWHASH_ISA::sha2 {

#if defined(BRWHASH_SHA_NI)

template <class W>
using Lanes = PackedLanes;

BRWHASH_INLINE void compress(Chain<u32>& chain, const Blocks<u32>& blocks) {
  compress_by_extensions(chain, blocks);
}

#elif defined(BRWHASH_WORDS)

template <class W>
using Lanes = VectorLanes<W>;

template <class W>
BRWHASH_INLINE void compress(Chain<W>& chain, const Blocks<W>& blocks) {
  constexpr size_t kFewest = sizeof(W) == 4 ? BRWHASH_SMS_BLOCKS_256 : BRWHASH_SMS_BLOCKS_512;
  (blocks.count >= kFewest ? Schedules<W>::compress : compress_singly<W>)(chain, blocks);
}

#else

template <class W>
BRWHASH_INLINE void compress(Chain<W>& chain, const Blocks<W>& blocks) {
  compress_singly(chain, blocks);
}

#endif

// Takes in the last `size` bytes of a message of `length`, writes its digest and wipes the chain.
template <class W>
BRWHASH_NOINLINE void finish(Chain<W>& chain, const u8* data, size_t size, u64 length, u8* digest) {
#if BRWHASH_SHA_AHEAD > 0
  if (length % kBlockSize<W> == 0 && length / kBlockSize<W> - 1 < BRWHASH_SHA_AHEAD) {
    compress(chain, Blocks<W>::unpadded(data, size / kBlockSize<W>));
    compress_padding<W, BRWHASH_SHA_AHEAD>(chain, size_t(length / kBlockSize<W>));
  } else
#endif
  {
    Tail<W> tail;
    compress(chain, tail.pad(data, size, length));
    wipe(&tail, kBlockSize<W>);  // A second block holds only the length.
  }
  write_digest(digest, chain);
  wipe(&chain, sizeof chain);
}

}  // namespace brwhash::BRWHASH_ISA::sha2
