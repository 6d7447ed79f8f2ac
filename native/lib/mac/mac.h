// mac: a universal hash under a pseudorandom function.
//
//   D   = block(key, 00 00 00 00 ‖ "brwhash-mac1")
//   tag = block(D[32..64], decbrwhash1305(D[0..16], message))[0..16]
#pragma once

#include "lib/brw/weighted.h"
#include "lib/chacha/lanes.h"
#include "lib/describe.h"

namespace brwhash::BRWHASH_ISA {

// The 16 bytes of kLabel are the counter and nonce that give D.
template <const char* kLabel>
class LabelledMac {
  using Hash = FourStreams<P1305>;
  static constexpr size_t kPrfKeyLength = 32;

  template <class Inner>
  struct WithPrfKey {
    u8 prf_key[kPrfKeyLength];
    Inner hash;
  };

 public:
  static constexpr size_t kKeyLength = 32;
  static constexpr size_t kOutputLength = 16;
  static constexpr bool kRefusesZeroKey = true;

  using Prepared = WithPrfKey<Hash::Prepared>;
  using State = WithPrfKey<Hash::State>;
  static constexpr size_t kMinStateSize = offsetof(State, hash) + Hash::kMinStateSize;

  // Only the inner hash absorbs the message, so threads can split the work as they do for that
  // hash.
  using Absorber = Hash;
  static constexpr size_t kAbsorberOffset = offsetof(State, hash);

  static void hash(const u8* key, const u8* message, size_t length, u8* tag) {
    const Derived derived(key);
    u8 digest[Hash::kOutputLength];
    Hash::hash(derived.hash_key(), message, length, digest);
    seal(tag, derived.prf_key(), digest);
  }

  static void prepare(Prepared& prepared, const u8* key) {
    const Derived derived(key);
    copy(prepared.prf_key, derived.prf_key(), kPrfKeyLength);
    Hash::prepare(prepared.hash, derived.hash_key());
  }

  static void hash_prepared(const Prepared& prepared, const u8* message, size_t length, u8* tag) {
    u8 digest[Hash::kOutputLength];
    Hash::hash_prepared(prepared.hash, message, length, digest);
    seal(tag, prepared.prf_key, digest);
  }

// The Wasm module leaves this out, to stay small.
#if !defined(__wasm__)
  // Each digest is first stored where its tag will go. ChaCha20 then turns several digests into
  // tags at once, one per lane.
  static void hash_batch(const Prepared& prepared, const u8* messages, const u32* lengths,
                         size_t count, u8* tags) {
    batch_prepared<Hash>(&prepared.hash, messages, lengths, count, tags);
    for (; count >= kChaChaLanes; count -= kChaChaLanes, tags += kChaChaLanes * kOutputLength) {
      chacha20_in_lanes(tags, prepared.prf_key);
    }
    if (count == 0) return;
    u8 last[kChaChaLanes * kOutputLength] = {};
    copy(last, tags, count * kOutputLength);
    chacha20_in_lanes(last, prepared.prf_key);
    copy(tags, last, count * kOutputLength);
    wipe(last, sizeof last);
  }
#endif

  static void start(State& state, const u8* key) {
    const Derived derived(key);
    copy(state.prf_key, derived.prf_key(), kPrfKeyLength);
    Hash::start(state.hash, derived.hash_key());
  }

  static void start_prepared(State& state, const Prepared& prepared) {
    copy(state.prf_key, prepared.prf_key, kPrfKeyLength);
    Hash::start_prepared(state.hash, prepared.hash);
  }

  static bool update(State& state, const u8* data, size_t size) {
    return Hash::update(state.hash, data, size);
  }

  static void finish(State& state, u8* tag) {
    u8 digest[Hash::kOutputLength];
    Hash::finish(state.hash, digest);
    seal(tag, state.prf_key, digest);
    wipe(state.prf_key, kPrfKeyLength);
  }

  static size_t state_size(const State& state, size_t more) {
    return offsetof(State, hash) + Hash::state_size(state.hash, more);
  }

 private:
  // D, wiped when it goes out of scope.
  class Derived {
   public:
    explicit Derived(const u8* key) {
      chacha20_block<sizeof block_>(block_, key, reinterpret_cast<const u8*>(kLabel));
    }
    ~Derived() { wipe(block_, sizeof block_); }
    const u8* hash_key() const { return block_; }
    const u8* prf_key() const { return block_ + 32; }

   private:
    u8 block_[64];
  };

  // Also wipes the digest, because a few digests would reveal the hash key.
  static void seal(u8* tag, const u8* prf_key, u8* digest) {
    chacha20_block<kOutputLength>(tag, prf_key, digest);
    wipe(digest, Hash::kOutputLength);
  }
};

inline constexpr char kMacLabel[] = "\0\0\0\0brwhash-mac1";
using Mac = LabelledMac<kMacLabel>;

}  // namespace brwhash::BRWHASH_ISA
