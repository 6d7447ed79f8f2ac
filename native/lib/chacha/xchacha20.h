// The pad of a Wegman–Carter MAC: the start of the XChaCha20 key stream (draft-irtf-cfrg-xchacha).
// It is not public, and takes no message. Its "key" is the 32-byte key and then the 24-byte nonce.
#pragma once

#include "lib/chacha/chacha20.h"

namespace brwhash::BRWHASH_ISA {

struct XChaCha20 {
  static constexpr size_t kKeyLength = 56;
  static constexpr size_t kOutputLength = 32;

  static void hash(const u8* key, const u8*, size_t, u8* pad) {
    const u8* nonce = key + 32;
    u8 block[64];
    chacha20_block<sizeof block>(block, key, nonce);

    // HChaCha20 is words 0 to 3 and 12 to 15 of the block, before the initial state is added.
    u8 subkey[32];
    for (size_t i = 0; i < 16; i += 4) {
      store(subkey + i, load<u32>(block + i) - load<u32>(kChaChaConstant + i));
      store(subkey + 16 + i, load<u32>(block + 48 + i) - load<u32>(nonce + i));
    }

    u8 input[16] = {};
    store(input + 8, load<u64>(nonce + 16));
    chacha20_block<kOutputLength>(pad, subkey, input);
    wipe(block, sizeof block);
    wipe(subkey, sizeof subkey);
  }
};

}  // namespace brwhash::BRWHASH_ISA
