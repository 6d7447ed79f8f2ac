// Compares an implementation with the portable one, by every way in.
#pragma once

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <vector>

#include "lib/names.h"
#include "lib/tables/tables.h"

using brwhash::Implementation;
using Bytes = std::vector<uint8_t>;
using Words = std::vector<uint64_t>;

inline const Implementation& portable(const char* name) {
  return *brwhash::find_row(brwhash::kPortableTable.hashes, name);
}

// The digests of one message end to end: whole, in three updates, and cut up as a batch.
inline Bytes digests_of(const Implementation& algorithm, const uint8_t* key, const uint8_t* message,
                        size_t length) {
  Bytes digests;
  const auto room = [&](size_t count) {
    digests.resize(digests.size() + count * algorithm.output_length);
    return &digests[digests.size() - count * algorithm.output_length];
  };
  algorithm.hash(key, message, length, room(1));

  // Even lengths take a prepared key.
  Words prepared(algorithm.prepared_size / 8 + 1);
  const bool is_prepared = algorithm.prepare != nullptr && length % 2 == 0;
  if (is_prepared) {
    algorithm.prepare(prepared.data(), key);
    algorithm.hash_prepared(prepared.data(), message, length, room(1));
  }

  Words state(algorithm.max_state_size / 8 + 1);
  if (is_prepared)
    algorithm.start_prepared(state.data(), prepared.data());
  else
    algorithm.start(state.data(), key);
  const size_t cuts[] = {0, length % 67, length % 67 + (length - length % 67) / 3, length};
  for (size_t i = 0; i < 3; i++) {
    algorithm.update(state.data(), message + cuts[i], cuts[i + 1] - cuts[i]);
    if (algorithm.next != nullptr && i == length % 3) algorithm.next(state.data());
  }
  algorithm.finish(state.data(), room(1));

  if (algorithm.batch != nullptr) {
    // From 1 to 37 messages, of one length or of many.
    std::vector<uint32_t> lengths(1 + length % 37);
    size_t left = std::min(length, brwhash::kBatchSize);
    const size_t share = left / lengths.size();
    for (uint32_t& each : lengths)
      left -= each = uint32_t(length % 3 == 0   ? share
                              : length % 3 == 1 ? left / 2
                                                : std::min(left, left * 41 % 211));
    algorithm.batch(key, message, lengths.data(), lengths.size(), room(lengths.size()));
  }
  return digests;
}

inline Bytes noise_of(size_t size) {
  Bytes noise(size);
  uint64_t x = 1;
  for (uint8_t& byte : noise) byte = uint8_t((x = x * 6364136223846793005 + 1) >> 56);
  return noise;
}

// Ends the program if they differ. Lengths go up by `step` while kernels take over from each other,
// and then ever faster. The default passes the longest subtrees that lie side by side.
inline void compare(const brwhash::Table& table, const Implementation& algorithm, size_t step = 1,
                    size_t longest = 300000) {
  const Bytes noise = noise_of(longest + 16);
  // These fill every limb.
  const Bytes ones(noise.size(), 0xff);

  const Implementation& model = portable(algorithm.name);
  for (size_t length = 0; length <= longest; length += length < 1100   ? step
                                                       : length < 8500 ? 61 * step
                                                                       : length / 3) {
    for (const Bytes* bytes : {&noise, &ones}) {
      const uint8_t *key = &(*bytes)[length % 251], *message = &(*bytes)[length % 13];
      if (digests_of(algorithm, key, message, length) != digests_of(model, key, message, length)) {
        std::printf("%s of %s differs on %zu bytes, with %s\n", algorithm.name,
                    table.instruction_set, length, bytes == &ones ? "all bits set" : "noise");
        std::exit(1);
      }
    }
  }
}

// The same for a cipher. The default is beyond two of its buffers.
inline void compare_cipher(const brwhash::Table& table, const brwhash::CipherImplementation& cipher,
                           size_t longest = 20000) {
  const auto& model = *brwhash::find_row(brwhash::kPortableTable.ciphers, cipher.name);
  const Bytes noise = noise_of(longest + 1000);
  for (size_t length = 0; length <= longest; length += length < 2200 ? 1 : 61) {
    const auto result_of = [&](const brwhash::CipherImplementation& each) {
      Bytes result(length + each.tag_length);
      brwhash_progress progress = {};
      const brwhash_piece piece = {&noise[7], length % 700,  &noise[length % 13],
                                   length,    result.data(), length % 2 == 1};
      each.run(&noise[length % 251], &noise[500], progress, piece, &result[length]);
      return result;
    };
    if (result_of(cipher) != result_of(model)) {
      std::printf("%s of %s differs on %zu bytes\n", cipher.name, table.instruction_set, length);
      std::exit(1);
    }
  }
}
