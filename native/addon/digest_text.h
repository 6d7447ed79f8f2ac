// A digest as a JavaScript string, by arithmetic alone: no byte decides a branch or a table index.
#pragma once

#include <napi.h>

#include <cstring>

#include "slot.h"

namespace brwhash {

// Sixteen digits, or their characters.
typedef uint8_t Digits __attribute__((vector_size(16)));

// `step` in each digit that is `first` or more, and 0 in the others.
inline Digits step_at(Digits digits, uint8_t first, int step) {
  return Digits(digits >= first) & uint8_t(step);
}

// Of eight bytes.
inline Digits hex_of(const uint8_t* bytes) {
  typedef uint8_t Eight __attribute__((vector_size(8)));
  typedef uint16_t Pairs __attribute__((vector_size(16)));
  Eight eight;
  std::memcpy(&eight, bytes, sizeof eight);
  const Pairs wide = __builtin_convertvector(eight, Pairs);
  const Digits digits = Digits((wide >> 4 | wide << 8) & 0x0f0f);
  return digits + '0' + step_at(digits, 10, 'a' - '9' - 1);
}

// Of twelve bytes.
inline Digits base64_of(const uint8_t* bytes, bool is_url) {
  typedef uint32_t Groups __attribute__((vector_size(16)));
  const auto group = [bytes](int at) {
    return uint32_t(bytes[at] << 16 | bytes[at + 1] << 8 | bytes[at + 2]);
  };
  const Groups bits = {group(0), group(3), group(6), group(9)};
  const Digits digits =
      Digits(bits >> 18 | (bits >> 4 & 0x3f00) | (bits << 10 & 0x3f0000) | bits << 24) & 63;
  const int plus = is_url ? '-' : '+', slash = is_url ? '_' : '/';
  return digits + 'A' + step_at(digits, 26, 'a' - 'Z' - 1) + step_at(digits, 52, '0' - 'z' - 1) +
         step_at(digits, 62, plus - '9' - 1) + step_at(digits, 63, slash - plus - 1);
}

// Wipes the digest, which is at the start of the slot's output.
inline Napi::Value take_as_text(Napi::Env env, Slot& slot, size_t size, Encoding encoding) {
  Digits text[BRWHASH_MAX_OUTPUT_LENGTH / 8] = {};
  size_t count = 0, length = 2 * size;
  if (encoding == kHex) {
    for (; 8 * count < size; count++) text[count] = hex_of(slot.output + 8 * count);
  } else {
    std::memset(slot.output + size, 0, 2);
    for (; 12 * count < size; count++) {
      text[count] = base64_of(slot.output + 12 * count, encoding == kBase64url);
    }
    length = (4 * size + 2) / 3;
    while (encoding == kBase64 && length % 4 != 0) reinterpret_cast<char*>(text)[length++] = '=';
  }
  wipe_roughly(slot.output, size);

  napi_value string = nullptr;
  napi_create_string_latin1(env, reinterpret_cast<const char*>(text), length, &string);
  for (size_t i = 0; i < count; i++) *static_cast<volatile Digits*>(&text[i]) = Digits{};
  return {env, string};
}

}  // namespace brwhash
