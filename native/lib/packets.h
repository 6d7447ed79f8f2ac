// Cuts a message that comes in pieces into packets of one size, and keeps the bytes left over.
#pragma once

#include "lib/base.h"
#include "lib/implementation.h"

namespace brwhash::BRWHASH_ISA {

template <size_t kSize>
struct Packets {
  u64 count_of_bytes;
  u8 pending[kSize];  // The last length() mod kSize bytes.

  // The mask keeps a corrupt state within the limit.
  u64 length() const { return count_of_bytes & kMaxLength; }

  // Calls absorb(packets, count) for the complete packets. Returns false, and changes nothing, if
  // the message would exceed kMaxLength.
  template <class Absorb>
  BRWHASH_INLINE bool feed(const u8* data, size_t size, Absorb absorb) {
    const u64 before = length();
    if (size > kMaxLength - before) return false;
    count_of_bytes = before + size;

    if (const size_t held = size_t(before % kSize); held > 0) {
      const size_t missing = kSize - held;
      copy(pending + held, data, smaller(size, missing));
      if (size < missing) return true;
      absorb(pending, size_t{1});
      data += missing;
      size -= missing;
    }
    if (size >= kSize) absorb(data, size / kSize);
    const size_t rest = size % kSize;
    copy(pending, data + (size - rest), rest);
    return true;
  }
};

}  // namespace brwhash::BRWHASH_ISA
