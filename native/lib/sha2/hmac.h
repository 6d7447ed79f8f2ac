// HMAC of RFC 2104: H((key ⊕ opad) ‖ H((key ⊕ ipad) ‖ message)), where `fit_key` has made the key
// one block.
#pragma once

#include "lib/sha2/sha2.h"

namespace brwhash::BRWHASH_ISA {

template <class W, size_t kDigestSize = 8 * sizeof(W)>
class Hmac {
  using Hash = Sha2<W, kDigestSize>;
  using Chain = sha2::Chain<W>;
  static constexpr size_t kBlockSize = sha2::kBlockSize<W>;

 public:
  static constexpr size_t kKeyLength = kBlockSize;
  static constexpr size_t kOutputLength = kDigestSize;

  // The chains after the key's two blocks.
  struct Prepared {
    Chain inner, outer;
  };

  struct State {
    typename Hash::State inner;
    Chain outer;
  };
  static constexpr size_t kMinStateSize = sizeof(State);

  // Section 2: a key longer than a block is replaced by its digest, and zeros fill the block.
  static void fit_key(u8* block, const u8* key, size_t length) {
    wipe(block, kBlockSize);
    if (length > kBlockSize) return Hash::hash(nullptr, key, length, block);
    copy(block, key, length);
  }

  static void hash(const u8* key, const u8* message, size_t length, u8* digest) {
    Prepared chains;
    prepare(chains, key);
    hash_and_wipe(chains, message, length, digest);
  }

  static BRWHASH_NOINLINE void prepare(Prepared& prepared, const u8* key) {
    absorb_key(prepared.inner, key, 0x36);
    absorb_key(prepared.outer, key, 0x5c);
  }

  static void hash_prepared(const Prepared& prepared, const u8* message, size_t length,
                            u8* digest) {
    Prepared chains = prepared;
    hash_and_wipe(chains, message, length, digest);
  }

  static void hash_batch(const Prepared& prepared, const u8* messages, const u32* lengths,
                         size_t count, u8* digests) {
    sha2::hash_all<W>({prepared.inner, kBlockSize, messages, lengths, count, digests, kDigestSize});
    sha2::hash_all<W>({prepared.outer, kBlockSize, digests, nullptr, count, digests, kDigestSize});
  }

  static void start(State& state, const u8* key) {
    Prepared prepared;
    prepare(prepared, key);
    start_prepared(state, prepared);
    wipe(&prepared, sizeof prepared);
  }

  static void start_prepared(State& state, const Prepared& prepared) {
    Hash::start_from(state.inner, prepared.inner);
    state.outer = prepared.outer;
  }

  static bool update(State& state, const u8* data, size_t size) {
    return Hash::update(state.inner, data, size);
  }

  static void finish(State& state, u8* digest) {
    Hash::finish_behind(kBlockSize, state.inner, digest);
    finish_outer(state.outer, digest);
  }

  static size_t state_size(const State&, size_t) { return sizeof(State); }

 private:
  static BRWHASH_INLINE void absorb_key(Chain& chain, const u8* key, u8 pad) {
    u8 block[kBlockSize];
    for (size_t i = 0; i < kBlockSize; i += 16) {
      store(block + i, load<Chunk>(key + i) ^ (u64{pad} * 0x0101010101010101));
    }
    chain = Hash::kInitial;
    sha2::Kernel<W>::compress(chain, sha2::Blocks<W>::unpadded(block, 1));
    wipe(block, sizeof block);
  }

  static BRWHASH_INLINE void hash_and_wipe(Prepared& chains, const u8* message, size_t length,
                                           u8* digest) {
    sha2::finish(chains.inner, message, length, u64{kBlockSize} + length, digest, kDigestSize);
    finish_outer(chains.outer, digest);
  }

  // Replaces the inner hash's digest with the tag.
  static BRWHASH_INLINE void finish_outer(Chain& outer, u8* digest) {
    sha2::finish(outer, digest, kOutputLength, kBlockSize + kOutputLength, digest, kDigestSize);
  }
};

}  // namespace brwhash::BRWHASH_ISA
