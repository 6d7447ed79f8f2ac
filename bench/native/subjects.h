// What entry.cc can time. A subject is made from a key, hashes messages, and ends.
#pragma once

#define BRWHASH_ISA bench
#include "lib/binary/hash2l.h"
#include "lib/brw/weighted.h"
#include "lib/highway/highwayhash.h"
#include "lib/mac/mac.h"
#include "lib/poly/poly1305.h"
#include "lib/sha2/sha2.h"
#include "lib/sip/siphash.h"
#include "lib/sip/siptreehash.h"

#if defined(BRWHASH_WITH_OPENSSL)
#include <openssl/evp.h>
#endif

#if defined(BRWHASH_WITH_AEGIS)
// The functions of aegis/src/lib.rs.
using AegisSetKey = void(const unsigned char* key);
using AegisHash = void(const unsigned char* message, size_t length, unsigned char* tag);
extern "C" AegisSetKey aegis_x2_set_key, aegis_x4_set_key;
extern "C" AegisHash aegis_x2_hash, aegis_x4_hash;
#endif

namespace {

using namespace brwhash::bench;

struct Subject {
  // How many messages one call of `hash` takes, end to end.
  static constexpr u32 kMessages = 1;
  void end(u8*) {}
};

// Each call computes what it needs from the key.
template <class H>
struct Raw : Subject {
  explicit Raw(const u8*) {}
  BRWHASH_NOINLINE void hash(const u8* key, const u8* message, size_t length, u8* digest) {
    H::hash(key, message, length, digest);
  }
};

template <class H>
struct Prepared : Subject {
  typename H::Prepared prepared;

  explicit Prepared(const u8* key) { H::prepare(prepared, key); }
  BRWHASH_NOINLINE void hash(const u8*, const u8* message, size_t length, u8* digest) {
    H::hash_prepared(prepared, message, length, digest);
  }
};

// The digest is that of the batch's first message.
template <class H>
struct Batched : Prepared<H> {
  static constexpr u32 kMessages = 32;
  u8 digests[kMessages * H::kOutputLength];

  using Prepared<H>::Prepared;
  BRWHASH_NOINLINE void hash(const u8*, const u8* messages, size_t length, u8*) {
    u32 lengths[kMessages];
    for (u32& each : lengths) each = u32(length);
    H::hash_batch(this->prepared, messages, lengths, kMessages, digests);
  }
  void end(u8* digest) { copy(digest, digests, H::kOutputLength); }
};

// The clock. Each addition waits for the last, so one takes a cycle at the CPU's speed of the
// moment. The addend is a register, since some CPUs fold chains of constants.
struct Additions : Subject {
  explicit Additions(const u8*) {}
  void hash(const u8*, const u8*, size_t count, u8*) {
    u64 sum = 0, step = 1;
    asm volatile("" : "+r"(step));
#pragma GCC unroll 64
    for (size_t i = 0; i < count; i++) {
      sum += step;
      asm volatile("" : "+r"(sum));
    }
  }
};

#if defined(BRWHASH_WITH_OPENSSL)
// The GHASH in Node's OpenSSL, as AES-GCM that takes every message as more associated data. So no
// call pays for the key's powers or the last block. The nonce is the key's first 12 bytes.
struct Ghash : Subject {
  static inline EVP_CIPHER_CTX* context = nullptr;
  int written;

  explicit Ghash(const u8* key) {
    if (context == nullptr) {
      context = EVP_CIPHER_CTX_new();
      EVP_EncryptInit_ex(context, EVP_aes_128_gcm(), nullptr, key, nullptr);
    }
    EVP_EncryptInit_ex(context, nullptr, nullptr, nullptr, key);
  }
  void hash(const u8*, const u8* message, size_t length, u8*) {
    EVP_EncryptUpdate(context, nullptr, &written, message, int(length));
  }
  void end(u8* digest) {
    EVP_EncryptFinal_ex(context, digest, &written);
    EVP_CIPHER_CTX_ctrl(context, EVP_CTRL_GCM_GET_TAG, 16, digest);
  }
};

// The Poly1305 in Node's OpenSSL. As with a raw key, each call computes the key's powers.
struct OpensslPoly1305 : Subject {
  static inline EVP_MAC_CTX* context = nullptr;

  explicit OpensslPoly1305(const u8*) {
    if (context == nullptr) context = EVP_MAC_CTX_new(EVP_MAC_fetch(nullptr, "POLY1305", nullptr));
  }
  void hash(const u8* key, const u8* message, size_t length, u8* digest) {
    size_t written;
    EVP_MAC_init(context, key, 32, nullptr);
    EVP_MAC_update(context, message, length);
    EVP_MAC_final(context, digest, &written, 16);
  }
};
#endif

#if defined(BRWHASH_WITH_AEGIS)
// As with a prepared key, no call pays for the key.
template <AegisSetKey set_key, AegisHash hash_message>
struct Aegis : Subject {
  explicit Aegis(const u8* key) { set_key(key); }
  void hash(const u8*, const u8* message, size_t length, u8* digest) {
    hash_message(message, length, digest);
  }
};
#endif

}  // namespace
