// Prefetches the bytes of a long message before a kernel needs them.
//
// A CPU's hardware prefetcher follows plain loads in ascending order. With masked loads, or several
// ranges that are read in parallel, it leaves a wide kernel waiting for memory.
#pragma once

#include "lib/base.h"
#include "lib/tuning.h"

namespace brwhash::BRWHASH_ISA {

constexpr size_t kFetchDistance = BRWHASH_FETCH_DISTANCE;

// Whether a message of this size is prefetched.
constexpr bool is_far(u64 size) { return kFetchDistance > 0 && size > BRWHASH_CACHED_BYTES; }

// The bytes may be past the end of the message: a prefetch never faults.
template <size_t kSize>
BRWHASH_INLINE void fetch(const u8* at) {
  BRWHASH_UNROLL
  for (size_t i = 0; i < kSize; i += 64) __builtin_prefetch(at + i);
}

}  // namespace brwhash::BRWHASH_ISA
