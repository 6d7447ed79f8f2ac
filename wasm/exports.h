// What every Wasm module has: the slot, the calls that explain a status, and a stack that each call
// resets.
#pragma once

#include "include/brwhash.h"
#include "slot.h"

#define EXPORT(name) extern "C" __attribute__((export_name(#name)))

namespace {

using brwhash::wipe_roughly;

alignas(64) brwhash::Slot slot;

extern "C" uint8_t __stack_high;

// When JavaScript's stack overflows in here, the engine unwinds without giving back our frames, and
// the next ones would in time run into the data. So each call starts from an empty stack, and no
// export may have a frame of its own.
inline __attribute__((always_inline)) void enter() {
  __asm__ volatile(
      ".globaltype __stack_pointer, i32\n"
      "local.get %0\n"
      "global.set __stack_pointer"
      :
      : "r"(&__stack_high));
}

brwhash_key key = {slot.key, 0, false};

inline __attribute__((always_inline)) void enter_with_key() {
  enter();
  key.length = slot.request.key_length;
  key.is_prepared = slot.request.is_prepared;
}

// Wipes `used` bytes of the window, and the request with the nonce and the key that follow it.
inline __attribute__((always_inline)) brwhash_status leave_with_key(brwhash_status status,
                                                                    size_t used) {
  wipe_roughly(slot.window, used);
  wipe_roughly(&slot.request, sizeof slot.request + sizeof slot.nonce + key.length);
  return status;
}

}  // namespace

EXPORT(slot) void* slot_address() { return &slot; }
EXPORT(wipe) void wipe(void* address, size_t size) { wipe_roughly(address, size); }
EXPORT(explain) const char* explain(brwhash_status status) { return brwhash_explain(status); }
EXPORT(isKeyError) bool is_key_error(brwhash_status status) {
  return brwhash::is_key_error(status);
}
