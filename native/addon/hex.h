// A digest as a JavaScript string, by arithmetic alone: no byte decides a branch or a table index.
#pragma once

#include <napi.h>

#include <cstring>

#include "core/abi.h"

namespace brwhash {

// Wipes the digest.
inline Napi::Value take_as_hex(Napi::Env env, uint8_t* digest, size_t size) {
  constexpr uint64_t kOnes = 0x0101010101010101;
  uint64_t text[kMaxOutputLength / 4];
  for (size_t i = 0; i < size / 4; i++) {
    uint32_t word;
    std::memcpy(&word, digest + 4 * i, 4);
    // Spreads the four bytes over eight, one digit to each.
    uint64_t x = (word | uint64_t{word} << 16) & 0x0000ffff0000ffff;
    x = (x | x << 8) & 0x00ff00ff00ff00ff;
    x = (x >> 4 | x << 8) & 15 * kOnes;
    text[i] = x + '0' * kOnes + ((x + 6 * kOnes) >> 4 & kOnes) * ('a' - '0' - 10);
  }
  std::memset(digest, 0, size);

  napi_value string = nullptr;
  napi_create_string_latin1(env, reinterpret_cast<const char*>(text), 2 * size, &string);
  for (size_t i = 0; i < size / 4; i++) *static_cast<volatile uint64_t*>(&text[i]) = 0;
  return {env, string};
}

}  // namespace brwhash
