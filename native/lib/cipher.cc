// The C API's ciphers. It checks each call, and lets no plaintext outlive a wrong tag.
#define BRWHASH_ISA portable

#include "include/brwhash.h"
#include "lib/base.h"
#include "lib/cpu.h"

using namespace brwhash;
using namespace brwhash::portable;

namespace {

constexpr size_t kTagLength = BRWHASH_CIPHER_TAG_LENGTH;

bool is_same_text(const char* a, const char* b) {
  while (*a == *b && *a != '\0') a++, b++;
  return *a == *b;
}

bool overlap_partly(const void* input, size_t input_size, const void* output, size_t output_size) {
  const uintptr_t in = reinterpret_cast<uintptr_t>(input),
                  out = reinterpret_cast<uintptr_t>(output);
  if (in == out || input_size == 0 || output_size == 0) return false;
  return in < out ? out - in < input_size : in - out < output_size;
}

// The input is followed by `in_tag` bytes of a tag, and the output by `out_tag`.
brwhash_status check(const brwhash_key& key, u64 done, const brwhash_piece& piece, size_t in_tag,
                     size_t out_tag) {
  if (key.is_prepared) return BRWHASH_UNSUPPORTED;
  if (key.length != BRWHASH_CIPHER_KEY_LENGTH) return BRWHASH_BAD_KEY_LENGTH;
  if (done > BRWHASH_MAX_PLAINTEXT_LENGTH || piece.length > BRWHASH_MAX_PLAINTEXT_LENGTH - done) {
    return BRWHASH_LONG_PLAINTEXT;
  }
  if (overlap_partly(piece.input, piece.length + in_tag, piece.output, piece.length + out_tag)) {
    return BRWHASH_OVERLAP;
  }
  return BRWHASH_OK;
}

void run_whole(const brwhash_cipher& cipher, const brwhash_key& key, const u8* nonce,
               const brwhash_piece& piece, u8* tag) {
  brwhash_progress progress = {};
  cipher.implementation->run(static_cast<const u8*>(key.bytes), nonce, cipher.nonce_length,
                             progress, piece, tag);
}

}  // namespace

__attribute__((cold)) brwhash_status brwhash::find(brwhash_cipher& cipher, const char* name,
                                                   Features features) {
  const bool is_extended = *name == 'x';
  if (!is_same_text(name + is_extended, "chacha20poly1305")) return BRWHASH_NOT_FOUND;
  for (unsigned rank = 0; const Table* table = table_for(features, rank); rank++) {
    if (table->encryption == nullptr) continue;
    cipher = {table->instruction_set, is_extended ? kNonceLength : 12, table->encryption};
    return BRWHASH_OK;
  }
  return BRWHASH_NOT_FOUND;
}

brwhash_status brwhash_find_cipher(brwhash_cipher* cipher, const char* name) {
  return find(*cipher, name, brwhash_cpu_features());
}

brwhash_status brwhash_encrypt(const brwhash_cipher* cipher, const brwhash_key* key,
                               const uint8_t* nonce, const void* aad, size_t aad_length,
                               const void* plaintext, size_t length, void* output) {
  const brwhash_piece whole = {aad, aad_length, plaintext, length, output, false};
  if (const brwhash_status status = check(*key, 0, whole, 0, kTagLength)) return status;
  run_whole(*cipher, *key, nonce, whole, static_cast<u8*>(output) + length);
  return BRWHASH_OK;
}

brwhash_status brwhash_decrypt(const brwhash_cipher* cipher, const brwhash_key* key,
                               const uint8_t* nonce, const void* aad, size_t aad_length,
                               const void* ciphertext, size_t length, void* output) {
  const size_t size = length - smaller(length, kTagLength);
  const brwhash_piece whole = {aad, aad_length, ciphertext, size, output, true};
  if (const brwhash_status status = check(*key, 0, whole, kTagLength, 0)) return status;
  if (length < kTagLength) return BRWHASH_NOT_AUTHENTIC;

  u8 tag[kTagLength];
  run_whole(*cipher, *key, nonce, whole, tag);
  if (brwhash_equal(tag, static_cast<const u8*>(ciphertext) + size, kTagLength)) {
    wipe(tag, sizeof tag);
    return BRWHASH_OK;
  }
  // Encrypting again gives the ciphertext back, which another key may yet open.
  if (output == ciphertext) {
    run_whole(*cipher, *key, nonce, {nullptr, 0, output, size, output, false}, tag);
  } else {
    wipe(output, size);
  }
  wipe(tag, sizeof tag);
  return BRWHASH_NOT_AUTHENTIC;
}

brwhash_status brwhash_cipher_piece(const brwhash_cipher* cipher, const brwhash_key* key,
                                    const uint8_t* nonce, brwhash_progress* progress,
                                    const brwhash_piece* piece, uint8_t* tag) {
  if (const brwhash_status status = check(*key, progress->length, *piece, 0, 0)) return status;
  if ((piece->aad_length > 0 && (progress->aad_length % 64 != 0 || progress->length > 0)) ||
      (piece->length > 0 && progress->length % 64 != 0)) {
    return BRWHASH_UNSUPPORTED;
  }
  cipher->implementation->run(static_cast<const u8*>(key->bytes), nonce, cipher->nonce_length,
                              *progress, *piece, tag);
  return BRWHASH_OK;
}
