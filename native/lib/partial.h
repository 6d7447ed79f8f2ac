// Words made from the last bytes of a message, without a read past its end.
#pragma once

#include "lib/base.h"

namespace brwhash::BRWHASH_ISA {

// 0 to 7 bytes as an integer. The loads overlap where there are fewer bytes than they cover.
BRWHASH_INLINE u64 load_short(const u8* bytes, size_t count) {
  if (count >= 4) return load<u32>(bytes) | u64{load<u32>(bytes + count - 4)} << 8 * (count - 4);
  if (count == 0) return 0;
  return bytes[0] | u32{bytes[count / 2]} << 8 * (count / 2) |
         u32{bytes[count - 1]} << 8 * (count - 1);
}

// Word i of a packet that holds the whole 4-byte groups among `count` bytes, and then zeros.
BRWHASH_INLINE u64 load_groups(const u8* bytes, size_t count, size_t i) {
  if (count >= 8 * i + 8) return load<u64>(bytes + 8 * i);
  return count >= 8 * i + 4 ? load<u32>(bytes + 8 * i) : 0;
}

}  // namespace brwhash::BRWHASH_ISA
