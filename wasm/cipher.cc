// The exports of a module of ciphers: the same two calls as in native/addon/cipher.h. Both return a
// brwhash_status. src/backends/wasm/cipher.ts is the other side.
#define BRWHASH_ISA portable

#include "exports.h"
#include "lib/decrypt.h"

// A long message stays in JavaScript's arrays, and crosses in pieces of the window's size.
enum Array { kAad, kInput, kOutput, kTag };

#define IMPORT(name) extern "C" __attribute__((import_module("arrays"), import_name(#name)))

// Copies a piece to the window. Returns its size, which is 0 past the array's end.
IMPORT(read) size_t read_piece(Array array, uint32_t index);
// Fills a piece from the slot's output. Returns the same.
IMPORT(write) size_t write_piece(Array array, uint32_t index);

namespace {

using Cipher = const brwhash_cipher*;

brwhash_cipher ciphers[16];
size_t cipher_count;

// A message in JavaScript's arrays, as lib/decrypt.h takes it. JavaScript has checked its sizes.
struct Message {
  Cipher cipher;
  bool in_place;

  void run(bool decrypts, uint8_t* tag) const {
    brwhash_progress progress = {};
    const auto pass = [&](size_t aad_length, size_t length, uint8_t* tag_if_last) {
      const brwhash_piece piece = {slot.window, aad_length,  slot.window,
                                   length,      slot.output, decrypts};
      if (brwhash_cipher_piece(cipher, &key, slot.nonce, &progress, &piece, tag_if_last)) {
        __builtin_trap();
      }
    };
    for (uint32_t i = 0; const size_t size = read_piece(kAad, i); i++) pass(size, 0, nullptr);
    for (uint32_t i = 0; const size_t size = read_piece(kInput, i); i++) {
      pass(0, size, nullptr);
      write_piece(kOutput, i);
    }
    pass(0, 0, tag);
  }

  const uint8_t* received_tag() const {
    read_piece(kTag, 0);
    return slot.window;
  }

  bool is_in_place() const { return in_place; }

  // Copies zeros over every piece of the output.
  void wipe_output() const {
    wipe_roughly(slot.output, sizeof slot.window);
    for (uint32_t i = 0; write_piece(kOutput, i) > 0;) i++;
  }
};

// Not inlined, since an export may have no stack frame.
__attribute__((noinline)) brwhash_status crypt_long(Cipher cipher, bool is_in_place) {
  Message message = {cipher, is_in_place};
  if (slot.request.decrypts) return brwhash::portable::decrypt(*cipher, message);
  message.run(false, slot.output);
  write_piece(kTag, 0);
  return BRWHASH_OK;
}

}  // namespace

// The name is in the window. Null if it is not in this module.
EXPORT(find) Cipher find() {
  enter();
  if (cipher_count == sizeof ciphers / sizeof *ciphers) return nullptr;
  brwhash_cipher* const found = &ciphers[cipher_count];
  if (brwhash_find_cipher(found, reinterpret_cast<const char*>(slot.window))) return nullptr;
  // JavaScript may look up a name again, which must not use up another element.
  Cipher same = ciphers;
  while (same->implementation != found->implementation) same++;
  cipher_count += same == found;
  return same;
}

// The input and then the aad are in the window. The result goes in the slot's output.
EXPORT(cryptWindow) brwhash_status crypt_window(Cipher cipher) {
  enter_with_key();
  const brwhash::Bytes input = {slot.window, slot.request.message_length};
  const brwhash::Bytes aad = {slot.window + input.size, slot.request.aad_length};
  const brwhash_status status = brwhash::Crypt(*cipher, slot).run(key, aad, input, slot.output);
  return leave_with_key(status, input.size + aad.size);
}

// JavaScript has put the nonce in the slot, even if the ciphertext carries it.
EXPORT(cryptArrays) brwhash_status crypt_arrays(Cipher cipher, bool is_in_place) {
  enter_with_key();
  const brwhash_status status = crypt_long(cipher, is_in_place);
  wipe_roughly(slot.output, sizeof slot.window);
  return leave_with_key(status, sizeof slot.window);
}
