// A MAC from any universal hash: tag = hash(message) + the XChaCha20 key stream of a nonce.
//
// A key, raw or prepared, is XChaCha20's key and then the hash's. A state is the pad and then the
// hash's state. lib/api.cc puts the two together.
#pragma once

#include "lib/chacha/xchacha20.h"

namespace brwhash::BRWHASH_ISA::wegman_carter {

// A mask of the significant bits in the last word of a key or a digest.
constexpr u64 last_word_mask(Addition addition) {
  return ~u64{0} >> (addition == Addition::kModulo126 ? 2 : 0);
}

// Under the key 0 a digest does not depend on the message, so one tag would verify every message.
inline bool is_zero_key(const Implementation& hash, const u8* key) {
  const size_t last = hash.key_length - 8;
  u64 bits = load<u64>(key + last) & last_word_mask(hash.addition);
  for (size_t i = 0; i < last; i += 8) bits |= load<u64>(key + i);
  return bits == 0;
}

// Adds the pad, with the kind of addition that the hash's bound is proved for, and wipes the pad.
inline void add_pad(const Implementation& hash, u8* digest, u8* pad) {
  if (hash.addition == Addition::kBinary) {
    for (size_t i = 0; i < hash.output_length; i += 8) {
      store(digest + i, load<u64>(digest + i) ^ load<u64>(pad + i));
    }
  } else {
    u64 sum = 0;
    for (size_t i = 0; i < 16; i += 4) {
      sum = (sum >> 32) + load<u32>(digest + i) + load<u32>(pad + i);
      store(digest + i, u32(sum));
    }
    digest[15] &= u8(last_word_mask(hash.addition) >> 56);
  }
  wipe(pad, kPadSize);
}

constexpr Masking kMasking = {is_zero_key, xchacha20_pad, add_pad};

}  // namespace brwhash::BRWHASH_ISA::wegman_carter
