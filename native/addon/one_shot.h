// A whole message in one call. There is a function for each form of key and each Target, and all
// take (key, slot, message, output, extent, buffer):
//
//   key:     a prepared key's ArrayBuffer, or a raw key's array. But unless there is an output,
//            a raw key lies in the slot, and is wiped.
//   message: an array, a string, or the offset of −1 − extent bytes in the ArrayBuffer `buffer`
//   extent:  from 0 up, the count of bytes in the slot's window, which are the message instead
//
// Finding the arguments is most of what a short call costs, so each is looked for only if needed.
#pragma once

#include <napi.h>

#include <cstring>

#include "addon/call.h"
#include "addon/hex.h"
#include "addon/message.h"

namespace brwhash {

// Where the digest goes. The result of the call is `output`, or else the hex.
enum class Target { kSlot, kHex, kOutput };

// Turns the pad's key in the slot into the pad.
inline void make_pad(const Algorithm& pad, Slot& slot) {
  pad.hash(slot.pad, nullptr, 0, slot.digest);
  wipe_roughly(slot.pad, sizeof slot.pad);
  std::memcpy(slot.pad, slot.digest, pad.output_length);
  wipe_roughly(slot.digest, sizeof slot.digest);
}

// The output may overlap the key or the message, so the digest is made elsewhere.
inline void move_digest(uint8_t* output, uint64_t* digest, size_t size) {
  for (size_t i = 0; i < size / 8; i++) {
    std::memcpy(output + 8 * i, &digest[i], 8);
    *static_cast<volatile uint64_t*>(&digest[i]) = 0;
  }
}

// Each wrong guess at the form costs about 10 ns. Some forms have their own arguments, since Deno
// turns any value into a number when asked for one, and Bun takes a buffer for an array.
template <bool kLikelyView>
__attribute__((always_inline)) inline bool take_message(Call& call, Message& message) {
  if (kLikelyView && message.take_view(2)) return true;
  const int64_t extent = call.integer(4, "extent");
  if (extent >= 0) return message.take_placed(call.slot(1), uint64_t(extent));
  return (!kLikelyView && message.take_view(2)) || message.take_text(2, call.slot(1)) ||
         message.take_range(5, 2, uint64_t(~extent));
}

// With a `pad`, that algorithm runs in the same call. Returns undefined, with the slot's key wiped
// and nothing else done, if the message is turned down.
template <bool kPrepared, Target kTarget>
Napi::Value hash_once(const Napi::CallbackInfo& info, const Algorithm* pad) {
  Call call(info);
  const Algorithm& algorithm = call.algorithm();
  const size_t size = algorithm.output_length;

  constexpr bool kKeyInSlot = !kPrepared && kTarget != Target::kOutput;
  Slot* slot = kKeyInSlot || pad || kTarget == Target::kSlot ? call.slot(1) : nullptr;
  const void* key = kPrepared    ? call.memory(0, "prepared", algorithm.prepared_size)
                    : kKeyInSlot ? (slot ? slot->key : nullptr)
                                 : call.view(0, "key", algorithm.key_length);
  Message message(call);
  const bool found =
      take_message<kTarget == Target::kOutput>(call, message) && message.is_well_formed();
  uint8_t* output = kTarget == Target::kOutput ? call.view(3, "output", size) : nullptr;
  if (!call.ok()) return {};

  uint64_t words[kMaxOutputLength / 8];
  uint8_t* digest = kTarget == Target::kSlot ? slot->digest : reinterpret_cast<uint8_t*>(words);
  if (found) {
    if (pad) make_pad(*pad, *slot);
    if (kPrepared) {
      algorithm.hash_prepared(key, message.data(), message.size(), digest);
    } else {
      algorithm.hash(static_cast<const uint8_t*>(key), message.data(), message.size(), digest);
    }
  }
  if (kKeyInSlot) wipe_roughly(slot->key, algorithm.key_length);
  if (!found) return info.Env().Undefined();
  if (kTarget == Target::kHex) return take_as_hex(info.Env(), words, size);
  if (kTarget == Target::kOutput) move_digest(output, words, size);
  return info[3];
}

template <bool kPrepared, Target kTarget>
Napi::Value hash_unpadded(const Napi::CallbackInfo& info) {
  return hash_once<kPrepared, kTarget>(info, nullptr);
}

template <bool kPrepared, Target kTarget>
Napi::Function one_shot(Napi::Env env, void* algorithm, const Algorithm* pad) {
  if (pad == nullptr) {
    return Napi::Function::New<hash_unpadded<kPrepared, kTarget>>(env, nullptr, algorithm);
  }
  const auto hash_padded = [pad](const Napi::CallbackInfo& info) {
    return hash_once<kPrepared, kTarget>(info, pad);
  };
  return Napi::Function::New(env, hash_padded, nullptr, algorithm);
}

}  // namespace brwhash
