// The slot: the memory through which JavaScript passes arguments to the addon or to a Wasm module,
// and gets the output back. It is all zeros between calls. A call wipes the request, key and
// message, and JavaScript wipes the output. Only a stack overflow between the two can leave bytes
// behind, so no call may rely on those zeros. src/backends/slot/slot.ts has the same layout.
#pragma once

#include "include/brwhash.h"

namespace brwhash {

// How the addon returns a digest.
enum Encoding : uint32_t { kBytes, kHex, kBase64, kBase64url };

// The numeric arguments of a call. Passing each through Node-API would take 7 ns.
struct Request {
  uint32_t key_length;
  uint32_t is_prepared;
  uint32_t message_length;  // In the window.
  Encoding encoding;
  // For a cipher. Its aad follows the message.
  uint32_t aad_length;
  uint32_t decrypts;
  uint32_t carries_nonce;  // In front of the ciphertext, as `seal` puts it.
  uint32_t unused;
};

struct Slot {
  static constexpr size_t kWindowSize = BRWHASH_MAX_BATCH_LENGTH;

  // A digest, those of a batch, or a cipher's result.
  uint8_t output[BRWHASH_MAX_BATCH_COUNT * BRWHASH_MAX_OUTPUT_LENGTH];
  // Of a batch's messages.
  uint32_t lengths[BRWHASH_MAX_BATCH_COUNT];
  Request request;
  uint8_t nonce[32];
  uint8_t key[BRWHASH_MAX_PREPARED_SIZE];
  // A message, or those of a batch end to end.
  uint8_t window[kWindowSize];
  // What `wipe_roughly` may overrun.
  uint8_t slack[32];
};

struct Bytes {
  uint8_t* data;
  size_t size;
};

// A cipher's call, as the slot's request describes it.
struct Crypt {
  // The request is read once, since another thread may share the slot.
  Crypt(const brwhash_cipher& given, volatile Slot& slot)
      : cipher(given),
        nonce(slot.nonce),
        decrypts(slot.request.decrypts != 0),
        front(slot.request.carries_nonce != 0 ? given.nonce_length : 0) {}

  // How much longer the ciphertext is than the plaintext.
  size_t overhead() const { return front + cipher.tag_length; }

  brwhash_status run(const brwhash_key& key, Bytes aad, Bytes input, uint8_t* output) const {
    const uint8_t* own = const_cast<const uint8_t*>(nonce);
    if (!decrypts) {
      for (size_t i = 0; i < front; i++) output[i] = nonce[i];
      return brwhash_encrypt(&cipher, &key, own, aad.data, aad.size, input.data, input.size,
                             output + front);
    }
    if (input.size < front) return BRWHASH_NOT_AUTHENTIC;
    // The cipher may read its nonce twice, and another thread may change the input.
    for (size_t i = 0; i < front; i++) nonce[i] = input.data[i];
    return brwhash_decrypt(&cipher, &key, own, aad.data, aad.size, input.data + front,
                           input.size - front, output);
  }

  const brwhash_cipher& cipher;
  volatile uint8_t* const nonce;
  const bool decrypts;
  const size_t front;
};

// Whether JavaScript's error for this status has the code ERR_BRWHASH_KEY.
inline bool is_key_error(brwhash_status status) {
  return status == BRWHASH_ZERO_KEY || status == BRWHASH_BAD_KEY_LENGTH;
}

// Zeros `size` bytes of a slot, and up to 31 after them. For a few, this beats both a call to
// memset and the string instruction that GCC puts in the place of one.
inline void wipe_roughly(void* memory, size_t size) {
  typedef uint64_t Chunk __attribute__((vector_size(16), aligned(1), may_alias));
#if !defined(__wasm__)
  if (size > 256) {
    __builtin_memset(memory, 0, size);
    return;
  }
#endif
  volatile Chunk* chunks = static_cast<Chunk*>(memory);
  for (volatile Chunk* end = chunks + (size + 15) / 16; chunks < end; chunks += 2) {
    chunks[0] = Chunk{};
    chunks[1] = Chunk{};
  }
}

}  // namespace brwhash
