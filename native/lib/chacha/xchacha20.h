// The pad of a Wegman–Carter MAC: the start of the XChaCha20 key stream (draft-irtf-cfrg-xchacha).
#pragma once

#include "lib/chacha/chacha20.h"
#include "lib/implementation.h"

namespace brwhash::BRWHASH_ISA {

// The key has 32 bytes, and the nonce 24.
inline void xchacha20_pad(u8* pad, const u8* key, const u8* nonce) {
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
  // A whole block, since a Wasm module would carry a second copy of the rounds for a shorter one.
  chacha20_block<sizeof block>(block, subkey, input);
  copy(pad, block, kPadSize);
  wipe(block, sizeof block);
  wipe(subkey, sizeof subkey);
}

}  // namespace brwhash::BRWHASH_ISA
