// Whole messages: JavaScript's calls of brwhash_hash, brwhash_batch and brwhash_prepare.
#pragma once

#include <cstring>

#include "addon/hex.h"
#include "addon/message.h"

namespace brwhash {

// hash(slot, prepared, ...message), with a function for each form of message in message.h. It
// returns the hex if the request wants that, and else the slot, with the digest in it.
template <class Message>
Napi::Value hash(Call& call) {
  const Keyed keyed(call);
  const Message message(call, 2);
  if (!call.ok()) return {};

  uint8_t* digest = call.slot()->digests;
  call.check(
      brwhash_hash(call.algorithm(), &keyed.key, keyed.nonce, message.data, message.size, digest));
  if (!call.ok() || !keyed.wants_hex) return call.first();
  return take_as_hex(call.env(), digest, call.algorithm()->output_length);
}

// batch(slot, prepared, count): the messages, their lengths and then their digests lie in the slot.
inline Napi::Value batch(Call& call) {
  const Keyed keyed(call);
  const InWindow messages(call, 2);
  const size_t count = size_t(call.number(2, "count", BRWHASH_MAX_BATCH_COUNT));
  if (!call.ok()) return {};
  // The library checks the lengths, so no other thread may change them afterwards.
  Slot& slot = *call.slot();
  uint32_t lengths[BRWHASH_MAX_BATCH_COUNT];
  std::memcpy(lengths, slot.lengths, 4 * count);
  std::memset(slot.lengths, 0, 4 * count);
  call.check(
      brwhash_batch(call.algorithm(), &keyed.key, messages.data, lengths, count, slot.digests));
  return call.nothing();
}

// prepare(slot, _, target)
inline Napi::Value prepare(Call& call) {
  const Keyed keyed(call);
  const Bytes target = call.prepared(2);
  if (call.ok()) call.check(brwhash_prepare(call.algorithm(), &keyed.key, target.data));
  return call.nothing();
}

}  // namespace brwhash
