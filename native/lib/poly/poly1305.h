// Poly1305 (RFC 8439, section 2.5): polyHash1305 under the clamped first half of the key, plus the
// second half, modulo 2^128. A key is used for only one message, so there is no prepared form.
#pragma once

#include "lib/poly/polyhash.h"

namespace brwhash::BRWHASH_ISA {

#if defined(BRWHASH_WIDE_MULTIPLIER)

// Horner's step under a clamped key r0 + r1·2^64. Both words are below 2^60, so sums of products
// fit 128 bits, and 4 divides r1, so r1·2^128 ≡ 5·r1/4.
struct ClampedKey {
  using Prime = P1305;
  using Operand = Radix64<P1305>::Operand;
  static constexpr size_t kKernelSize = BRWHASH_KERNEL_BYTES_CLAMPED;

  // x < 7·2^128, and the result is below 2^130 + 2^64.
  static BRWHASH_INLINE Operand times(const Operand& x, const Residue& key) {
    const u64 r0 = key.word[0], r1 = key.word[1], folded = r1 + (r1 >> 2);
    const u128 low = u128(x.word[0]) * r0 + u128(x.word[1]) * folded;
    const u128 middle = u128(x.word[0]) * r1 + u128(x.word[1]) * r0;
    u64 upper[2] = {u64(middle), u64(middle >> 64)};
    add_words<2>(upper, {u64(low >> 64) + x.word[2] * folded, x.word[2] * r0});
    const u64 excess = upper[1] >> 2;
    return Operand{{u64(low), upper[0], upper[1] & 3}} + Operand{{5 * excess}};
  }
};

#else
using ClampedKey = AnyKey<P1305>;
#endif

class Poly1305 {
  using Hash = PolyHash<P1305, ClampedKey>;

 public:
  static constexpr size_t kKeyLength = 32;
  static constexpr size_t kOutputLength = 16;

  struct State {
    u8 pad[16];
    Hash::State hash;
  };
  static constexpr size_t kMinStateSize = sizeof(State);

  static void hash(const u8* key, const u8* message, size_t length, u8* tag) {
    const Clamped clamped(key);
    u8 digest[16];
    Hash::hash(clamped.bytes, message, length, digest);
    seal(tag, key + 16, digest);
  }

  static void start(State& state, const u8* key) {
    copy(state.pad, key + 16, sizeof state.pad);
    Hash::start(state.hash, Clamped(key).bytes);
  }

  static bool update(State& state, const u8* data, size_t size) {
    return Hash::update(state.hash, data, size);
  }

  static void finish(State& state, u8* tag) {
    u8 digest[16];
    Hash::finish(state.hash, digest);
    seal(tag, state.pad, digest);
    wipe(state.pad, sizeof state.pad);
  }

  static size_t state_size(const State&, size_t) { return sizeof(State); }

  // A key and its powers, for a caller that passes whole blocks and keeps the sum, starting at 0.
  class Blocks {
   public:
    // `length` is the approximate number of bytes that will be hashed.
    Blocks(const u8* key, u64 length) : length_(length) {
      copy(pad_, key + 16, sizeof pad_);
      powers_.start(residue_of_key<P1305>(Clamped(key).bytes));
    }
    Blocks(const Blocks&) = delete;
    ~Blocks() {
      powers_.clear();
      wipe(pad_, sizeof pad_);
    }

    BRWHASH_NOINLINE void take(Residue& sum, const u8* blocks, size_t size) {
      Hash::absorb(sum, powers_, blocks, size, length_);
    }

    void finish(const Residue& sum, u8* tag) const {
      u8 digest[16];
      store_reduced<P1305>(digest, sum);
      seal(tag, pad_, digest);
    }

   private:
    u64 length_;
    u8 pad_[16];
    Hash::Prepared powers_;
  };

 private:
  struct Clamped {
    explicit Clamped(const u8* key) {
      store(bytes, load<u64>(key) & 0x0ffffffc0fffffff);
      store(bytes + 8, load<u64>(key + 8) & 0x0ffffffc0ffffffc);
    }
    ~Clamped() { wipe(bytes, sizeof bytes); }
    u8 bytes[16];
  };

  // Also wipes the digest, which would reveal the pad.
  static void seal(u8* tag, const u8* pad, u8* digest) {
    u64 sum[2] = {load<u64>(digest), load<u64>(digest + 8)};
    add_wrapping(sum, {load<u64>(pad), load<u64>(pad + 8)});
    store(tag, sum[0]);
    store(tag + 8, sum[1]);
    wipe(digest, kOutputLength);
  }
};

}  // namespace brwhash::BRWHASH_ISA
