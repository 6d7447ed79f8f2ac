// Calls every function of an algorithm, with each argument in memory of just the size that
// lib/implementation.h asks for. The check supplies that memory:
//
//   uint8_t* place(Argument, size_t size)    The same argument may get the same memory again.
//   void inspect(const uint8_t* digest, size_t size)
#pragma once

#include <algorithm>
#include <cstring>
#include <vector>

#include "lib/implementation.h"

enum Argument {
  kKey,
  kMessage,
  kLengths,
  kPrepared,
  kState,
  kSummary,
  kDigest,
  kNonce,
  kAad,
  kOutput,
  kArguments
};

// No argument is longer.
constexpr size_t kLongestArgument = 512 * 1024;

template <class Memory>
class Ways {
 public:
  Ways(const brwhash::Implementation& algorithm, Memory& memory) : a_(algorithm), memory_(memory) {}

  void run(size_t length) {
    if (a_.fit_key) {
      a_.fit_key(memory_.place(kKey, a_.key_length), memory_.place(kMessage, length), length);
    }
    const uint8_t* key = memory_.place(kKey, a_.key_length);
    void* prepared = a_.prepare ? memory_.place(kPrepared, a_.prepared_size) : nullptr;
    if (prepared) a_.prepare(prepared, key);

    with_digests(1, [&](uint8_t* out) { a_.hash(key, whole(length), length, out); });
    if (prepared) {
      with_digests(1,
                   [&](uint8_t* out) { a_.hash_prepared(prepared, whole(length), length, out); });
      if (length <= brwhash::kBatchSize) batches(key, prepared, length);
    }
    in_pieces(key, length % 2 == 0 ? prepared : nullptr, length);
  }

  // What threads do with a long message.
  void run_pieces() {
#if !defined(__wasm__)
    if (a_.summarize == nullptr) return;
    begin(memory_.place(kKey, a_.key_length), nullptr);
    make_room(2 * a_.piece_size);
    a_.expect_pieces(state_, 2 * a_.piece_size);
    uint8_t* summary = memory_.place(kSummary, a_.summary_size);
    a_.summarize(state_, memory_.place(kMessage, a_.piece_size), summary);
    for (int i = 0; i < 2; i++) a_.take_piece(state_, summary);
    with_digests(1, [&](uint8_t* out) { a_.finish(state_, out); });
#endif
  }

 private:
  template <class Call>
  void with_digests(size_t count, Call call) {
    uint8_t* digests = memory_.place(kDigest, count * a_.output_length);
    call(digests);
    memory_.inspect(digests, count * a_.output_length);
  }

  // A frame's length is no secret. Some claim more bytes than there are.
  static void frame(uint8_t* at, size_t size) {
    for (size_t parts = 0; size >= 8; parts++) {
      const uint64_t length = parts < size % 3 ? (size - 8) / 3 : size - size % 9;
      std::memcpy(at + size - 8, &length, 8);
      size -= std::min<size_t>(size, 8 + length);
    }
  }

  const uint8_t* whole(size_t length) {
    uint8_t* message = memory_.place(kMessage, length);
    if (a_.next) frame(message, length);
    return message;
  }

  // The lanes of a batch take messages of one length, or of several.
  void batches(const uint8_t* key, const void* prepared, size_t length) {
    for (const size_t count : {size_t{4}, 1 + length % 19}) {
      auto* lengths = reinterpret_cast<uint32_t*>(memory_.place(kLengths, 4 * count));
      uint8_t* messages = memory_.place(kMessage, length);
      for (size_t i = 0, left = length; i < count; left -= lengths[i++]) {
        lengths[i] = uint32_t(i == count - 1 ? left : count == 4 ? length / 4 : left / 3);
        if (a_.next) frame(messages + (length - left), lengths[i]);
      }
      with_digests(count, [&](uint8_t* out) {
        if (count == 4) return a_.batch(key, messages, lengths, count, out);
        a_.batch_prepared(prepared, messages, lengths, count, out);
      });
    }
  }

  void begin(const uint8_t* key, const void* prepared) {
    state_ = memory_.place(kState, size_ = a_.min_state_size);
    if (prepared) return a_.start_prepared(state_, prepared);
    a_.start(state_, key);
  }

  void make_room(size_t more) {
    const std::vector<uint8_t> saved(state_, state_ + size_);
    state_ = memory_.place(kState, size_ = a_.state_size(state_, more));
    std::memcpy(state_, saved.data(), saved.size());
  }

  void in_pieces(const uint8_t* key, const void* prepared, size_t length) {
    begin(key, prepared);
    for (int i = 0; i < 2; i++) {
      make_room(length);
      a_.update(state_, memory_.place(kMessage, length), length);
      if (a_.next && length % 3 == 0) a_.next(state_);
    }
    with_digests(1, [&](uint8_t* out) {
      if (a_.finish_bits == nullptr || length % 3 == 0) return a_.finish(state_, out);
      a_.finish_bits(state_, unsigned(length % 8), out);
    });
  }

  const brwhash::Implementation& a_;
  Memory& memory_;
  uint8_t* state_ = nullptr;
  size_t size_ = 0;
};

// The same for a cipher: both ways, in place and not, whole and after a first piece.
template <class Memory>
void run_cipher(const brwhash::CipherImplementation& cipher, Memory& memory, size_t length) {
  for (unsigned way = 0; way < 4; way++) {
    const size_t aad_length = way == 0 ? length : length % 37;
    const uint8_t *key = memory.place(kKey, cipher.key_length),
                  *nonce = memory.place(kNonce, cipher.nonce_length);
    uint8_t *input = memory.place(kMessage, length),
            *tag = memory.place(kDigest, cipher.tag_length);
    uint8_t* output = way < 2 ? memory.place(kOutput, length) : input;
    const size_t first = way == 3 ? length / 128 * 64 : 0;
    const bool decrypts = way % 2 == 1;
    brwhash_piece piece = {
        memory.place(kAad, aad_length), aad_length, input, length, output, decrypts};
    brwhash_progress progress = {};
    if (first > 0) {
      piece.length = first;
      cipher.run(key, nonce, progress, piece, nullptr);
      piece = {nullptr, 0, input + first, length - first, output + first, decrypts};
    }
    cipher.run(key, nonce, progress, piece, tag);
    memory.inspect(tag, cipher.tag_length);
  }
}

// Lengths to 2,200 bytes, `step` apart from `seed` on, and then enough for the longest kernels.
inline std::vector<size_t> lengths_by(size_t step, size_t seed) {
  std::vector<size_t> lengths;
  if (seed % step != 0) lengths.push_back(0);
  for (size_t length = seed % step; length <= 2200; length += step) lengths.push_back(length);
  for (size_t length = 2976; length <= 140000;
       length += std::max<size_t>(992 * 3, length * (step > 1))) {
    lengths.push_back(length);
  }
  return lengths;
}
