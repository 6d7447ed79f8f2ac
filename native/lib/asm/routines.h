// The assembly routines. Each assembly file starts with the contract of its routines.
#pragma once

#include <stddef.h>
#include <stdint.h>

#include "lib/traits.h"

// Each symbol has the library's prefix, so that it cannot clash with a name in a user's program.
#if defined(__APPLE__)
#define BRWHASH_SYMBOL(name) "_brwhash_" #name
#else
#define BRWHASH_SYMBOL(name) "brwhash_" #name
#endif
#define BRWHASH_ROUTINE(name, ...) \
  __attribute__((sysv_abi)) void name(__VA_ARGS__) __asm__(BRWHASH_SYMBOL(name))

namespace brwhash {

#define BRWHASH_BRW_FOLD(name)                                                           \
  BRWHASH_ROUTINE(name, void* stack, const void* power, const void* rows, uint64_t done, \
                  size_t count, size_t streams)
BRWHASH_BRW_FOLD(brw1305_fold_avx2);
BRWHASH_BRW_FOLD(brw1271_fold_avx2);
BRWHASH_BRW_FOLD(brw1305_fold_adx);
BRWHASH_BRW_FOLD(brw1271_fold_adx);

#define BRWHASH_POLY_FOLD(name) \
  BRWHASH_ROUTINE(name, void* sum, const void* step, const void* rows, size_t count, size_t delay)
BRWHASH_POLY_FOLD(poly1305_fold_avx2);
BRWHASH_POLY_FOLD(poly1271_fold_avx2);

BRWHASH_ROUTINE(sip1_absorb_avx2, void* state, const void* packets, size_t count);
BRWHASH_ROUTINE(sip2_absorb_avx2, void* state, const void* packets, size_t count);

#define BRWHASH_SHA_GROUP(name)                                                     \
  BRWHASH_ROUTINE(name, void* chain, const void* current, size_t count, void* next, \
                  const void* constants)
BRWHASH_SHA_GROUP(sha256_group_avx2);
BRWHASH_SHA_GROUP(sha512_group_avx2);
BRWHASH_SHA_GROUP(sha256_group_sse41);
BRWHASH_SHA_GROUP(sha512_group_sse41);

}  // namespace brwhash
