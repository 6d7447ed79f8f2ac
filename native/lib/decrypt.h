// Decrypting takes one pass, so the plaintext is written before the tag is known. This is the one
// place that checks the tag, and erases the plaintext if the tag is wrong.
#pragma once

#include "include/brwhash.h"
#include "lib/base.h"

namespace brwhash::BRWHASH_ISA {

// The message may be in this memory (lib/cipher.cc) or in JavaScript's (wasm/cipher.cc). It has:
//
//   void run(bool decrypts, u8* tag)   passes all the input to the output, and computes the tag
//   const u8* received_tag()
//   bool is_in_place()                 whether the output starts where the input does
//   void wipe_output()
template <class Message>
brwhash_status decrypt(const brwhash_cipher& cipher, Message& message) {
  u8 tag[BRWHASH_MAX_OUTPUT_LENGTH];
  message.run(true, tag);
  if (brwhash_equal(tag, message.received_tag(), cipher.tag_length)) {
    wipe(tag, cipher.tag_length);
    return BRWHASH_OK;
  }
  if (message.is_in_place()) {
    // Encrypting again restores the ciphertext, which the caller may try with another key.
    message.run(false, tag);
  } else {
    message.wipe_output();
  }
  wipe(tag, cipher.tag_length);
  return BRWHASH_NOT_AUTHENTIC;
}

}  // namespace brwhash::BRWHASH_ISA
