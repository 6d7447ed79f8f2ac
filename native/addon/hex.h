// A digest as a JavaScript string, by arithmetic alone: no byte decides a branch or a table index.
#pragma once

#include <napi.h>

#include <cstring>

#include "include/brwhash.h"

namespace brwhash {

// Wipes the digest.
inline Napi::Value take_as_hex(Napi::Env env, uint8_t* digest, size_t size) {
  typedef uint8_t Eight __attribute__((vector_size(8)));
  typedef uint16_t Pairs __attribute__((vector_size(16)));
  Pairs text[BRWHASH_MAX_OUTPUT_LENGTH / 8];
  for (size_t i = 0; i < size / 8; i++) {
    Eight bytes;
    std::memcpy(&bytes, digest + 8 * i, 8);
    std::memset(digest + 8 * i, 0, 8);
    const Pairs wide = __builtin_convertvector(bytes, Pairs);
    const Pairs digits = (wide >> 4 | wide << 8) & 0x0f0f;
    text[i] = digits + 0x3030 + ((digits + 0x0606) >> 4 & 0x0101) * ('a' - '0' - 10);
  }

  napi_value string = nullptr;
  napi_create_string_latin1(env, reinterpret_cast<const char*>(text), 2 * size, &string);
  for (size_t i = 0; i < size / 8; i++) *static_cast<volatile Pairs*>(&text[i]) = Pairs{};
  return {env, string};
}

}  // namespace brwhash
