// Parameters that change the speed and never a result. `npm run bench:native -- sweeps` builds the
// library with other values and times them.
//
// Macros only: the assembly includes this file too.
#pragma once

#if defined(BRWHASH_AVX2) || defined(BRWHASH_NEON)
#define BRWHASH_TUNED(avx2, portable, simd128, wasm_scalar) avx2
#elif defined(__wasm_simd128__)
#define BRWHASH_TUNED(avx2, portable, simd128, wasm_scalar) simd128
#elif defined(__wasm__)
#define BRWHASH_TUNED(avx2, portable, simd128, wasm_scalar) wasm_scalar
#else
#define BRWHASH_TUNED(avx2, portable, simd128, wasm_scalar) portable
#endif

#if defined(BRWHASH_IFMA)
#define BRWHASH_TUNED_WIDE(ifma, avx512) ifma
#else
#define BRWHASH_TUNED_WIDE(ifma, avx512) avx512
#endif

#define BRWHASH_NEVER SIZE_MAX

// On arm64 the values were chosen by reading the generated code, not by timing it. NEON has four
// lanes like AVX2, and uses AVX2's values. But a sum fills ten registers, so AVX2's values for
// these two would only add spills.
#if defined(BRWHASH_NEON) && !defined(BRWHASH_T)
#define BRWHASH_T 2
#endif
#if defined(BRWHASH_PMULL) && !defined(BRWHASH_INTERLEAVED)
#define BRWHASH_INTERLEAVED 0
#endif

// t, 2 to 5: a BRW kernel takes 2^t rows in straight-line code. On AVX2 a greater t only adds code,
// and in Wasm it costs time.
#ifndef BRWHASH_T
#define BRWHASH_T BRWHASH_TUNED(3, 5, 2, 2)
#endif

// The BRW hashes use vectors from this many rows on.
#ifndef BRWHASH_VECTOR_ROWS
#define BRWHASH_VECTOR_ROWS 4
#endif

// The same t, 2 to 4, for the subtrees that are computed side by side in AVX-512's registers.
#ifndef BRWHASH_WIDE_T
#define BRWHASH_WIDE_T BRWHASH_TUNED_WIDE(4, 3)
#endif

// The t for four streams of under 10 KiB, no greater than BRWHASH_WIDE_T. Shorter iterations leave
// fewer rows to the narrow kernel.
#ifndef BRWHASH_WIDE_SHORT_T
#define BRWHASH_WIDE_SHORT_T BRWHASH_TUNED_WIDE(2, BRWHASH_WIDE_T)
#endif

// Those subtrees prefetch this many rows ahead, or not at all for 0. Skylake's hardware prefetcher
// falls behind on a message that is not in the cache, and Zen 4's does better without help.
#ifndef BRWHASH_ROWS_AHEAD
#define BRWHASH_ROWS_AHEAD BRWHASH_TUNED_WIDE(0, 32)
#endif

// The other wide kernels prefetch this many bytes ahead, or not at all for 0. Zen 5's hardware
// prefetcher does not keep up with masked loads, or with several runs that are read in parallel.
// Parallel runs divide this distance among them.
#ifndef BRWHASH_FETCH_DISTANCE
#if defined(BRWHASH_AVX512) || defined(BRWHASH_VPCLMUL)
#define BRWHASH_FETCH_DISTANCE 8192
#else
#define BRWHASH_FETCH_DISTANCE 0
#endif
#endif

// Where decBRWHash's slices take turns on a batch of rows, 1 makes them prefetch the next batch.
#ifndef BRWHASH_FETCH_BATCHES
#if defined(BRWHASH_AVX512) || defined(__wasm__)
#define BRWHASH_FETCH_BATCHES 0
#else
#define BRWHASH_FETCH_BATCHES 1
#endif
#endif

// Neither of the two settings above applies to a message of up to this size. It may already be in
// the cache, where prefetching only costs time.
#ifndef BRWHASH_CACHED_BYTES
#define BRWHASH_CACHED_BYTES (1 << 20)
#endif

// g, 1 to 4: polyHash reduces once in g rows of four blocks. It is a limit: a shorter message
// computes fewer powers and reduces more often.
#ifndef BRWHASH_G
#define BRWHASH_G 4
#endif

// polyHash switches from plain Horner's rule to its kernel at this many bytes. The cheaper a scalar
// step is, the later the switch, so there is one value each for 2^130 − 5, for 2^127 − 1, and for
// Poly1305's clamped keys. Wasm has no clamped step, so there Poly1305 uses the first value.
#ifdef BRWHASH_KERNEL_BYTES
#define BRWHASH_KERNEL_BYTES_1305 BRWHASH_KERNEL_BYTES
#define BRWHASH_KERNEL_BYTES_1271 BRWHASH_KERNEL_BYTES
#define BRWHASH_KERNEL_BYTES_CLAMPED BRWHASH_KERNEL_BYTES
#else
#define BRWHASH_KERNEL_BYTES_1305 BRWHASH_TUNED(256, 768, 128, 2048)
#define BRWHASH_KERNEL_BYTES_1271 BRWHASH_TUNED(384, 384, 128, 2048)
#define BRWHASH_KERNEL_BYTES_CLAMPED BRWHASH_TUNED(512, BRWHASH_NEVER, unused, unused)
#endif

