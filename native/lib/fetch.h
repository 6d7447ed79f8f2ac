// Asks for the bytes of a long message before a kernel needs them.
//
// A CPU's own prefetching follows plain loads in rising order. Behind masked loads, or several runs
// that are read side by side, it leaves a wide kernel waiting for memory.
#pragma once

#include "lib/base.h"
#include "lib/tuning.h"

namespace brwhash::BRWHASH_ISA {

constexpr size_t kFetchDistance = BRWHASH_FETCH_DISTANCE;

// Whether a message of this size is fetched ahead.
constexpr bool is_far(u64 size) { return kFetchDistance > 0 && size > BRWHASH_CACHED_BYTES; }

// The bytes may lie past the message: a prefetch never faults.
template <size_t kSize>
BRWHASH_INLINE void fetch(const u8* at) {
  BRWHASH_UNROLL
  for (size_t i = 0; i < kSize; i += 64) __builtin_prefetch(at + i);
}

}  // namespace brwhash::BRWHASH_ISA
