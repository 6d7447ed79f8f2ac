// Whole messages: JavaScript's calls of brwhash_hash_framed, brwhash_batch and brwhash_prepare.
#pragma once

#include <cstring>

#include "addon/digest_text.h"
#include "addon/message.h"

namespace brwhash {

// The first argument after the slot and the prepared key.
constexpr size_t kOwnArgument = 2;

// hash(slot, prepared, ...message), which addon.cc exports as hashWindow, hashArray and so on, for
// the forms of message in message.h. It returns text if the request has an encoding, and else the
// slot, with the digest in it.
template <class Message>
Napi::Value hash(Call& call) {
  const Keyed keyed(call);
  const Message message(call, kOwnArgument);
  if (!call.ok()) return {};

  Slot& slot = *call.slot();
  call.check(brwhash_hash_framed(call.algorithm(), &keyed.key, keyed.nonce, message.data,
                                 message.size, slot.output));
  if (!call.ok() || keyed.encoding == kBytes) return call.slot_argument();
  return take_as_text(call.env(), slot, call.algorithm()->output_length, keyed.encoding);
}

// batch(slot, prepared, count): the messages, their lengths and then their digests lie in the slot.
inline Napi::Value batch(Call& call) {
  const Keyed keyed(call);
  const InWindow messages(call, kOwnArgument);
  const size_t count = size_t(call.number(kOwnArgument, "count", BRWHASH_MAX_BATCH_COUNT));
  if (!call.ok()) return {};
  // The library checks the lengths, so no other thread may change them afterwards.
  Slot& slot = *call.slot();
  uint32_t lengths[BRWHASH_MAX_BATCH_COUNT];
  std::memcpy(lengths, slot.lengths, 4 * count);
  std::memset(slot.lengths, 0, 4 * count);
  call.check(
      brwhash_batch(call.algorithm(), &keyed.key, messages.data, lengths, count, slot.output));
  return call.nothing();
}

// prepare(slot, _, target)
inline Napi::Value prepare(Call& call) {
  const Keyed keyed(call);
  const Bytes target = call.prepared(kOwnArgument);
  if (call.ok()) call.check(brwhash_prepare(call.algorithm(), &keyed.key, target.data));
  return call.nothing();
}

}  // namespace brwhash
