// What lies between the C API and the algorithms' classes: a table of functions for each
// instruction set. Nothing here computes, so translation units with different compiler flags can
// share it.
#pragma once

#include "include/brwhash.h"

namespace brwhash {

constexpr size_t kStateAlignment = BRWHASH_ALIGNMENT;
constexpr uint64_t kMaxLength = BRWHASH_MAX_LENGTH;
constexpr size_t kBatchCount = BRWHASH_MAX_BATCH_COUNT;
constexpr size_t kBatchSize = BRWHASH_MAX_BATCH_LENGTH;
constexpr size_t kMaxParts = BRWHASH_MAX_PARTS;
// The bytes behind each part of a message that is passed whole.
constexpr size_t kFrameEnd = 8;
// No implementation's key or nonce is longer.
constexpr size_t kMaxKeyLength = 128;
constexpr size_t kMaxNonceLength = 32;
// Of the keys that are refused if they are all zeros.
constexpr size_t kRandomKeyLength = 32;
// Of wegmanCarter's pad, and of the key that makes it.
constexpr size_t kPadSize = 32;
// Of wegmanCarter's nonce, which is XChaCha20's.
constexpr size_t kNonceLength = 24;

// How a universal hash's digests are added: modulo 2^128 or 2^126, or bit by bit.
enum class Addition : uint8_t { kNone, kModulo128, kModulo126, kBinary };

}  // namespace brwhash

// One hash or MAC on one instruction set. Its caller supplies buffers of the stated sizes. Whatever
// bytes a prepared key or state holds, no function reaches outside those buffers. A function is
// null where the algorithm has no use for it.
struct brwhash_implementation {
  const char* name;
  brwhash::Addition addition;
  // Its key, and the start of a prepared one, are kRandomKeyLength bytes that must not all be zero.
  bool refuses_zero_key;
  uint32_t key_length;
  uint32_t output_length;
  uint32_t prepared_size;
  // A state grows with the logarithm of the message's length, from the one size to the other.
  uint32_t min_state_size;
  uint32_t max_state_size;
  // `update` needs pieces this long to reach its full speed. 0 if a few KiB are enough.
  uint32_t bulk_size;

  // Turns a key of any length into one of `key_length` bytes, which the other functions take.
  void (*fit_key)(uint8_t* key, const uint8_t* given, size_t length);

  void (*hash)(const uint8_t* key, const uint8_t* message, size_t length, uint8_t* digest);
  void (*prepare)(void* prepared, const uint8_t* key);
  void (*hash_prepared)(const void* prepared, const uint8_t* message, size_t length,
                        uint8_t* digest);
  // Messages lie end to end, and so do their digests.
  void (*batch)(const uint8_t* key, const uint8_t* messages, const uint32_t* lengths, size_t count,
                uint8_t* digests);
  void (*batch_prepared)(const void* prepared, const uint8_t* messages, const uint32_t* lengths,
                         size_t count, uint8_t* digests);

  void (*start)(void* state, const uint8_t* key);
  void (*start_prepared)(void* state, const void* prepared);
  // Returns false, with the state untouched, if the message would outgrow kMaxLength.
  bool (*update)(void* state, const uint8_t* data, size_t length);
  // Starts another part. Returns false, with the state untouched, if there can be no more.
  bool (*next)(void* state);
  // Wipes the state.
  void (*finish)(void* state, uint8_t* digest);
  // The same, where the last 0 to 7 bits are zeros that only pad the message to whole bytes.
  void (*finish_bits)(void* state, unsigned spare_bits, uint8_t* digest);
  // The size that the state needs to take `more` bytes and finish. Reads min_state_size bytes.
  size_t (*state_size)(const void* state, size_t more);

#if !defined(__wasm__)
  // Where a message's aligned pieces are independent, any thread can reduce one to a summary. That
  // is as secret as a state, and aligned like one.
  uint32_t piece_size;
  uint32_t summary_size;
  // Readies the state for `summarize`. Returns the count of bytes up to the next piece's boundary,
  // or SIZE_MAX if `more` bytes would take the message past kMaxLength.
  size_t (*expect_pieces)(void* state, size_t more);
  // Only reads the state, and does not depend on how far that has got.
  void (*summarize)(const void* state, const uint8_t* piece, void* summary);
  // Does what `update` would with the piece, for a state that is at a boundary and has the
  // capacity for it.
  void (*take_piece)(void* state, const void* summary);
#endif
};

// What makes a MAC of a universal hash. See lib/wegman_carter.h.
struct brwhash_masking {
  bool (*is_zero_key)(const brwhash_implementation& hash, const uint8_t* key);
  void (*make_pad)(uint8_t* pad, const uint8_t* key, const uint8_t* nonce);
  void (*add_pad)(const brwhash_implementation& hash, uint8_t* digest, uint8_t* pad);
};

// One cipher on one instruction set.
struct brwhash_cipher_implementation {
  const char* name;
  uint32_t key_length;
  uint32_t nonce_length;
  uint32_t tag_length;
  uint64_t max_plaintext_length;
  // Encrypts or decrypts one piece of a message. Its output may be the same memory as its input.
  //   - A message may be one piece. Otherwise all the aad comes before any input, only the last
  //     piece of each may be no multiple of 64 bytes, and an empty piece may follow.
  //   - `progress` starts as zeros. This adds the piece's two lengths to it, and may keep 24 bytes
  //     of its own state in `sum`.
  //   - `tag` is null except in the last call, which writes the tag of the aad and the ciphertext,
  //     and wipes `progress`. It verifies nothing.
  void (*run)(const uint8_t* key, const uint8_t* nonce, brwhash_progress& progress,
              const brwhash_piece& piece, uint8_t* tag);
};

namespace brwhash {

using CipherImplementation = brwhash_cipher_implementation;
using Implementation = brwhash_implementation;
using Masking = brwhash_masking;

template <class Row>
struct Rows {
  const Row* first;
  size_t count;

  const Row* begin() const { return first; }
  const Row* end() const { return first + count; }
};

// The library, or a part of it, compiled for one instruction set.
struct Table {
  const char* instruction_set;
  Rows<Implementation> hashes;
  Rows<CipherImplementation> ciphers;
  // Null if it is left to a later table.
  const Masking* masking;
};

// The bytes in a key or a state before the implementation's own. See lib/wegman_carter.h.
static inline size_t pad_size(const brwhash_algorithm& algorithm) {
  return algorithm.masking ? kPadSize : 0;
}

static inline void* inner_state(const brwhash_algorithm& algorithm, const brwhash_state& state) {
  return static_cast<uint8_t*>(state.bytes) + pad_size(algorithm);
}

}  // namespace brwhash
