// JavaScript's calls of brwhash_encrypt and brwhash_decrypt. Each returns the slot, or undefined
// for a ciphertext that is not authentic.
#pragma once

#include "addon/message.h"

namespace brwhash {

inline Napi::Value crypt(Call& call, const Keyed& keyed, bool decrypts, Bytes aad, Bytes input,
                         uint8_t* output) {
  if (!call.ok()) return {};
  const brwhash_status status = (decrypts ? brwhash_decrypt : brwhash_encrypt)(
      &call.binding().cipher, &keyed.key, keyed.nonce, aad.data, aad.size, input.data, input.size,
      output);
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
  const volatile Request& request = slot.request;
  const Bytes aad = {input.data + input.size, request.aad_length};
  if (uint64_t{input.size} + aad.size + call.binding().cipher.tag_length > sizeof slot.window) {
    call.refuse("message", "is too long");
    return {};
  }
  const Napi::Value result = crypt(call, keyed, request.decrypts != 0, aad, input, slot.output);
  wipe_roughly(aad.data, aad.size);
  return result;
}

// cryptArrays(slot, aad, input, output)
inline Napi::Value crypt_arrays(Call& call) {
  const Keyed keyed(call, Keyed::kRawOnly);
  const Bytes aad = call.array(1, "aad"), input = call.array(2, "input"),
              output = call.array(3, "output");
  if (!call.ok()) return {};
  const bool decrypts = static_cast<volatile Request&>(call.slot()->request).decrypts != 0;
  // The output gives the length, since another thread may have grown the input.
  const size_t tag_length = call.binding().cipher.tag_length;
  const size_t length = decrypts ? output.size + tag_length : output.size - tag_length;
  if (length > input.size) call.refuse("output", "has the wrong length");
  return crypt(call, keyed, decrypts, aad, {input.data, length}, output.data);
}

}  // namespace brwhash
