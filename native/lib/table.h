// Every algorithm in the library, with its name and its family. The Wasm build reads the families
// from this list and makes a module for each, and one for the ciphers.
#pragma once

#include "lib/binary/hash2l.h"
#include "lib/brw/weighted.h"
#include "lib/chacha/chacha20poly1305.h"
#include "lib/describe.h"
#include "lib/highway/highwayhash.h"
#include "lib/mac/fields.h"
#include "lib/poly/poly1305.h"
#include "lib/sha2/hmac.h"
#include "lib/sip/siphash.h"
#include "lib/sip/siptreehash.h"
#include "lib/wegman_carter.h"

namespace brwhash::BRWHASH_ISA {

#define BRWHASH_STREAMS(c)                                             \
  {describe<DecBrwHash<P1305, c>>("decbrwhash1305x" #c), "decimated"}, \
      {describe<DecBrwHash<P1271, c>>("decbrwhash1271x" #c), "decimated"}

// The including file may set BRWHASH_HOLDS to some of these. It leaves out what gains nothing from
// its instruction set, which then comes from an older one.
#define BRWHASH_OF_SHA256 1
#define BRWHASH_OF_SHA512 2
#define BRWHASH_OF_BINARY 4
#define BRWHASH_OF_HIGHWAY 8
#define BRWHASH_OF_SIP 16
#define BRWHASH_OF_PRIME 32
#ifndef BRWHASH_HOLDS
#define BRWHASH_HOLDS ~0
#endif

struct Listed {
  Implementation entry;
  const char* family;  // The Wasm module that carries it.
};

constexpr Listed kListed[] = {
#if (BRWHASH_HOLDS) & BRWHASH_OF_SHA256
    {describe<Sha2<u32>>("sha256"), "sha256"},
    {describe<Hmac<u32>>("hmacSha256"), "sha256"},
#endif
#if (BRWHASH_HOLDS) & BRWHASH_OF_BINARY
    {describe<Hash2L<128>>("hash2l128"), "binary"},
    {describe<Hash2L<256>>("hash2l256"), "binary"},
    {describe<VecHash2L<128>>("vechash2l128"), "binary"},
    {describe<VecHash2L<256>>("vechash2l256"), "binary"},
#endif
#if (BRWHASH_HOLDS) & BRWHASH_OF_SHA512
    {describe<Sha2<u64, 48>>("sha384"), "sha512"},
    {describe<Hmac<u64, 48>>("hmacSha384"), "sha512"},
    {describe<Sha2<u64>>("sha512"), "sha512"},
    {describe<Hmac<u64>>("hmacSha512"), "sha512"},
#endif
#if (BRWHASH_HOLDS) & BRWHASH_OF_HIGHWAY
    {describe<HighwayHash<64>>("highwayhash64"), "highway"},
    {describe<HighwayHash<128>>("highwayhash128"), "highway"},
    {describe<HighwayHash<256>>("highwayhash256"), "highway"},
#endif
#if (BRWHASH_HOLDS) & BRWHASH_OF_SIP
    {describe<SipHash<2, 4>>("siphash24"), "sip"},
    {describe<SipHash<1, 3>>("siphash13"), "sip"},
    {describe<SipTreeHash<2, 4>>("siptreehash24"), "sip"},
    {describe<SipTreeHash<1, 3>>("siptreehash13"), "sip"},
#endif
#if (BRWHASH_HOLDS) & BRWHASH_OF_PRIME
    // A family of its own keeps a bundle of `mac` small.
    {describe<Mac>("mac"), "mac"},
    {describe<MacFields>("macFields"), "fields"},
    {describe<FourStreams<P1305>>("decbrwhash1305"), "brw"},
    {describe<FourStreams<P1271>>("decbrwhash1271"), "decimated"},
    {describe<DecBrwHash<P1305, 1>>("brwhash1305"), "decimated"},
    {describe<DecBrwHash<P1271, 1>>("brwhash1271"), "decimated"},
    {describe<PolyHash<P1305>>("polyhash1305"), "poly"},
    {describe<PolyHash<P1271>>("polyhash1271"), "poly"},
    {describe<Poly1305>("poly1305"), "poly"},
    // clang-format off
    BRWHASH_STREAMS(2), BRWHASH_STREAMS(3), BRWHASH_STREAMS(5), BRWHASH_STREAMS(6),
    BRWHASH_STREAMS(7), BRWHASH_STREAMS(8), BRWHASH_STREAMS(9), BRWHASH_STREAMS(10),
    BRWHASH_STREAMS(11), BRWHASH_STREAMS(12), BRWHASH_STREAMS(13), BRWHASH_STREAMS(14),
    BRWHASH_STREAMS(15), BRWHASH_STREAMS(16),
// clang-format on
#endif
};

// A Wasm module holds the family that BRWHASH_FAMILY names. Filtering at compile time leaves the
// others' code out.
constexpr bool is_held([[maybe_unused]] const char* family) {
#if defined(BRWHASH_FAMILY)
  return __builtin_strcmp(family, BRWHASH_FAMILY) == 0;
#else
  return true;
#endif
}

constexpr size_t count_held() {
  size_t count = 0;
  for (const Listed& listed : kListed) count += is_held(listed.family);
  return count;
}

struct Held {
  Implementation entries[larger<size_t>(count_held(), 1)] = {};
  bool has_universal = false;

  constexpr Held() {
    size_t count = 0;
    for (const Listed& listed : kListed) {
      if (!is_held(listed.family)) continue;
      entries[count++] = listed.entry;
      has_universal |= listed.entry.addition != Addition::kNone;
    }
  }
};
constexpr Held kHeld;

constexpr Encryption kEncryption = {chacha20poly1305::run};

constexpr Table table(const char* instruction_set) {
  // The tables that hold `mac` are those that run ChaCha20 best.
  constexpr bool kHasChaCha = ((BRWHASH_HOLDS)&BRWHASH_OF_PRIME) != 0;
  return {instruction_set, kHeld.entries, count_held(),
          kHasChaCha && kHeld.has_universal ? &wegman_carter::kMasking : nullptr,
          kHasChaCha && is_held("cipher") ? &kEncryption : nullptr};
}

}  // namespace brwhash::BRWHASH_ISA
