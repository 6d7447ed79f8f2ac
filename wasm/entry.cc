// The exports of one Wasm module: the algorithms of the family named by BRWHASH_FAMILY.
//
// JavaScript puts the arguments in the fixed places below. A function wipes the key that it was
// given, and the one-shot functions wipe the window too. src/engines/wasm-core.ts is the other
// side.

#define BRWHASH_ISA wasm
#include "lib/table.h"

#define EXPORT(name) extern "C" __attribute__((export_name(#name)))

namespace {

using brwhash::Algorithm;
using namespace brwhash::wasm;

constexpr bool in_family(const Algorithm& algorithm) {
  return __builtin_strcmp(algorithm.family, BRWHASH_FAMILY) == 0;
}

constexpr size_t family_size() {
  size_t size = 0;
  for (const Algorithm& algorithm : kAlgorithms) size += in_family(algorithm);
  return size;
}

// Filtering at compile time leaves the other families' code out of the module.
struct Family {
  Algorithm algorithms[family_size()] = {};
  u32 count = 0;
  u32 largest_input = 0;  // A key, raw or prepared.
  u32 largest_state = 1;  // A state, or a prepared key on its way out.
  u32 largest_digest = 0;
  u32 batch_count = 1;
  // Small enough to stay in the first-level cache from the copy to the hashing, if that will do.
  u32 window_size = 16 * 1024;

  constexpr Family() {
    const auto cover = [](u32& largest, u32 size) { largest = larger(largest, size); };
    for (const Algorithm& algorithm : kAlgorithms) {
      if (!in_family(algorithm)) continue;
      algorithms[count++] = algorithm;
      cover(largest_input, algorithm.key_length);
      cover(largest_input, algorithm.prepared_size);
      cover(largest_state, algorithm.prepared_size);
      cover(largest_state, algorithm.max_state_size);
      cover(largest_digest, algorithm.output_length);
      while (window_size < algorithm.bulk_size) window_size *= 2;
      if (algorithm.batch != nullptr) batch_count = brwhash::kBatchCount / 2;
    }
  }
};

constexpr Family kFamily;

alignas(64) u8 window[kFamily.window_size];
alignas(64) u8 key[(kFamily.largest_input + 63) / 64 * 64];
alignas(64) u8 state[kFamily.largest_state];
alignas(64) u8 digest[kFamily.largest_digest * kFamily.batch_count];
alignas(64) u32 lengths[kFamily.batch_count];

const Algorithm& at(u32 id) { return kFamily.algorithms[id]; }

extern "C" u8 __stack_high;

// When JavaScript's stack overflows in here, the engine unwinds without giving back our frames, and
// the next ones would in time run into the data. So each call starts from an empty stack. Its
// export must have no frame of its own, which is why the algorithm is hidden from the inliner.
BRWHASH_INLINE const Algorithm& enter(u32 id) {
  const Algorithm* algorithm = &at(id);
  __asm__ volatile(
      ".globaltype __stack_pointer, i32\n"
      "local.get %1\n"
      "global.set __stack_pointer"
      : "+r"(algorithm)
      : "r"(&__stack_high));
  return *algorithm;
}

// Wipes the key or the window in whole lines of 64 bytes. On a short message, the call of `wipe`
// and its tests for a remainder would cost more than the stores.
BRWHASH_INLINE void wipe_lines(u8* memory, u32 size) {
  for (u8* end = memory + size; memory < end; memory += 64) {
    BRWHASH_UNROLL
    for (size_t i = 0; i < 4; i++) reinterpret_cast<volatile Chunk*>(memory)[i] = Chunk{};
  }
}

}  // namespace

// Null past the last algorithm.
EXPORT(name_address) const char* name_address(u32 id) {
  return id < kFamily.count ? at(id).name : nullptr;
}

EXPORT(prepared_size) u32 prepared_size(u32 id) { return at(id).prepared_size; }
EXPORT(key_address) u8* key_address() { return key; }
EXPORT(state_address) u8* state_address() { return state; }
EXPORT(digest_address) u8* digest_address() { return digest; }
EXPORT(window_address) u8* window_address() { return window; }
EXPORT(window_size) u32 window_size() { return sizeof window; }
EXPORT(lengths_address) u32* lengths_address() { return lengths; }
EXPORT(batch_count) u32 batch_count() { return kFamily.batch_count; }

EXPORT(hash) void hash(u32 id, u32 length) {
  enter(id).hash(key, window, length, digest);
  wipe_lines(key, at(id).key_length);
  wipe_lines(window, length);
}

EXPORT(hash_prepared) void hash_prepared(u32 id, u32 length) {
  enter(id).hash_prepared(key, window, length, digest);
  wipe_lines(key, at(id).prepared_size);
  wipe_lines(window, length);
}

EXPORT(batch) void batch_raw(u32 id, u32 count) {
  enter(id).batch(key, window, lengths, count, digest);
  wipe(key, at(id).key_length);
}

EXPORT(batch_prepared) void batch_with_prepared(u32 id, u32 count) {
  enter(id).batch_prepared(key, window, lengths, count, digest);
  wipe(key, at(id).prepared_size);
}

// Writes the prepared key in the state's place.
EXPORT(prepare) void prepare(u32 id) {
  enter(id).prepare(state, key);
  wipe(key, at(id).key_length);
}

EXPORT(start) void start(u32 id) {
  enter(id).start(state, key);
  wipe(key, at(id).key_length);
}

EXPORT(start_prepared) void start_prepared(u32 id) {
  enter(id).start_prepared(state, key);
  wipe(key, at(id).prepared_size);
}

EXPORT(update) bool update(u32 id, u32 length) { return enter(id).update(state, window, length); }
EXPORT(next) bool next(u32 id) { return enter(id).next(state); }
EXPORT(finish) void finish(u32 id) { enter(id).finish(state, digest); }
EXPORT(finish_bits) void finish_bits(u32 id, u32 spare) {
  enter(id).finish_bits(state, spare, digest);
}
EXPORT(state_size) u32 state_size(u32 id) { return at(id).state_size(state, 0); }
EXPORT(wipe) void wipe_memory(u8* address, u32 size) { wipe(address, size); }
