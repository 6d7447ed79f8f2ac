// The ChaCha20 key stream (RFC 8439, section 2.4), many blocks at a time.
//
// A vector is made of strips of 16 bytes. Long runs put a block in each lane, where the rounds need
// no shuffle. What is left puts a block's row in each strip, and so computes few blocks in vain.
#pragma once

#include "lib/chacha/lanes.h"

namespace brwhash::BRWHASH_ISA {

// The sixteen words of a block before its rounds.
struct ChaChaState {
  static constexpr size_t kCounter = 12;
  u32 word[16];
};

#if defined(__SSE2__) || defined(__ARM_NEON) || defined(__wasm_simd128__)

constexpr size_t kChaChaStrips = kChaChaLanes / 4;
// The stream is made in steps of at most this many bytes.
constexpr size_t kChaChaStep = 64 * BRWHASH_CHACHA_GROUPS * kChaChaLanes;

// Strip s becomes a row of block s. It is copied as bytes: given four words, GCC moves each alone.
BRWHASH_INLINE void store_strips(u8* out, ChaChaWords x) {
  BRWHASH_UNROLL
  for (size_t s = 0; s < kChaChaStrips; s++) {
    store(out + 64 * s, load<ChaChaRow>(reinterpret_cast<const u8*>(&x) + 16 * s));
  }
}

// Lane i holds number(i).
template <class Number>
BRWHASH_INLINE ChaChaWords each_lane(Number number) {
  ChaChaWords x = {};
  BRWHASH_UNROLL
  for (size_t i = 0; i < kChaChaLanes; i++) x[i] = u32(number(i));
  return x;
}

// Starts x[i][j] as initial(i, j), and runs the rounds.
template <size_t kStates, size_t kLength, class Initial>
BRWHASH_INLINE void rounds_from(ChaChaWords (&x)[kStates][kLength], const Initial& initial) {
  BRWHASH_UNROLL
  for (size_t i = 0; i < kStates; i++) {
    BRWHASH_UNROLL
    for (size_t j = 0; j < kLength; j++) x[i][j] = initial(i, j);
  }
  chacha20_rounds(x);
  // Has the caller read the initial state again. The compiler would keep a copy, and spill for it.
  __asm__ volatile("" : : : "memory");
}

// Writes kChaChaStep bytes. Groups of vectors are independent, so one hides another's latency.
inline BRWHASH_NOINLINE void stream_by_lanes(u8* out, const ChaChaState& state) {
  constexpr size_t kGroups = BRWHASH_CHACHA_GROUPS;
  // In this order, transposing leaves consecutive blocks in the strips of a vector.
  const ChaChaWords numbers = each_lane([](size_t i) { return i % 4 * kChaChaStrips + i / 4; });
  const auto initial = [&](size_t group, size_t i) __attribute__((always_inline)) {
    return (i == state.kCounter ? numbers + u32(group * kChaChaLanes) : ChaChaWords{}) +
           state.word[i];
  };

  ChaChaWords x[kGroups][16];
  rounds_from(x, initial);

  BRWHASH_UNROLL
  for (size_t row = 0; row < 4 * kGroups; row++) {
    ChaChaWords* words = x[row / 4] + row % 4 * 4;
    BRWHASH_UNROLL
    for (size_t i = 0; i < 4; i++) words[i] += initial(row / 4, row % 4 * 4 + i);
    transpose_strips(words);
    BRWHASH_UNROLL
    for (size_t i = 0; i < 4; i++) {
      store_strips(out + 64 * kChaChaStrips * (row / 4 * 4 + i) + row % 4 * 16, words[i]);
    }
  }
}

// Writes `sets`·kChaChaStrips blocks, for 1 to kSets sets of four rows.
template <size_t kSets>
BRWHASH_NOINLINE void stream_by_rows(u8* out, const ChaChaState& state, size_t sets) {
  if constexpr (kSets > 1) {
    if (sets < kSets) return stream_by_rows<kSets - 1>(out, state, sets);
  }
  const auto initial = [&](size_t set, size_t row) __attribute__((always_inline)) {
    const auto number = [&](size_t i) { return i % 4 == 0 ? set * kChaChaStrips + i / 4 : 0; };
    return in_each_strip(state.word + 4 * row) + (row == 3 ? each_lane(number) : ChaChaWords{});
  };

  ChaChaWords x[kSets][4];
  rounds_from(x, initial);

  BRWHASH_UNROLL
  for (size_t set = 0; set < kSets; set++) {
    BRWHASH_UNROLL
    for (size_t row = 0; row < 4; row++) {
      store_strips(out + 64 * kChaChaStrips * set + 16 * row, x[set][row] + initial(set, row));
    }
  }
}

// Writes the stream from block `counter` on: at least `size` bytes, and no more than that rounded
// up to kChaChaStep. Returns their count.
inline size_t chacha20_stream(u8* out, ChaChaState& state, u32 counter, size_t size) {
  constexpr size_t kSetSize = 64 * kChaChaStrips;
  size_t done = 0;
  for (; done + BRWHASH_CHACHA_SETS * kSetSize < size; done += kChaChaStep) {
    state.word[state.kCounter] = counter + u32(done / 64);
    stream_by_lanes(out + done, state);
  }
  if (done >= size) return done;
  const size_t sets = (size - done + kSetSize - 1) / kSetSize;
  state.word[state.kCounter] = counter + u32(done / 64);
  stream_by_rows<BRWHASH_CHACHA_SETS>(out + done, state, sets);
  return done + sets * kSetSize;
}

#else

constexpr size_t kChaChaStep = 64;

inline size_t chacha20_stream(u8* out, ChaChaState& state, u32 counter, size_t size) {
  const u8* bytes = reinterpret_cast<const u8*>(state.word);
  size_t done = 0;
  for (; done < size; done += 64) {
    state.word[state.kCounter] = counter++;
    chacha20_block<64>(out + done, bytes + 16, bytes + 48);
  }
  return done;
}

#endif

}  // namespace brwhash::BRWHASH_ISA
