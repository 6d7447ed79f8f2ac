// The flat interface between the core and its two hosts, the addon and the Wasm entry points.
// It holds no code, so translation units for different instruction sets can share it.
#pragma once

#include <stddef.h>
#include <stdint.h>

namespace brwhash {

// Prepared keys and states are plain bytes without pointers, aligned to this many bytes.
constexpr size_t kStateAlignment = 8;

// The longest message, in bytes: the largest count that a JavaScript number holds exactly.
constexpr uint64_t kMaxLength = (uint64_t{1} << 53) - 1;

// A digest is a multiple of 8 bytes, up to this many.
constexpr size_t kMaxOutputLength = 64;

// The most messages in one batch, and the most bytes in all of them.
constexpr size_t kBatchCount = 1024;
constexpr size_t kBatchSize = 64 * 1024;

// The most parts in a vector, and the bytes in front of each when it is passed whole.
constexpr size_t kMaxParts = 255;
constexpr size_t kFrameHeader = 4;

// One algorithm on one instruction set. The host supplies buffers of the stated sizes. Whatever
// bytes a prepared key or state holds, no function reaches outside those buffers. A digest must not
// overlap its state.
//
// Every function but `hash` is null where the algorithm has no use for it.
struct Algorithm {
  const char* name;
  const char* family;  // The Wasm module that carries it.
  uint32_t key_length;
  uint32_t output_length;
  uint32_t prepared_size;
  // A state grows with the logarithm of the message's length, from the one size to the other.
  uint32_t min_state_size;
  uint32_t max_state_size;
  // `update` needs pieces this long to reach its full speed. 0 if a few KiB will do.
  uint32_t bulk_size;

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
  // Starts another part of a vector. Returns false, with the state untouched, at kMaxParts.
  //
  // Where this exists, a message for `hash` and `batch` is a run of frames: each part's length in
  // 32 bits, and then its bytes. Other input gives a meaningless digest, but is read within bounds.
  bool (*next)(void* state);
  // Wipes the state.
  void (*finish)(void* state, uint8_t* digest);
  // The same, where the message's last 0 to 7 bits are zeros that are no part of it.
  void (*finish_bits)(void* state, unsigned spare_bits, uint8_t* digest);
  // The size that the state needs to take `more` bytes and finish. Reads min_state_size bytes.
  size_t (*state_size)(const void* state, size_t more);

#if !defined(__wasm__)
  // Where a message's aligned pieces are independent, any thread can reduce one to a summary. That
  // is as secret as a state, and aligned like one.
  uint32_t piece_size;
  uint32_t summary_size;
  // Readies the state for `summarize`. Returns how many bytes it lacks to stand between two pieces,
  // or SIZE_MAX if `more` bytes would take the message past kMaxLength.
  size_t (*expect_pieces)(void* state, size_t more);
  // Only reads the state, and does not depend on how far that has got.
  void (*summarize)(const void* state, const uint8_t* piece, void* summary);
  // Does what `update` would with the piece, for a state that stands between two and has room
  // for it.
  void (*take_piece)(void* state, const void* summary);
#endif
};

// Algorithms compiled for one instruction set.
struct Table {
  const char* instruction_set;
  const Algorithm* algorithms;
  size_t count;
};

}  // namespace brwhash
