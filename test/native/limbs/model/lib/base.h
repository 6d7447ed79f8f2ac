// The library's base.h, with tracked integers in the place of the machine's.
#pragma once

#include "tracked.h"

#define u64 machine_u64
#define u32 machine_u32
#define i32 machine_i32
#define load load_bytes
#include_next "lib/base.h"
#undef u64
#undef u32
#undef i32
#undef load

// These only make the build slow here.
#undef BRWHASH_INLINE
#define BRWHASH_INLINE inline
#undef BRWHASH_UNROLL
#define BRWHASH_UNROLL

namespace brwhash::BRWHASH_ISA {

using u64 = limbs::Tracked<uint64_t>;
using u32 = limbs::Tracked<uint32_t>;
using i32 = limbs::Tracked<int32_t>;

// Outside a tracked word, a zero is padding, and any other byte stands for all 256.
inline u64 word_at(const u8* at) {
  if (const u64 word = load_bytes<u64>(at); !word.is_plain()) return word;
  uint64_t most = 0;
  for (unsigned i = 0; i < 8; i++) most |= uint64_t{at[i] == 0 ? 0u : 0xff} << 8 * i;
  return u64::up_to(most);
}

// It may read up to 7 bytes on either side.
template <class T>
u64 load(const void* from) {
  static_assert(std::is_same_v<T, u64>);
  const u8* at = static_cast<const u8*>(from);
  const size_t skew = reinterpret_cast<uintptr_t>(at) % 8;
  if (skew == 0 || !load_bytes<u64>(at).is_plain()) return word_at(at);
  return word_at(at - skew) >> 8 * skew | word_at(at - skew + 8) << (64 - 8 * skew);
}

}  // namespace brwhash::BRWHASH_ISA
