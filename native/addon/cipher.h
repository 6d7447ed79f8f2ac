// JavaScript's calls of brwhash_encrypt and brwhash_decrypt. Each returns the slot, or undefined
// for a ciphertext that is not authentic.
#pragma once

#include "addon/message.h"
#include "addon/random.h"

namespace brwhash {

// drawNonce(slot): puts a random nonce in the slot. Returns undefined if the system gives none.
inline Napi::Value draw_nonce(Call& call) {
  Slot* slot = call.slot();
  if (!call.ok()) return {};
  return fill_random(slot->nonce, call.binding().cipher.nonce_length) ? call.slot_argument()
                                                                      : call.nothing();
}

inline Napi::Value result_of(Call& call, brwhash_status status) {
  if (status == BRWHASH_NOT_AUTHENTIC) return call.nothing();
  call.check(status);
  return call.slot_argument();
}

// cryptWindow(slot): the input and then the aad are in the slot's window.
inline Napi::Value crypt_window(Call& call) {
  const Keyed keyed(call, Keyed::kRawOnly);
  const InWindow input(call, 0);
  if (!call.ok()) return {};
  Slot& slot = *call.slot();
  const Crypt crypt(call.binding().cipher, slot);
  const Bytes aad = {input.data + input.size,
                     static_cast<volatile Request&>(slot.request).aad_length};
  if (uint64_t{input.size} + aad.size + crypt.overhead() > sizeof slot.window) {
    call.refuse("message", "is too long");
    return {};
  }
  const brwhash_status status = crypt.run(keyed.key, aad, input, slot.output);
  wipe_roughly(aad.data, aad.size);
  return result_of(call, status);
}

// cryptArrays(slot, aad, input, output)
inline Napi::Value crypt_arrays(Call& call) {
  const Keyed keyed(call, Keyed::kRawOnly);
  const Bytes aad = call.array(1, "aad"), input = call.array(2, "input"),
              output = call.array(3, "output");
  if (!call.ok()) return {};
  const Crypt crypt(call.binding().cipher, *call.slot());
  // The output gives the length, since another thread may have grown the input.
  const size_t overhead = crypt.overhead();
  const size_t length = crypt.decrypts ? output.size + overhead : output.size - overhead;
  if (length > input.size) {
    call.refuse("output", "has the wrong length");
    return {};
  }
  return result_of(call, crypt.run(keyed.key, aad, {input.data, length}, output.data));
}

}  // namespace brwhash
