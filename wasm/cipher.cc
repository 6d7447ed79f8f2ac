// The exports of the ciphers' module. The input and then the aad lie in the window, and the output
// goes in the digests' place. src/backends/cipher-wasm.ts is the other side, and has made the
// checks.
#include "exports.h"

namespace {

using Cipher = const brwhash_cipher*;

constexpr brwhash_key key = {slot.key, BRWHASH_CIPHER_KEY_LENGTH, false};
brwhash_cipher ciphers[2];
brwhash_progress progress;
brwhash_piece piece;

// The nonce and the key follow the request.
inline __attribute__((always_inline)) bool leave(brwhash_status status) {
  wipe_roughly(slot.window, slot.request.message_length + slot.request.aad_length);
  wipe_roughly(&slot.request, sizeof slot.request + sizeof slot.nonce + key.length);
  return status == BRWHASH_OK;
}

}  // namespace

// The name lies in the window. Null if it is not in this module.
EXPORT(find) Cipher find() {
  enter();
  const char* name = reinterpret_cast<const char*>(slot.window);
  brwhash_cipher* cipher = &ciphers[*name == 'x'];
  return brwhash_find_cipher(cipher, name) ? nullptr : cipher;
}

// A whole message. False if it is not authentic.
EXPORT(crypt) bool crypt(Cipher cipher) {
  enter();
  const brwhash::Request& request = slot.request;
  return leave((request.decrypts ? brwhash_decrypt : brwhash_encrypt)(
      cipher, &key, slot.nonce, slot.window + request.message_length, request.aad_length,
      slot.window, request.message_length, slot.digests));
}

// Wipes the progress, and so starts a message in pieces.
EXPORT(restart) void restart() { progress = {}; }

// The last piece is empty, and its output is the tag.
EXPORT(cryptPiece) bool crypt_piece(Cipher cipher, bool is_last) {
  enter();
  const brwhash::Request& request = slot.request;
  piece = {slot.window + request.message_length,
           request.aad_length,
           slot.window,
           request.message_length,
           slot.digests,
           request.decrypts != 0};
  const brwhash_status status = brwhash_cipher_piece(cipher, &key, slot.nonce, &progress, &piece,
                                                     is_last ? slot.digests : nullptr);
  piece = {};
  return leave(status);
}
