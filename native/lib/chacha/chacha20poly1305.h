// ChaCha20-Poly1305 (RFC 8439, section 2.8), and XChaCha20-Poly1305 (draft-irtf-cfrg-xchacha):
//
//   ciphertext = plaintext ⊕ the key stream from block 1 on
//   lengths    = u64(|aad|) ‖ u64(|ciphertext|)
//   tag        = Poly1305(block 0, aad ‖ zeros ‖ ciphertext ‖ zeros ‖ lengths)
//
// The zeros pad to a multiple of 16 bytes. The key stream is generated in a buffer that stays in
// the cache, and the ciphertext replaces it there to be authenticated. The caller's input is read
// once and its output never, so even if another thread changes them, the tag covers exactly the
// bytes that were encrypted or decrypted.
#pragma once

#include "lib/chacha/stream.h"
#include "lib/chacha/xchacha20.h"
#include "lib/fetch.h"
#include "lib/poly/poly1305.h"

namespace brwhash::BRWHASH_ISA {
namespace chacha20poly1305 {

constexpr size_t kBufferSize = BRWHASH_CIPHER_BUFFER;
static_assert(kBufferSize % kChaChaStep == 0);

// A nonce has 12 bytes, or 24 for XChaCha20.
BRWHASH_INLINE void start(ChaChaState& state, const u8* key, const u8* nonce, size_t nonce_length) {
  u8* bytes = reinterpret_cast<u8*>(state.word);
  store(bytes, load<Chunk>(kChaChaConstant));
  if (nonce_length == kNonceLength) {
    xchacha20_start(bytes + 16, bytes + 48, key, nonce);
  } else {
    copy(bytes + 16, key, 32);
    copy(bytes + 52, nonce, 12);
  }
}

// XORs the input with the stream in `buffer`, and leaves the ciphertext there. It takes as many
// whole T as lie between `at` and `size`, and returns where they end.
template <bool kDecrypts, class T>
BRWHASH_INLINE size_t exchange(u8* buffer, const u8* in, u8* out, size_t at, size_t size) {
  typedef T Unaligned __attribute__((aligned(1), may_alias));
  for (; at + sizeof(T) <= size; at += sizeof(T)) {
    const T given = *reinterpret_cast<const volatile Unaligned*>(in + at);
    const T made = T(given ^ load<T>(buffer + at));
    store(out + at, made);
    store(buffer + at, kDecrypts ? given : made);
  }
  return at;
}

template <bool kDecrypts>
BRWHASH_INLINE void exchange(u8* buffer, const u8* in, u8* out, size_t size) {
  size_t at = 0;
  if constexpr (kChaChaStep > 64) at = exchange<kDecrypts, ChaChaWords>(buffer, in, out, at, size);
  at = exchange<kDecrypts, u64>(buffer, in, out, at, size);
  exchange<kDecrypts, u8>(buffer, in, out, at, size);
}

inline void take_aad(Poly1305::Blocks& mac, Residue& sum, const u8* aad, size_t size) {
  const size_t whole = size - size % 16;
  mac.take(sum, aad, whole);
  if (whole == size) return;
  u8 last[16] = {};
  copy(last, aad + whole, size - whole);
  mac.take(sum, last, sizeof last);
  wipe(last, sizeof last);
}

BRWHASH_NOINLINE inline void run(const u8* key, const u8* nonce, size_t nonce_length,
                                 brwhash_progress& progress, const brwhash_piece& piece, u8* tag) {
  const u8* in = static_cast<const u8*>(piece.input);
  u8* out = static_cast<u8*>(piece.output);
  // The 16 extra bytes are for the two lengths.
  alignas(64) u8 buffer[kBufferSize + 16];
  ChaChaState state;
  start(state, key, nonce, nonce_length);

  // At a message's start, the first blocks of the stream come with block 0.
  size_t size = progress.length == 0 ? smaller(piece.length, kBufferSize - 64) : 0;
  size_t used = chacha20_stream(buffer, state, 0, 64 + size);
  u8* text = buffer + 64;
  Poly1305::Blocks mac(buffer, u64{piece.aad_length} + piece.length);
  Residue sum = load<Residue>(progress.sum);
  if (piece.aad_length > 0) take_aad(mac, sum, static_cast<const u8*>(piece.aad), piece.aad_length);
  progress.aad_length += piece.aad_length;

  for (size_t left = piece.length;; in += size, out += size, size = smaller(left, kBufferSize)) {
    for (size_t at = 0; text == buffer && at < size; at += kChaChaStep) {
      // The key stream needs no loads, so prefetching meanwhile is free even for cached bytes.
      if (kFetchDistance > 0) fetch<kChaChaStep>(in + at), fetch<kChaChaStep>(out + at);
      const u32 counter = u32(1 + (progress.length + at) / 64);
      const size_t made =
          chacha20_stream(buffer + at, state, counter, smaller(size - at, kChaChaStep));
      used = larger(used, at + made);
    }
    if (piece.decrypts) {
      exchange<true>(text, in, out, size);
    } else {
      exchange<false>(text, in, out, size);
    }
    progress.length += size;
    if ((left -= size) == 0) break;
    mac.take(sum, text, size);
    text = buffer;
  }

  store(text + size, Chunk{});
  size += -size % 16;
  if (tag != nullptr) {
    store(text + size, Chunk{progress.aad_length, progress.length});
    mac.take(sum, text, size + 16);
    mac.finish(sum, tag);
    wipe(&progress, sizeof progress);
  } else {
    mac.take(sum, text, size);
    store(progress.sum, sum);
  }
  wipe(buffer, used + 16);
  wipe(&sum, sizeof sum);
  wipe(&state, sizeof state);
}

}  // namespace chacha20poly1305

template <size_t kNonce>
struct ChaCha20Poly1305 {
  static constexpr size_t kKeyLength = BRWHASH_CIPHER_KEY_LENGTH;
  static constexpr size_t kNonceLength = kNonce;
  static constexpr size_t kTagLength = BRWHASH_CIPHER_TAG_LENGTH;
  static constexpr u64 kMaxPlaintextLength = BRWHASH_MAX_PLAINTEXT_LENGTH;

  static void run(const u8* key, const u8* nonce, brwhash_progress& progress,
                  const brwhash_piece& piece, u8* tag) {
    chacha20poly1305::run(key, nonce, kNonce, progress, piece, tag);
  }
};

}  // namespace brwhash::BRWHASH_ISA
