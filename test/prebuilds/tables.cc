// Compares each table that this CPU can run with the portable one, by every way in. It needs no
// Node, so it is quick enough for an emulator.

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <vector>

#include "addon/cpu.h"
#include "backends/tables.h"

namespace {

using brwhash::Algorithm;
using Bytes = std::vector<uint8_t>;
using Words = std::vector<uint64_t>;

// Deep enough for six levels of the stack with 16 streams.
constexpr size_t kLongest = 70000;

const Algorithm& portable(const char* name) {
  const Algorithm* each = brwhash::kPortableTable.algorithms;
  while (std::strcmp(each->name, name) != 0) each++;
  return *each;
}

// The digests of one message end to end: whole, in three updates, and cut up as a batch.
Bytes digests_of(const Algorithm& algorithm, const uint8_t* key, const uint8_t* message,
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

  if (algorithm.start != nullptr) {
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
  }

  if (algorithm.batch != nullptr) {
    // From 1 to 11 messages, of one length or of many.
    std::vector<uint32_t> lengths(1 + length % 11);
    size_t left = std::min(length, brwhash::kBatchSize);
    const size_t share = left / lengths.size();
    for (uint32_t& each : lengths) left -= each = uint32_t(length % 3 == 0 ? share : left / 2);
    algorithm.batch(key, message, lengths.data(), lengths.size(), room(lengths.size()));
  }
  return digests;
}

// Every length while kernels take over from each other, and then ever larger steps.
size_t after(size_t length) { return length + (length < 1100 ? 1 : length / 7); }

void compare(const char* table, const Algorithm& algorithm, const char* kind, const Bytes& keys,
             const Bytes& messages) {
  const Algorithm& model = portable(algorithm.name);
  for (size_t length = 0; length <= kLongest; length = after(length)) {
    const uint8_t *key = &keys[length % 251], *message = &messages[length % 13];
    if (digests_of(algorithm, key, message, length) != digests_of(model, key, message, length)) {
      std::printf("%s of %s differs on %zu bytes, with %s\n", algorithm.name, table, length, kind);
      std::exit(1);
    }
  }
}

}  // namespace

int main() {
  Bytes noise(kLongest + 16);
  uint64_t x = 1;
  for (uint8_t& byte : noise) byte = uint8_t((x = x * 6364136223846793005 + 1) >> 56);
  // These fill every limb.
  const Bytes ones(noise.size(), 0xff);

  int compared = 0;
  for (const brwhash::Table* table : brwhash::tables_for(brwhash::cpu_features())) {
    if (table == &brwhash::kPortableTable) continue;
    for (size_t i = 0; i < table->count; i++, compared++) {
      compare(table->instruction_set, table->algorithms[i], "noise", noise, noise);
      compare(table->instruction_set, table->algorithms[i], "all bits set", ones, ones);
    }
    std::printf("%s, ", table->instruction_set);
  }
  std::printf("%d kernels agree with the portable ones\n", compared);
  return compared > 0 ? 0 : 1;
}
