// Builds an algorithm from a kernel whose fixed-size state absorbs one packet after another. This
// file adds keys, buffering and wiping. A kernel is a value that lives in registers, with
//
//   kKeyLength, kOutputLength, kPacketSize, kSavedSize
//   K::start(key)
//   K::restore(saved), save(saved)       kSavedSize bytes
//   absorb(packets, count)
//   finish(rest, length, digest)         `rest` is the last length mod kPacketSize bytes
#pragma once

#include "lib/packets.h"

namespace brwhash::BRWHASH_ISA {

template <class K>
class Iterated {
 public:
  static constexpr size_t kKeyLength = K::kKeyLength;
  static constexpr size_t kOutputLength = K::kOutputLength;

  // Starting a kernel costs no more than loading a started one, so there is nothing to precompute.
  struct Prepared {
    u8 key[kKeyLength];
  };

  struct State {
    Packets<K::kPacketSize> message;
    u8 kernel[K::kSavedSize];
  };
  static constexpr size_t kMinStateSize = sizeof(State);

  static BRWHASH_NOINLINE void hash(const u8* key, const u8* message, size_t length, u8* digest) {
    K kernel = K::start(key);
    kernel.absorb(message, length / K::kPacketSize);
    kernel.finish(message + (length - length % K::kPacketSize), length, digest);
  }

  static void prepare(Prepared& prepared, const u8* key) { copy(prepared.key, key, kKeyLength); }

  static void hash_prepared(const Prepared& prepared, const u8* message, size_t length,
                            u8* digest) {
    hash(prepared.key, message, length, digest);
  }

  static void start(State& state, const u8* key) {
    wipe(&state, offsetof(State, kernel));
    K::start(key).save(state.kernel);
  }

  static void start_prepared(State& state, const Prepared& prepared) { start(state, prepared.key); }

  static bool update(State& state, const u8* data, size_t size) {
    return state.message.feed(
        data, size, [&](const u8* packets, size_t count) { absorb(state, packets, count); });
  }

  static void finish(State& state, u8* digest) {
    K::restore(state.kernel).finish(state.message.pending, state.message.length(), digest);
    wipe(&state, sizeof state);
  }

  static size_t state_size(const State&, size_t) { return sizeof(State); }

 private:
  static BRWHASH_NOINLINE void absorb(State& state, const u8* packets, size_t count) {
    K kernel = K::restore(state.kernel);
    kernel.absorb(packets, count);
    kernel.save(state.kernel);
  }
};

}  // namespace brwhash::BRWHASH_ISA
