// The assembly routines. Each file opens with the contract of its own.
#pragma once

#include <stddef.h>
#include <stdint.h>

namespace brwhash {

// lib/cpu.cc sets it as the library loads. Haswell alone has AVX2 without it, which would not repay
// a table of its own.
inline bool cpu_has_adx = false;

extern "C" {

#define BRWHASH_BRW_FOLD(name)                                                          \
  __attribute__((sysv_abi)) void name(void* stack, const void* power, const void* rows, \
                                      uint64_t done, size_t count, size_t streams)
BRWHASH_BRW_FOLD(brw1305_fold_avx2);
BRWHASH_BRW_FOLD(brw1271_fold_avx2);
BRWHASH_BRW_FOLD(brw1305_fold_adx);
BRWHASH_BRW_FOLD(brw1271_fold_adx);

#define BRWHASH_POLY_FOLD(name)                                                                    \
  __attribute__((sysv_abi)) void name(void* sum, const void* step, const void* rows, size_t count, \
                                      size_t delay)
BRWHASH_POLY_FOLD(poly1305_fold_avx2);
BRWHASH_POLY_FOLD(poly1271_fold_avx2);

__attribute__((sysv_abi)) void sip1_absorb_avx2(void* state, const void* packets, size_t count);
__attribute__((sysv_abi)) void sip2_absorb_avx2(void* state, const void* packets, size_t count);

#define BRWHASH_SHA_GROUP(name)                                                                   \
  __attribute__((sysv_abi)) void name(void* chain, const void* current, size_t count, void* next, \
                                      const void* constants)
BRWHASH_SHA_GROUP(sha256_group_avx2);
BRWHASH_SHA_GROUP(sha512_group_avx2);
BRWHASH_SHA_GROUP(sha256_group_sse41);
BRWHASH_SHA_GROUP(sha512_group_sse41);
}

}  // namespace brwhash
