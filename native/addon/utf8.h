// Two jobs on UTF-8 that Node 20 is slow at. Beyond ASCII, its decoder takes several times as long
// as all the rest of a token, and its search for a lone surrogate half as long as its encoder.
#pragma once

#include <cstring>

#include "addon/message.h"

namespace brwhash {
namespace utf8 {

constexpr size_t kStep = 16;
typedef uint8_t Step __attribute__((vector_size(kStep)));

inline Step load(const uint8_t* bytes) {
  Step loaded;
  std::memcpy(&loaded, bytes, kStep);
  return loaded;
}

inline bool is_zero(Step bytes) {
  uint64_t halves[2];
  std::memcpy(halves, &bytes, kStep);
  return (halves[0] | halves[1]) == 0;
}

// Writes a UTF-16 code unit for each of these bytes that completes one, and returns where they end.
// The three bytes before them are read too. `wrong` marks what table 3-7 of the Unicode Standard
// does not allow. A comparison gives a mask, which is all ones where it holds.
inline char16_t* decode_step(char16_t* out, const uint8_t* bytes, Step& wrong) {
  const Step last = load(bytes), second = load(bytes - 1), third = load(bytes - 2);
  // The two halves of a surrogate pair end at the third and the fourth byte of their character.
  const Step ends_high = Step(third >= 0xf0), ends_low = Step(load(bytes - 3) >= 0xf0);
  const Step ends_one = Step(last < 0x80), ends_two = Step((second & 0xe0) == 0xc0);
  const Step ends_three = Step((third & 0xf0) == 0xe0);

  const Step must_continue = Step(second >= 0xc0) | ends_three | ends_high | ends_low;
  wrong |= must_continue ^ Step((last & 0xc0) == 0x80);
  wrong |= Step(((last & 0xfe) == 0xc0) | (last > 0xf4));
  wrong |= Step(((second == 0xe0) & (last < 0xa0)) | ((second == 0xed) & (last >= 0xa0)));
  wrong |= Step(((second == 0xf0) & (last < 0x90)) | ((second == 0xf4) & (last >= 0x90)));

  // Each unit's two bytes. A high surrogate holds the plane less 1, and then six more bits.
  const Step plane = (((third & 7) << 2) | (second >> 4 & 3)) - 1;
  const Step low = (ends_one & last) |
                   (ends_high & (plane << 6 | (second & 15) << 2 | (last >> 4 & 3))) |
                   (~(ends_one | ends_high) & (second << 6 | (last & 0x3f)));
  const Step middle = second >> 2 & 15;
  const Step high = (ends_two & middle) | (ends_three & (third << 4 | middle)) |
                    (ends_high & (0xd8 | plane >> 2)) | (ends_low & (0xdc | middle));
  const Step counts = (ends_one | ends_two | ends_three | ends_high | ends_low) & 1;

  // Through memory, since taking the bytes from a register one by one is slower.
  struct {
    char16_t units[kStep];
    uint8_t counts[kStep];
  } step;
  for (size_t i = 0; i < kStep; i++) step.units[i] = char16_t(high[i] << 8 | low[i]);
  std::memcpy(step.counts, &counts, kStep);
  __asm__ volatile("" : : "r"(&step) : "memory");
#pragma GCC unroll 16
  for (size_t i = 0; i < kStep; i++) {
    *out = step.units[i];
    out += step.counts[i];
  }
  wipe_roughly(step.units, sizeof step.units);
  return out;
}

}  // namespace utf8

// holdsReplacement(slot, at, length): the slot if these bytes of its window hold U+FFFD, as they do
// in place of a lone surrogate, and else undefined.
inline Napi::Value holds_replacement(Call& call) {
  const Slot* slot = call.slot();
  const size_t at = size_t(call.number(1, "at", Slot::kWindowSize));
  const size_t length = size_t(call.number(2, "length", Slot::kWindowSize - at));
  if (!call.ok()) return {};
  const uint8_t *next = slot->window + at, *const end = next + length;
  while (const void* found = std::memchr(next, 0xef, size_t(end - next))) {
    next = static_cast<const uint8_t*>(found) + 1;
    if (end - next >= 2 && next[0] == 0xbf && next[1] == 0xbd) return call.slot_argument();
  }
  return call.nothing();
}

// decodeWindow(slot): the bytes in the window as a string, or undefined unless they are UTF-8.
// There may be half as many as the window holds, less 32.
inline Napi::Value decode_window(Call& call) {
  using namespace utf8;
  const InWindow text(call, 0);
  if (text.size > Slot::kWindowSize / 2 - 2 * kStep) call.refuse("text", "is too long");
  if (!call.ok()) return {};
  // The steps read these zeros, which show a character that is cut short.
  std::memset(text.data - 3, 0, 3);
  std::memset(text.data + text.size, 0, kStep);

  Step all = {}, wrong = {};
  for (size_t at = 0; at < text.size; at += kStep) all |= load(text.data + at);
  napi_value string = call.nothing();
  if (is_zero(all & 0x80)) {
    napi_create_string_latin1(call.env(), reinterpret_cast<char*>(text.data), text.size, &string);
    return {call.env(), string};
  }

  char16_t* const units = reinterpret_cast<char16_t*>(call.slot()->output);
  char16_t* end = units;
  size_t at = 0;
  for (; at <= text.size; at += kStep) {
    const Step bytes = load(text.data + at);
    if (is_zero((bytes | load(text.data + at - 1)) & 0x80)) {
      for (size_t i = 0; i < kStep; i++) end[i] = bytes[i];
      end += kStep;
    } else {
      end = decode_step(end, text.data + at, wrong);
    }
  }
  // Each zero after the text gave one unit.
  const size_t made = size_t(end - units), zeros = at - text.size;
  if (is_zero(wrong) && made >= zeros)
    napi_create_string_utf16(call.env(), units, made - zeros, &string);
  wipe_roughly(units, 2 * made + 2);
  return {call.env(), string};
}

}  // namespace brwhash
