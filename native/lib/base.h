// Integer names and raw memory access, without libc.
//
// The library is compiled once per instruction set. The including file defines BRWHASH_ISA, the
// namespace of that copy, so the linker can never give one copy's functions to another.
#pragma once

#include <stddef.h>
#include <stdint.h>

#ifndef BRWHASH_ISA
#error "define BRWHASH_ISA before including the library"
#endif

// Field arithmetic must be inlined into its caller: a call would pass secret limbs through stack
// memory that nothing wipes.
#define BRWHASH_INLINE inline __attribute__((always_inline))
#define BRWHASH_NOINLINE __attribute__((noinline))
#define BRWHASH_UNROLL _Pragma("GCC unroll 16")

// A Wasm module's download size matters, so it keeps a single copy of `copy` and `wipe`.
#if defined(__wasm__)
#define BRWHASH_MEMORY_LOOP inline BRWHASH_NOINLINE
#else
#define BRWHASH_MEMORY_LOOP inline
#endif

// For a local variable of tens of KiB. A Wasm module has a small stack, and a single thread.
#if defined(__wasm__)
#define BRWHASH_WORKSPACE static
#else
#define BRWHASH_WORKSPACE
#endif

// Wasm has a 128-bit integer type, but no instruction for the upper half of a product.
#if defined(__SIZEOF_INT128__) && !defined(__wasm__)
#define BRWHASH_WIDE_MULTIPLIER
#endif

namespace brwhash::BRWHASH_ISA {

static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "big-endian machines use the Wasm build");

using u8 = uint8_t;
using i32 = int32_t;
using u32 = uint32_t;
using u64 = uint64_t;

template <class T>
constexpr T smaller(T a, T b) {
  return a < b ? a : b;
}

template <class T>
constexpr T larger(T a, T b) {
  return a < b ? b : a;
}

template <bool kFirst, class A, class B>
struct Choice {
  using Type = A;
};

template <class A, class B>
struct Choice<false, A, B> {
  using Type = B;
};

// A if kFirst, otherwise B.
template <bool kFirst, class A, class B>
using Either = typename Choice<kFirst, A, B>::Type;

constexpr u64 low_bits(unsigned count) { return (u64{1} << count) - 1; }

// ⌊lg x⌋ + 1, and 0 for 0.
constexpr unsigned bit_width(u64 x) { return x == 0 ? 0 : 64 - unsigned(__builtin_clzll(x)); }

template <class T>
BRWHASH_INLINE T load(const void* from) {
  T value;
  __builtin_memcpy(&value, from, sizeof value);
  return value;
}

template <class T>
BRWHASH_INLINE void store(void* to, T value) {
  __builtin_memcpy(to, &value, sizeof value);
}

// Stores through these types are volatile, so the compiler can neither drop a wipe nor turn a
// short loop into a library call.
typedef u64 Chunk __attribute__((vector_size(16), aligned(1), may_alias));
#if defined(__AVX2__)
typedef u64 LongChunk __attribute__((vector_size(32), aligned(1), may_alias));
#else
typedef Chunk LongChunk;
#endif
typedef u32 Word __attribute__((aligned(1), may_alias));

// The two ranges must not overlap.
BRWHASH_MEMORY_LOOP void copy(void* to, const void* from, size_t size) {
  u8* out = static_cast<u8*>(to);
  const u8* in = static_cast<const u8*>(from);
  size_t i = 0;
  if (size >= 16) {
    const size_t last = size - 16;
    for (; i < last; i += 16) *reinterpret_cast<volatile Chunk*>(out + i) = load<Chunk>(in + i);
    *reinterpret_cast<volatile Chunk*>(out + last) = load<Chunk>(in + last);
    return;
  }
  for (; i + 4 <= size; i += 4) *reinterpret_cast<volatile Word*>(out + i) = load<u32>(in + i);
  for (; i < size; i++) *static_cast<volatile u8*>(out + i) = in[i];
}

BRWHASH_MEMORY_LOOP void wipe(void* memory, size_t size) {
  u8* out = static_cast<u8*>(memory);
  size_t i = 0;
  for (; i + 64 <= size; i += 64) {
    BRWHASH_UNROLL
    for (size_t j = 0; j < 64; j += sizeof(LongChunk)) {
      *reinterpret_cast<volatile LongChunk*>(out + i + j) = LongChunk{};
    }
  }
  for (; i + 16 <= size; i += 16) *reinterpret_cast<volatile Chunk*>(out + i) = Chunk{};
  for (; i + 4 <= size; i += 4) *reinterpret_cast<volatile Word*>(out + i) = 0;
  for (; i < size; i++) *static_cast<volatile u8*>(out + i) = 0;
}

// Wipes what the caller's earlier calls left on the stack, to a depth of kSize bytes.
template <size_t kSize>
BRWHASH_NOINLINE void wipe_stack() {
  u8 frame[kSize];
  wipe(frame, kSize);
}

}  // namespace brwhash::BRWHASH_ISA
