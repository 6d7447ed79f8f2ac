// XChaCha20 (draft-irtf-cfrg-xchacha): ChaCha20 under a key that is derived from a long nonce.
#pragma once

#include "lib/chacha/chacha20.h"
#include "lib/implementation.h"

namespace brwhash::BRWHASH_ISA {

// Gives ChaCha20's key of 32 bytes, and its counter and nonce of 16. The nonce here has 24.
BRWHASH_INLINE void xchacha20_start(u8* subkey, u8* input, const u8* key, const u8* nonce) {
  u8 block[64];
  chacha20_block<sizeof block>(block, key, nonce);
  // HChaCha20 is words 0 to 3 and 12 to 15 of the block, before the initial state is added.
  for (size_t i = 0; i < 16; i += 4) {
    store(subkey + i, load<u32>(block + i) - load<u32>(kChaChaConstant + i));
    store(subkey + 16 + i, load<u32>(block + 48 + i) - load<u32>(nonce + i));
  }
  store(input, Chunk{0, load<u64>(nonce + 16)});
  wipe(block, sizeof block);
}

// The pad of a Wegman–Carter MAC: the start of the key stream.
inline void xchacha20_pad(u8* pad, const u8* key, const u8* nonce) {
  u8 subkey[32], input[16], block[64];
  xchacha20_start(subkey, input, key, nonce);
  // A whole block, since a Wasm module would carry a second copy of the rounds for a shorter one.
  chacha20_block<sizeof block>(block, subkey, input);
  copy(pad, block, kPadSize);
  wipe(block, sizeof block);
  wipe(subkey, sizeof subkey);
  wipe(input, sizeof input);
}

}  // namespace brwhash::BRWHASH_ISA
