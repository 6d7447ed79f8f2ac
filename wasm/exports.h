// What every Wasm module has: the slot, and a stack that each call starts anew.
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

}  // namespace

EXPORT(slot) void* slot_address() { return &slot; }
EXPORT(wipe) void wipe(void* address, size_t size) { wipe_roughly(address, size); }
