// The C API's ciphers. This checks each call, and passes it to the cipher's row in a table.
#define BRWHASH_ISA portable

#include "include/brwhash.h"
#include "lib/base.h"
#include "lib/cpu.h"
#include "lib/decrypt.h"
#include "lib/names.h"

using namespace brwhash;
using namespace brwhash::portable;

namespace {

bool overlap_partly(const void* input, size_t input_size, const void* output, size_t output_size) {
  const uintptr_t in = reinterpret_cast<uintptr_t>(input),
                  out = reinterpret_cast<uintptr_t>(output);
  if (in == out || input_size == 0 || output_size == 0) return false;
  return in < out ? out - in < input_size : in - out < output_size;
}

// `done` bytes of the message came before the piece. Its ciphertext has a tag of `tag_length`.
brwhash_status check(const brwhash_cipher& cipher, const brwhash_key& key, u64 done,
                     const brwhash_piece& piece, size_t tag_length) {
  if (key.is_prepared) return BRWHASH_UNSUPPORTED;
  if (key.length != cipher.key_length) return BRWHASH_BAD_KEY_LENGTH;
  const u64 limit = cipher.implementation->max_plaintext_length;
  if (done > limit || piece.length > limit - done) return BRWHASH_LONG_PLAINTEXT;
  const size_t input_size = piece.length + (piece.decrypts ? tag_length : 0);
  const size_t output_size = piece.length + (piece.decrypts ? 0 : tag_length);
  if (overlap_partly(piece.input, input_size, piece.output, output_size)) return BRWHASH_OVERLAP;
  return BRWHASH_OK;
}

// A whole message, as lib/decrypt.h takes it.
struct Message {
  const brwhash_cipher& cipher;
  const brwhash_key& key;
  const u8* nonce;
  brwhash_piece piece;

  void run(bool decrypts, u8* tag) {
    brwhash_progress progress = {};
    piece.decrypts = decrypts;
    cipher.implementation->run(static_cast<const u8*>(key.bytes), nonce, progress, piece, tag);
  }
  const u8* received_tag() const { return static_cast<const u8*>(piece.input) + piece.length; }
  bool is_in_place() const { return piece.output == piece.input; }
  void wipe_output() const { wipe(piece.output, piece.length); }
};

}  // namespace

__attribute__((cold)) brwhash_status brwhash::find(brwhash_cipher& cipher, const char* name,
                                                   Features features) {
  for (unsigned rank = 0; const Table* table = table_for(features, rank); rank++) {
    const CipherImplementation* row = find_row(table->ciphers, name);
    if (row == nullptr) continue;
    cipher = {table->instruction_set, row->key_length, row->nonce_length, row->tag_length, row};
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
  Message message = {*cipher, *key, nonce, {aad, aad_length, plaintext, length, output, false}};
  const brwhash_status status = check(*cipher, *key, 0, message.piece, cipher->tag_length);
  if (status == BRWHASH_OK) message.run(false, static_cast<u8*>(output) + length);
  return status;
}

brwhash_status brwhash_decrypt(const brwhash_cipher* cipher, const brwhash_key* key,
                               const uint8_t* nonce, const void* aad, size_t aad_length,
                               const void* ciphertext, size_t length, void* output) {
  const size_t size = length - smaller(length, cipher->tag_length);
  Message message = {*cipher, *key, nonce, {aad, aad_length, ciphertext, size, output, true}};
  const brwhash_status status = check(*cipher, *key, 0, message.piece, cipher->tag_length);
  if (status != BRWHASH_OK) return status;
  return length < cipher->tag_length ? BRWHASH_NOT_AUTHENTIC : decrypt(*cipher, message);
}

brwhash_status brwhash_cipher_piece(const brwhash_cipher* cipher, const brwhash_key* key,
                                    const uint8_t* nonce, brwhash_progress* progress,
                                    const brwhash_piece* piece, uint8_t* tag) {
  const brwhash_status status = check(*cipher, *key, progress->length, *piece, 0);
  if (status != BRWHASH_OK) return status;
  if ((piece->aad_length > 0 && (progress->aad_length % 64 != 0 || progress->length > 0)) ||
      (piece->length > 0 && progress->length % 64 != 0)) {
    return BRWHASH_UNSUPPORTED;
  }
  cipher->implementation->run(static_cast<const u8*>(key->bytes), nonce, *progress, *piece, tag);
  return BRWHASH_OK;
}
