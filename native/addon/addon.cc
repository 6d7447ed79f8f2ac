// The addon's exports. It keeps no state and allocates no buffers: JavaScript owns all memory.
// src/engines/native.ts is the other side.

#include <napi.h>

#include <cstring>

#include "addon/call.h"
#include "addon/dispatch.h"
#include "addon/hex.h"

namespace brwhash {
namespace {

// Equals ABI_VERSION in src/engines/native.ts. Raise both when these exports change.
constexpr int kAbiVersion = 6;

void hash(const Napi::CallbackInfo& info) {
  Call call(info);
  const uint8_t* key = call.key(0);
  const Bytes message = call.bytes(1, "message");
  uint8_t* digest = call.digest(2);
  if (call.ok()) call.algorithm().hash(key, message.data, message.size, digest);
}

// The whole of a call with an output array, where nothing is unusual: three Uint8Arrays of the
// right lengths, and a message that is not empty, as a detached one would seem. That spares
// JavaScript its own checks. Returns the output, or else undefined with nothing done.
template <class Key>
Napi::Value hash_if_plain(const Napi::CallbackInfo& info, const Algorithm& algorithm,
                          size_t key_size, size_t key_alignment,
                          void (*run)(const Key*, const uint8_t*, size_t, uint8_t*)) {
  Bytes key, message, output;
  if (!find_bytes(info, 1, message) || message.size == 0 || !find_bytes(info, 2, output) ||
      output.size != algorithm.output_length || !find_bytes(info, 0, key) || key.size != key_size ||
      !is_aligned(key.data, key_alignment)) {
    return {};
  }
  // The output may overlap the key or the message.
  uint64_t digest[kMaxOutputLength / 8];
  run(key.data, message.data, message.size, reinterpret_cast<uint8_t*>(digest));
  for (size_t i = 0; i < output.size / 8; i++) {
    std::memcpy(output.data + 8 * i, &digest[i], 8);
    *static_cast<volatile uint64_t*>(&digest[i]) = 0;
  }
  return info[2];
}

Napi::Value hash_into(const Napi::CallbackInfo& info) {
  const Algorithm& algorithm = Call(info).algorithm();
  return hash_if_plain<uint8_t>(info, algorithm, algorithm.key_length, 1, algorithm.hash);
}

Napi::Value hash_into_prepared(const Napi::CallbackInfo& info) {
  const Algorithm& algorithm = Call(info).algorithm();
  return hash_if_plain<void>(info, algorithm, algorithm.prepared_size, kStateAlignment,
                             algorithm.hash_prepared);
}

// A short call spends most of its time in finding its arrays, and an ArrayBuffer is found several
// times faster than a view. So these two take a Slot, and wipe its key and message. With kHex, they
// return the digest as text and leave none in the slot.
template <bool kHex>
Napi::Value hash_placed(const Napi::CallbackInfo& info) {
  Call call(info);
  const Slot slot = call.slot(0, 1);
  if (!call.ok()) return {};
  call.algorithm().hash(slot.key, slot.message, slot.length, slot.digest);
  std::memset(slot.key, 0, call.algorithm().key_length + slot.length);
  return kHex ? take_as_hex(info.Env(), slot.digest, call.algorithm().output_length)
              : Napi::Value();
}

template <bool kHex>
Napi::Value hash_placed_prepared(const Napi::CallbackInfo& info) {
  Call call(info);
  const void* prepared = call.prepared(0);
  const Slot slot = call.slot(1, 2);
  if (!call.ok()) return {};
  call.algorithm().hash_prepared(prepared, slot.message, slot.length, slot.digest);
  std::memset(slot.message, 0, slot.length);
  return kHex ? take_as_hex(info.Env(), slot.digest, call.algorithm().output_length)
              : Napi::Value();
}

void prepare(const Napi::CallbackInfo& info) {
  Call call(info);
  void* prepared = call.prepared(0);
  const uint8_t* key = call.key(1);
  if (call.ok()) call.algorithm().prepare(prepared, key);
}

void hash_prepared(const Napi::CallbackInfo& info) {
  Call call(info);
  const void* prepared = call.prepared(0);
  const Bytes message = call.bytes(1, "message");
  uint8_t* digest = call.digest(2);
  if (call.ok()) call.algorithm().hash_prepared(prepared, message.data, message.size, digest);
}

// The arguments from 1 on, which both forms of batch share.
template <class Key>
void run_batch(Call& call, const Key* key,
               void (*run)(const Key*, const uint8_t*, const uint32_t*, size_t, uint8_t*)) {
  const Bytes messages = call.bytes(1, "messages");
  const size_t count = call.whole_number(3, "count", kBatchCount);
  uint32_t lengths[kBatchCount];
  call.copy_lengths(2, count, messages.size, lengths);
  uint8_t* digests = call.digests(4, count);
  if (call.ok()) run(key, messages.data, lengths, count, digests);
}

void batch(const Napi::CallbackInfo& info) {
  Call call(info);
  run_batch<uint8_t>(call, call.key(0), call.algorithm().batch);
}

void batch_prepared(const Napi::CallbackInfo& info) {
  Call call(info);
  run_batch<void>(call, call.prepared(0), call.algorithm().batch_prepared);
}

void start(const Napi::CallbackInfo& info) {
  Call call(info);
  void* state = call.new_state(0).data;
  const uint8_t* key = call.key(1);
  if (call.ok()) call.algorithm().start(state, key);
}

void start_prepared(const Napi::CallbackInfo& info) {
  Call call(info);
  void* state = call.new_state(0).data;
  const void* prepared = call.prepared(1);
  if (call.ok()) call.algorithm().start_prepared(state, prepared);
}

// Returns 0 when done. Otherwise nothing has changed, and the result is the size that the state
// must first grow to, or −1 if the message would be too long.
Napi::Value update(const Napi::CallbackInfo& info) {
  Call call(info);
  const Bytes state = call.state(0);
  const Bytes data = call.bytes(1, "data");
  if (!call.ok()) return {};
  const size_t needed = call.algorithm().state_size(state.data, data.size);
  if (needed > state.size) return Napi::Number::New(info.Env(), double(needed));
  const bool accepted = call.algorithm().update(state.data, data.data, data.size);
  return Napi::Number::New(info.Env(), accepted ? 0 : -1);
}

// Returns false, with nothing changed, if the vector has all the parts that it can hold.
Napi::Value next(const Napi::CallbackInfo& info) {
  Call call(info);
  void* state = call.state(0).data;
  if (!call.ok()) return {};
  return Napi::Boolean::New(info.Env(), call.algorithm().next(state));
}

void finish(const Napi::CallbackInfo& info) {
  Call call(info);
  void* state = call.state(0).data;
  uint8_t* digest = call.digest(1);
  if (call.ok()) call.algorithm().finish(state, digest);
}

void finish_bits(const Napi::CallbackInfo& info) {
  Call call(info);
  void* state = call.state(0).data;
  const unsigned spare_bits = call.whole_number(1, "spareBits", 7);
  uint8_t* digest = call.digest(2);
  if (call.ok()) call.algorithm().finish_bits(state, spare_bits, digest);
}

// backends(disabled?): the names of those that can run without the listed CPU features, best first.
Napi::Value backends(const Napi::CallbackInfo& info) {
  Features features;
  if (!read_features(info, 0, features)) return {};
  Napi::Array names = Napi::Array::New(info.Env());
  uint32_t count = 0;
  for (const Backend& backend : backends_for(features)) names.Set(count++, backend.name);
  return names;
}

// features(disabled?): the CPU features that the kernels may use.
Napi::Value feature_names(const Napi::CallbackInfo& info) {
  Features features;
  if (!read_features(info, 0, features)) return {};
  Napi::Array names = Napi::Array::New(info.Env());
  uint32_t count = 0;
  for (size_t i = 0; i < std::size(kFeatureNames); i++) {
    if (features >> i & 1) names.Set(count++, kFeatureNames[i]);
  }
  return names;
}

// bind(backend, algorithm, disabled?): the functions and sizes that this algorithm has.
Napi::Value bind(const Napi::CallbackInfo& info) {
  const Napi::Env env = info.Env();
  Features features;
  if (!read_features(info, 2, features)) return {};
  const auto [table, algorithm] = find(features, text_of(info[0]), text_of(info[1]));
  if (algorithm == nullptr) {
    Napi::TypeError::New(env, "brwhash addon: no such back end and algorithm")
        .ThrowAsJavaScriptException();
    return {};
  }

  void* data = const_cast<Algorithm*>(algorithm);
  Napi::Object binding = Napi::Object::New(env);
  const auto add = [&](const char* name, Napi::Value value) {
    binding.DefineProperty(Napi::PropertyDescriptor::Value(name, value, napi_enumerable));
  };
  add("table", Napi::String::New(env, table->instruction_set));
  add("hash", Napi::Function::New<hash>(env, nullptr, data));
  add("keyLength", Napi::Number::New(env, algorithm->key_length));
  add("hashInto", Napi::Function::New<hash_into>(env, nullptr, data));
  add("hashPlaced", Napi::Function::New<hash_placed<false>>(env, nullptr, data));
  add("hexPlaced", Napi::Function::New<hash_placed<true>>(env, nullptr, data));
  if (algorithm->start != nullptr) {
    add("minStateSize", Napi::Number::New(env, algorithm->min_state_size));
    add("start", Napi::Function::New<start>(env, nullptr, data));
    add("update", Napi::Function::New<update>(env, nullptr, data));
    add("finish", Napi::Function::New<finish>(env, nullptr, data));
  }
  if (algorithm->prepare != nullptr) {
    add("preparedSize", Napi::Number::New(env, algorithm->prepared_size));
    add("prepare", Napi::Function::New<prepare>(env, nullptr, data));
    add("hashPrepared", Napi::Function::New<hash_prepared>(env, nullptr, data));
    add("hashIntoPrepared", Napi::Function::New<hash_into_prepared>(env, nullptr, data));
    add("hashPlacedPrepared", Napi::Function::New<hash_placed_prepared<false>>(env, nullptr, data));
    add("hexPlacedPrepared", Napi::Function::New<hash_placed_prepared<true>>(env, nullptr, data));
    add("batch", Napi::Function::New<batch>(env, nullptr, data));
    add("batchPrepared", Napi::Function::New<batch_prepared>(env, nullptr, data));
    add("startPrepared", Napi::Function::New<start_prepared>(env, nullptr, data));
  }
  if (algorithm->next != nullptr) add("next", Napi::Function::New<next>(env, nullptr, data));
  if (algorithm->finish_bits != nullptr) {
    add("finishBits", Napi::Function::New<finish_bits>(env, nullptr, data));
  }
  return binding;
}

}  // namespace

Napi::Object initialize(Napi::Env env, Napi::Object exports) {
  exports.Set("abiVersion", kAbiVersion);
  exports.Set("backends", Napi::Function::New<backends>(env));
  exports.Set("features", Napi::Function::New<feature_names>(env));
  exports.Set("bind", Napi::Function::New<bind>(env));
  return exports;
}

}  // namespace brwhash

using brwhash::initialize;
NODE_API_MODULE(brwhash, initialize)
