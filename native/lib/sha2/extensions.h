// SHA-2 on a CPU's dedicated instructions. A file in extensions/ defines Packed<W>, a chain in the
// word order that those instructions need, with
//
//   of(chain), unpack(chain)
//   compress<kCount>(chains, blocks)     one block each of kCount messages
#pragma once

#include "lib/sha2/blocks.h"

namespace brwhash::BRWHASH_ISA::sha2 {

template <class W>
struct Packed;

}  // namespace brwhash::BRWHASH_ISA::sha2

#if defined(BRWHASH_SHA_NI)
#include "lib/sha2/extensions/x86.h"
#elif defined(BRWHASH_ARM_SHA256)
#include "lib/sha2/extensions/arm256.h"
#else
#include "lib/sha2/extensions/arm512.h"
#endif

namespace brwhash::BRWHASH_ISA::sha2 {

template <class W>
BRWHASH_NOINLINE void compress_by_extensions(Chain<W>& chain, const Blocks<W>& blocks) {
  Packed<W> packed = Packed<W>::of(chain);
  for (size_t i = 0; i < blocks.count; i++) {
    const u8* const block = blocks.at(i);
    Packed<W>::template compress<1>(&packed, &block);
  }
  packed.unpack(chain);
}

// Each round of a message depends on the one before, so two interleaved messages take little longer
// than one. See lib/sha2/batch.h.
template <class W>
struct PackedLanes {
  static constexpr size_t kCount = 2;
  Packed<W> chains[kCount];

  void set(size_t lane, const Chain<W>& chain) { chains[lane] = Packed<W>::of(chain); }
  void get(size_t lane, Chain<W>& chain) const { chains[lane].unpack(chain); }
  BRWHASH_NOINLINE void compress(const u8* const* blocks) {
    Packed<W>::template compress<kCount>(chains, blocks);
  }
};

}  // namespace brwhash::BRWHASH_ISA::sha2
