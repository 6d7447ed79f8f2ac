// Every hash and cipher in the library: one row each, with its name and its family. The Wasm build
// reads the families from these rows, and makes a module for each.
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

// The including file may set BRWHASH_HOLDS to some of these groups, and leave out those that gain
// nothing from its instruction set. They then come from the table of an older one.
#define BRWHASH_OF_SHA256 1
#define BRWHASH_OF_SHA512 2
#define BRWHASH_OF_BINARY 4
#define BRWHASH_OF_HIGHWAY 8
#define BRWHASH_OF_SIP 16
#define BRWHASH_OF_PRIME 32  // With all that uses ChaCha20.
#ifndef BRWHASH_HOLDS
#define BRWHASH_HOLDS ~0
#endif

template <class T>
struct Row {
  T implementation;
  const char* family;
};

constexpr Row<Implementation> kHashes[] = {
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

constexpr bool kHoldsPrime = ((BRWHASH_HOLDS)&BRWHASH_OF_PRIME) != 0;

// A family holds either hashes or ciphers. Ciphers are in the tables that hold BRWHASH_OF_PRIME,
// among them the portable one.
constexpr Row<CipherImplementation> kCiphers[] = {
    {describe_cipher<ChaCha20Poly1305<12>>("chacha20poly1305"), "chacha"},
    {describe_cipher<ChaCha20Poly1305<24>>("xchacha20poly1305"), "chacha"},
};

// A Wasm module holds only the family that BRWHASH_FAMILY names.
constexpr bool is_built([[maybe_unused]] const char* family) {
#if defined(BRWHASH_FAMILY)
  return __builtin_strcmp(family, BRWHASH_FAMILY) == 0;
#else
  return true;
#endif
}

// The rows of the families that are built. Choosing them at compile time leaves out the other code.
template <const auto& kRows, bool kIsHeld = true>
struct Built {
  static constexpr size_t kCount = [] {
    size_t count = 0;
    for (const auto& row : kRows) count += kIsHeld && is_built(row.family);
    return count;
  }();
  decltype(kRows[0].implementation) rows[larger<size_t>(kCount, 1)] = {};

  constexpr Built() {
    size_t count = 0;
    for (const auto& row : kRows) {
      if (kIsHeld && is_built(row.family)) rows[count++] = row.implementation;
    }
  }
};

constexpr Built<kHashes> kBuiltHashes;
constexpr Built<kCiphers, kHoldsPrime> kBuiltCiphers;

constexpr Table table(const char* instruction_set) {
  bool has_universal = false;
  for (const auto& hash : kBuiltHashes.rows) has_universal |= hash.addition != Addition::kNone;
  return {instruction_set,
          {kBuiltHashes.rows, kBuiltHashes.kCount},
          {kBuiltCiphers.rows, kBuiltCiphers.kCount},
          kHoldsPrime && has_universal ? &wegman_carter::kMasking : nullptr};
}

}  // namespace brwhash::BRWHASH_ISA
