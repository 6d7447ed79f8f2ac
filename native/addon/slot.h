// The scratch memory of one algorithm: an ArrayBuffer that JavaScript owns, and that is all zeros
// between calls. Node-API finds it in half the time that it takes to find a view.
#pragma once

#include <cstring>

#include "lib/abi.h"

namespace brwhash {

// src/engines/native.ts has the same layout.
struct Slot {
  // The longest string, in UTF-16 units.
  static constexpr size_t kMaxUnits = 65536;

  uint8_t digest[kMaxOutputLength];
  uint8_t key[128];
  // The key of a pad on the way in, and the pad on the way out.
  uint8_t pad[64];
  // A message that JavaScript copied, or a string's UTF-8, which may run on over its own units.
  uint8_t window[kMaxUnits + 64];
  char16_t units[kMaxUnits + 32];
};

static_assert(sizeof(Slot) == 3 * Slot::kMaxUnits + 384);

// Zeros `size` bytes of a slot, and up to 31 after them. For a few, this beats both a call to
// memset and the string instruction that GCC puts in the place of one.
inline void wipe_roughly(void* memory, size_t size) {
  typedef uint8_t Chunk __attribute__((vector_size(16), aligned(1), may_alias));
  if (size > 256) {
    std::memset(memory, 0, size);
    return;
  }
  volatile Chunk* chunks = static_cast<Chunk*>(memory);
  for (size_t i = 0; i < (size + 31) / 32; i++) {
    chunks[2 * i] = Chunk{};
    chunks[2 * i + 1] = Chunk{};
  }
}

}  // namespace brwhash
