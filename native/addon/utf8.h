// UTF-16 as UTF-8. Runtimes have this conversion too, but V8's is several times slower beyond
// ASCII, and Node-API does not tell whether it met a lone surrogate.
//
// The one branch on the text is whether all of it is ASCII, which its count of bytes tells anyway.
#pragma once

#include <cstdint>
#include <cstring>

namespace brwhash::utf8 {

typedef uint16_t Units __attribute__((vector_size(16)));

// The zeros that must follow the units. As many bytes after the result may be written too.
constexpr size_t kPadding = 16;

inline Units load(const char16_t* units) {
  Units loaded;
  std::memcpy(&loaded, units, sizeof loaded);
  return loaded;
}

inline bool is_zero(Units units) {
  uint64_t halves[2];
  std::memcpy(halves, &units, sizeof units);
  return (halves[0] | halves[1]) == 0;
}

// Writes the low byte of each unit. False unless all are ASCII.
inline bool narrow(uint8_t* out, const char16_t* units, size_t count) {
  Units all = {};
#pragma GCC unroll 4
  for (size_t i = 0; i < count; i += 16) {
    // The compiler makes two or three vector instructions of the inner loop.
    uint8_t bytes[16];
    for (size_t j = 0; j < 16; j++) bytes[j] = uint8_t(units[i + j]);
    all |= load(units + i) | load(units + i + 8);
    std::memcpy(out + i, bytes, sizeof bytes);
  }
  return is_zero(all & 0xff80);
}

// All ones in each unit whose bits from `shift` up are those of `value`.
inline Units begins_as(Units units, uint16_t value, int shift) {
  const uint16_t start = uint16_t(value >> shift);
  return Units(units >> shift == start);
}

inline Units choose(Units mask, Units chosen, Units other) {
  return (chosen & mask) | (other & ~mask);
}

// Writes eight units, of which each surrogate of a pair gives two of its four bytes. Returns the
// end, and marks in `lone` any surrogate without a partner.
inline uint8_t* widen(uint8_t* out, const char16_t* units, Units& lone) {
  const Units before = load(units - 1), after = load(units + 1);
  Units unit = load(units);
  const Units high = begins_as(unit, 0xd800, 10) & begins_as(after, 0xdc00, 10);
  const Units low = begins_as(unit, 0xdc00, 10) & begins_as(before, 0xd800, 10);
  const Units unpaired = begins_as(unit, 0xd800, 11) & ~(high | low);
  lone |= unpaired;
  unit = choose(unpaired, Units{} + 0xfffd, unit);
  const Units in_one = begins_as(unit, 0, 7), in_two = begins_as(unit, 0, 11);

  // Bits 10 to 20 of a pair's code point.
  const Units upper = (unit & 0x3ff) + 0x40;
  const Units last = 0x80 | (unit & 0x3f);
  Units first_two = 0x80e0 | unit >> 12 | (unit << 2 & 0x3f00);
  first_two = choose(high, 0x80f0 | upper >> 8 | (upper << 6 & 0x3f00), first_two);
  first_two = choose(low, 0x80 | (before & 3) << 4 | (unit >> 6 & 0xf) | last << 8, first_two);
  first_two = choose(in_two, 0xc0 | unit >> 6 | last << 8, first_two);
  first_two = choose(in_one, unit, first_two);
  // A mask counts as −1.
  const Units lengths = 3 + in_one + (in_two | high | low);

#pragma GCC unroll 8
  for (int i = 0; i < 8; i++) {
    const uint16_t pair = first_two[i];
    std::memcpy(out, &pair, 2);
    out[2] = uint8_t(last[i]);
    out += lengths[i];
  }
  return out;
}

struct Encoded {
  size_t size;          // At most 3 bytes a unit.
  bool is_well_formed;  // If not, each lone surrogate has become U+FFFD.
};

// A zero must come before the units. They may overlap the result's buffer, if they start
// count + kPadding bytes or more after `out`.
inline Encoded encode(uint8_t* out, const char16_t* units, size_t count) {
  if (narrow(out, units, count)) return {count, true};
  Units lone = {};
  uint8_t* end = out;
  size_t done = 0;
  for (; done < count; done += 8) end = widen(end, units + done, lone);
  // Each zero of the padding gave one byte.
  return {size_t(end - out) - (done - count), is_zero(lone)};
}

}  // namespace brwhash::utf8
