// The exports of a module of hashes: the C API, on arguments that JavaScript has put in the slot.
// Most return a brwhash_status. src/backends/wasm/hash.ts is the other side.
#include "exports.h"

namespace {

using Algorithm = const brwhash_algorithm*;

alignas(64) uint8_t state_bytes[BRWHASH_MAX_STATE_SIZE];
constexpr brwhash_state state = {state_bytes, sizeof state_bytes};

// Enough for each algorithm of the largest family, and for its wegmanCarter.
brwhash_algorithm algorithms[64];
size_t algorithm_count;

}  // namespace

EXPORT(state) void* state_address() { return state_bytes; }

// The name is in the window. Null if it is not in this module.
EXPORT(find) Algorithm find() {
  enter();
  if (algorithm_count == sizeof algorithms / sizeof *algorithms) return nullptr;
  const char* name = reinterpret_cast<const char*>(slot.window);
  brwhash_algorithm* const found = &algorithms[algorithm_count];
  if (brwhash_find(found, name)) return nullptr;
  // JavaScript may look up a name again, which must not use up another element.
  Algorithm same = algorithms;
  while (same->implementation != found->implementation || same->masking != found->masking) same++;
  algorithm_count += same == found;
  return same;
}

EXPORT(preparedSize) size_t prepared_size(Algorithm algorithm) { return algorithm->prepared_size; }
EXPORT(bulkSize) size_t bulk_size(Algorithm algorithm) { return algorithm->bulk_size; }

EXPORT(hash) brwhash_status hash(Algorithm algorithm) {
  enter_with_key();
  const size_t length = slot.request.message_length;
  return leave_with_key(
      brwhash_hash_framed(algorithm, &key, slot.nonce, slot.window, length, slot.output), length);
}

EXPORT(batch) brwhash_status batch(Algorithm algorithm, size_t count) {
  enter_with_key();
  const brwhash_status status =
      brwhash_batch(algorithm, &key, slot.window, slot.lengths, count, slot.output);
  wipe(slot.lengths, 4 * count);
  return leave_with_key(status, slot.request.message_length);
}

// Writes the prepared key to `state_bytes`.
EXPORT(prepare) brwhash_status prepare(Algorithm algorithm) {
  enter_with_key();
  return leave_with_key(brwhash_prepare(algorithm, &key, state_bytes), 0);
}

EXPORT(start) brwhash_status start(Algorithm algorithm) {
  enter_with_key();
  return leave_with_key(brwhash_start(algorithm, &key, slot.nonce, &state), 0);
}

EXPORT(stateSize) size_t state_size(Algorithm algorithm) {
  return brwhash_state_size(algorithm, &state, 0);
}

// It leaves the window as it is, for the next piece to overwrite.
EXPORT(update) brwhash_status update(Algorithm algorithm, size_t length) {
  enter();
  return brwhash_update(algorithm, &state, slot.window, length);
}

EXPORT(next) brwhash_status next(Algorithm algorithm) {
  enter();
  return brwhash_next(algorithm, &state);
}

EXPORT(finish) brwhash_status finish(Algorithm algorithm, unsigned spare_bits) {
  enter();
  return brwhash_finish(algorithm, &state, spare_bits, slot.output);
}
