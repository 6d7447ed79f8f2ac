// Chooses among the kernels of this instruction set.
#pragma once

#include "lib/sha2/ahead.h"
#include "lib/sha2/one_block.h"

#if defined(BRWHASH_SHA_NI) || defined(BRWHASH_ARM_SHA256) || defined(BRWHASH_ARM_SHA512)
#define BRWHASH_SHA_EXTENSIONS
#include "lib/sha2/extensions.h"
#elif defined(BRWHASH_WORDS)
#include "lib/sha2/schedules.h"
#include "lib/sha2/vector_lanes.h"
#endif

namespace brwhash::BRWHASH_ISA::sha2 {

// compress(chain, blocks)
// hides_padding(count)       whether a block after `count` others gets its schedule at no cost
// Lanes, kInLanes            for a batch, and whether that beats one message at a time
template <class W>
struct Kernel {
#if defined(BRWHASH_SHA_EXTENSIONS)
  using Lanes = PackedLanes<W>;
  static constexpr bool kInLanes = true;
  static constexpr bool hides_padding(size_t) { return true; }

  static void compress(Chain<W>& chain, const Blocks<W>& blocks) {
    compress_by_extensions(chain, blocks);
  }
#elif defined(BRWHASH_WORDS)
  using Lanes = VectorLanes<W>;
  static constexpr bool kInLanes = sizeof(W) == 4 || BRWHASH_SHA512_IN_LANES;
  static constexpr size_t kFewest =
      sizeof(W) == 4 ? BRWHASH_SMS_BLOCKS_256 : BRWHASH_SMS_BLOCKS_512;

  // A spare lane expands the padding at no cost, unless vectors would be set up only for it.
  static constexpr bool hides_padding(size_t count) {
    return count + 1 >= larger<size_t>(kFewest, 3) && count % kLanes<W> != 0;
  }

  static void compress(Chain<W>& chain, const Blocks<W>& blocks) {
    (blocks.count >= kFewest ? Schedules<W>::compress : compress_singly<W>)(chain, blocks);
  }
#else
  static constexpr bool kInLanes = false;
  static constexpr bool hides_padding(size_t) { return false; }

  static void compress(Chain<W>& chain, const Blocks<W>& blocks) { compress_singly(chain, blocks); }
#endif
};

// Absorbs the last `size` bytes of a `length`-byte message, writes its digest and wipes the chain.
template <class W>
BRWHASH_NOINLINE void finish(Chain<W>& chain, const u8* data, size_t size, u64 length, u8* digest,
                             size_t digest_size) {
  const size_t whole = size / kBlockSize<W>;
  if (is_expanded_ahead<W>(length) && !Kernel<W>::hides_padding(whole)) {
    if (whole > 0) Kernel<W>::compress(chain, Blocks<W>::unpadded(data, whole));
    compress_padding(chain, length);
  } else {
    Tail<W> tail;
    Kernel<W>::compress(chain, tail.pad(data, size, length));
    wipe(&tail, kBlockSize<W>);  // A second block holds nothing of the message but its length.
  }
  write_digest(digest, digest_size, chain);
  wipe(&chain, sizeof chain);
}

}  // namespace brwhash::BRWHASH_ISA::sha2