// One more power is computed, to delay a reduction, for each this many bytes of the message.
#ifndef BRWHASH_BYTES_PER_POWER
#define BRWHASH_BYTES_PER_POWER BRWHASH_TUNED(1280, 128, 1024, 512)
#endif

// 1 prepends zero blocks to fill the first vector. 0 ends with a scalar tail.
#ifndef BRWHASH_BALANCED
#define BRWHASH_BALANCED 1
#endif

// A first vector with at most this many real blocks is left to scalar code, which runs while the
// key's powers are computed.
#ifndef BRWHASH_SCALAR_HEAD
#define BRWHASH_SCALAR_HEAD 1
#endif

// 1 keeps each row of a lone ChaCha20 block in a vector, and 0 leaves the block to scalar code. The
// rows need a quarter of the instructions, but they form a single chain of 240 steps.
#ifndef BRWHASH_CHACHA_ROWS
#if defined(BRWHASH_AVX2)
#define BRWHASH_CHACHA_ROWS (!cpu_has_slow_vectors)
#else
#define BRWHASH_CHACHA_ROWS 0
#endif
#endif

// The key stream runs this many groups of sixteen vectors in parallel. A second group spills, but
// pays off where a vector addition takes two cycles, as on Zen 5 and on Arm.
#ifndef BRWHASH_CHACHA_GROUPS
#define BRWHASH_CHACHA_GROUPS 2
#endif

// The stream's last blocks take up to this many sets of four rows. AVX-512 has the registers for
// one more.
#ifndef BRWHASH_CHACHA_SETS
#if defined(BRWHASH_AVX512)
#define BRWHASH_CHACHA_SETS 6
#else
#define BRWHASH_CHACHA_SETS BRWHASH_TUNED(5, 5, 4, unused)
#endif
#endif

// ChaCha20 and Poly1305 alternate on a stack buffer of this many bytes.
#ifndef BRWHASH_CIPHER_BUFFER
#define BRWHASH_CIPHER_BUFFER 8192
#endif

// A batch puts four messages in SipHash's lanes if they keep this percentage of the lanes busy.
// Below it, one message at a time is faster.
#ifndef BRWHASH_SIP_LOAD
#define BRWHASH_SIP_LOAD BRWHASH_TUNED(60, 85, 85, 100)
#endif

// With PCLMULQDQ, 1 multiplies two words by Karatsuba's method in three instructions, and 0 by the
// schoolbook method in four. The multiplier limits the kernel, so a CPU with a faster multiplier
// may do better with 0.
#ifndef BRWHASH_KARATSUBA
#define BRWHASH_KARATSUBA 1
#endif

// With PCLMULQDQ, 1 reduces by multiplications, and 0 by shifts.
#ifndef BRWHASH_REDUCE_BY_PRODUCTS
#define BRWHASH_REDUCE_BY_PRODUCTS 1
#endif

// With PCLMULQDQ, 1 interleaves the two halves of a super-block, and 0 runs one after the other.
#ifndef BRWHASH_INTERLEAVED
#define BRWHASH_INTERLEAVED 1
#endif

// Without PCLMULQDQ, a carry-less product is made of integer products of this many bits: 32 or 64
// in scalar code, and 16 or 32 in SIMD128.
#ifndef BRWHASH_SPACED_BITS
#define BRWHASH_SPACED_BITS BRWHASH_TUNED(64, 64, 16, 32)
#endif

// 0 leaves those products to scalar code even where there is SIMD128.
#ifndef BRWHASH_SPACED_IN_VECTORS
#define BRWHASH_SPACED_IN_VECTORS 1
#endif

// Without PCLMULQDQ, Hash2L is bit-sliced where that keeps this percentage of the lanes busy: 1 to
// 100, or more for never.
#ifndef BRWHASH_SLICED_LOAD
#define BRWHASH_SLICED_LOAD BRWHASH_TUNED(55, 55, 80, 100)
#endif

// 1 nests the rotations of SHA-2's Σ0 in scalar code. Those of Σ1 never are, since two additions
// follow it in a round's longest chain, and only one follows Σ0.
#ifndef BRWHASH_SHA_NESTED
#define BRWHASH_SHA_NESTED BRWHASH_TUNED(0, 0, 1, 1)
#endif

// SHA-256 and SHA-512 expand their schedules in vectors from this many blocks on. SSE4.1 uses the
// second value.
#ifdef BRWHASH_SMS_BLOCKS
#define BRWHASH_SMS_BLOCKS_256 BRWHASH_SMS_BLOCKS
#define BRWHASH_SMS_BLOCKS_512 BRWHASH_SMS_BLOCKS
#else
#define BRWHASH_SMS_BLOCKS_256 BRWHASH_TUNED(3, 3, 2, unused)
#define BRWHASH_SMS_BLOCKS_512 BRWHASH_TUNED(2, 4, 2, unused)
#endif

// The padding's schedule is precomputed for messages of up to this many whole blocks.
#ifndef BRWHASH_SHA_AHEAD
#define BRWHASH_SHA_AHEAD 4
#endif

// A batch of SHA-2 runs in lanes while all of them, or this many, are busy. 0 for never.
#ifndef BRWHASH_SHA_LANES
#define BRWHASH_SHA_LANES 3
#endif

// 0 turns off lanes for SHA-512. Two lanes on SSE4.1 are slower than scalar code.
#ifndef BRWHASH_SHA512_IN_LANES
#define BRWHASH_SHA512_IN_LANES BRWHASH_TUNED(1, 0, 1, unused)
#endif
