// A message as blocks, with the padding of FIPS 180-4, section 5.1.
#pragma once

#include "lib/sha2/constants.h"

namespace brwhash::BRWHASH_ISA::sha2 {

BRWHASH_INLINE u32 reversed(u32 x) { return __builtin_bswap32(x); }
BRWHASH_INLINE u64 reversed(u64 x) { return __builtin_bswap64(x); }

// The first `whole` blocks are in the caller's memory, and the others in a Tail.
template <class W>
struct Blocks {
  const u8* body;
  size_t whole;
  const u8* tail;
  size_t count;

  static Blocks unpadded(const u8* body, size_t count) { return {body, count, nullptr, count}; }

  const u8* at(size_t i) const {
    return i < whole ? body + i * kBlockSize<W> : tail + (i - whole) * kBlockSize<W>;
  }

  // These blocks without the first `done`, where done < count.
  Blocks after(size_t done) const {
    if (done < whole) return {at(done), whole - done, tail, count - done};
    return unpadded(at(done), count - done);
  }
};

// A buffer for the one or two blocks that hold padding.
template <class W>
struct Tail {
  alignas(16) u8 bytes[2 * kBlockSize<W>];

  // The length takes two words, after the byte 0x80.
  static constexpr size_t blocks_for(size_t size) {
    return (size + 2 * sizeof(W)) / kBlockSize<W> + 1;
  }

  // The padded blocks for the last `size` bytes of a message of `length` bytes.
  BRWHASH_INLINE Blocks<W> pad(const u8* data, size_t size, u64 length) {
    const size_t whole = size / kBlockSize<W>, rest = size % kBlockSize<W>;
    const size_t count = blocks_for(size), end = (count - whole) * kBlockSize<W>;
    wipe(bytes, kBlockSize<W>);
    if (count - whole == 2) wipe(bytes + kBlockSize<W>, kBlockSize<W>);
    copy(bytes, data + (size - rest), rest);
    bytes[rest] = 0x80;
    store(bytes + end - 8, reversed(8 * length));
    return {data, whole, bytes, count};
  }
};

// `size` is the size of the chain, or for SHA-384 the size of its first six words.
template <class W>
BRWHASH_INLINE void write_digest(u8* digest, size_t size, const Chain<W>& chain) {
  BRWHASH_UNROLL
  for (size_t i = 0; i < 8; i++) {
    if (i == 6 && size < sizeof chain) break;
    store(digest + i * sizeof(W), reversed(chain.at[i]));
  }
}

}  // namespace brwhash::BRWHASH_ISA::sha2
