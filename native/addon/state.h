// Hashers: JavaScript's calls of the functions that take a brwhash_state.
#pragma once

#include <cstring>

#include "addon/message.h"

namespace brwhash {

// start(slot, prepared, state)
inline Napi::Value start(Call& call) {
  const brwhash_state state = call.state(2);
  const Keyed keyed(call);
  if (call.ok()) call.check(brwhash_start(call.algorithm(), &keyed.key, keyed.nonce, &state));
  return call.nothing();
}

// update(slot, state, ...data): returns a capacity that is enough for the data, and takes that in
// unless the state has less.
template <class Data>
Napi::Value update(Call& call) {
  const brwhash_state state = call.state(1);
  const Data data(call, 2);
  if (!call.ok()) return {};
  const brwhash_status status = brwhash_update(call.algorithm(), &state, data.data, data.size);
  const bool is_small = status == BRWHASH_SMALL_STATE;
  if (!is_small && !call.check(status)) return {};
  napi_value needed = nullptr;
  napi_create_uint32(
      call.env(),
      uint32_t(is_small ? brwhash_state_size(call.algorithm(), &state, data.size) : state.capacity),
      &needed);
  return {call.env(), needed};
}

// next(state)
inline Napi::Value next(Call& call) {
  const brwhash_state state = call.state(0);
  if (call.ok()) call.check(brwhash_next(call.algorithm(), &state));
  return call.nothing();
}

// finish(state, spareBits, output)
inline Napi::Value finish(Call& call) {
  const brwhash_state state = call.state(0);
  const unsigned spare_bits = unsigned(call.number(1, "spareBits", 7));
  uint8_t* output = call.output(2);
  // On top of the state, the digest would change how much of that is wiped.
  uint64_t digest[BRWHASH_MAX_OUTPUT_LENGTH / 8];
  uint8_t* made = reinterpret_cast<uint8_t*>(digest);
  if (call.ok() && call.check(brwhash_finish(call.algorithm(), &state, spare_bits, made))) {
    std::memcpy(output, digest, call.algorithm()->output_length);
    wipe_roughly(digest, sizeof digest);
  }
  return call.nothing();
}

inline brwhash_effort effort_of(Call& call) {
  return {unsigned(call.number(1, "microseconds", INT32_MAX)),
          unsigned(call.number(2, "threads", BRWHASH_MAX_THREADS))};
}

// share(state, microseconds, threads, data): returns the count of bytes that it took.
inline Napi::Value share(Call& call) {
  const brwhash_state state = call.state(0);
  const brwhash_effort effort = effort_of(call);
  const InArray data(call, 3);
  if (!call.ok()) return {};
  const size_t taken = brwhash_share(call.algorithm(), &state, data.data, data.size, effort);
  return Napi::Number::New(call.env(), double(taken));
}

// shareFile(state, microseconds, threads, descriptor, device, inode, position): the same.
inline Napi::Value share_file(Call& call) {
  const brwhash_state state = call.state(0);
  const brwhash_effort effort = effort_of(call);
  const brwhash_file file = {int(call.number(3, "descriptor", INT32_MAX)), call.bigint(4, "device"),
                             call.bigint(5, "inode"),
                             call.number(6, "position", BRWHASH_MAX_LENGTH)};
  if (!call.ok()) return {};
  const size_t taken = brwhash_share_file(call.algorithm(), &state, &file, effort);
  return Napi::Number::New(call.env(), double(taken));
}

}  // namespace brwhash
