// The addon's exports. It keeps no state and allocates no buffers: JavaScript owns all memory.
// src/engines/native.ts is the other side.

#include <napi.h>

#include "addon/call.h"
#include "addon/dispatch.h"
#include "addon/message.h"
#include "addon/one_shot.h"
#include "addon/share.h"

namespace brwhash {
namespace {

// Equals ABI_VERSION in src/engines/native.ts. Raise both when these exports change.
constexpr int kAbiVersion = 8;

void prepare(const Napi::CallbackInfo& info) {
  Call call(info);
  void* prepared = call.prepared(0);
  const uint8_t* key = call.key(1);
  if (call.ok()) call.algorithm().prepare(prepared, key);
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

// update(state, data, slot): `data` is an array, or a string that fits the slot.
// Returns the state when done. Otherwise nothing has changed, and the result is the size that it
// must first grow to, −1 if the message would be too long, or undefined for a lone surrogate.
Napi::Value update(const Napi::CallbackInfo& info) {
  Call call(info);
  const Bytes state = call.state(0);
  Message data(call);
  if (!data.take_view(1) && !data.take_text(1, call.slot(2))) {
    call.refuse("data", "is neither an array nor a string that fits");
  }
  if (!call.ok()) return {};
  if (!data.is_well_formed()) return info.Env().Undefined();
  const size_t needed = call.algorithm().state_size(state.data, data.size());
  if (needed > state.size) return Napi::Number::New(info.Env(), double(needed));
  const bool accepted = call.algorithm().update(state.data, data.data(), data.size());
  return accepted ? info[0] : Napi::Number::New(info.Env(), -1);
}

// Returns false, with nothing changed, if the vector has all the parts that it can hold.
Napi::Value next(const Napi::CallbackInfo& info) {
  Call call(info);
  void* state = call.state(0).data;
  if (!call.ok()) return {};
  return Napi::Boolean::New(info.Env(), call.algorithm().next(state));
}

// The digest is made elsewhere: on top of the state, it would change how much of that is wiped.
template <class Finish>
void finish_into(Call& call, size_t index, Finish run) {
  uint8_t* output = call.digest(index);
  if (!call.ok()) return;
  uint64_t words[kMaxOutputLength / 8];
  run(reinterpret_cast<uint8_t*>(words));
  move_digest(output, words, call.algorithm().output_length);
}

void finish(const Napi::CallbackInfo& info) {
  Call call(info);
  void* state = call.state(0).data;
  finish_into(call, 1, [&](uint8_t* digest) { call.algorithm().finish(state, digest); });
}

void finish_bits(const Napi::CallbackInfo& info) {
  Call call(info);
  void* state = call.state(0).data;
  const unsigned spare_bits = call.whole_number(1, "spareBits", 7);
  finish_into(call, 2,
              [&](uint8_t* digest) { call.algorithm().finish_bits(state, spare_bits, digest); });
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

// bind(backend, algorithm, disabled?, pad?): the functions and sizes that this algorithm has. `pad`
// names a second algorithm, which then runs in each of the one-shot calls.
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

  const Algorithm* pad = find(features, text_of(info[0]), text_of(info[3])).algorithm;
  void* data = const_cast<Algorithm*>(algorithm);
  Napi::Object binding = Napi::Object::New(env);
  const auto add = [&](const char* name, Napi::Value value) {
    binding.DefineProperty(Napi::PropertyDescriptor::Value(name, value, napi_enumerable));
  };
  add("table", Napi::String::New(env, table->instruction_set));
  add("hash", one_shot<false, Target::kSlot>(env, data, pad));
  add("hex", one_shot<false, Target::kHex>(env, data, pad));
  add("into", one_shot<false, Target::kOutput>(env, data, pad));
  add("keyLength", Napi::Number::New(env, algorithm->key_length));
  if (algorithm->start != nullptr) {
    add("minStateSize", Napi::Number::New(env, algorithm->min_state_size));
    add("start", Napi::Function::New<start>(env, nullptr, data));
    add("update", Napi::Function::New<update>(env, nullptr, data));
    add("finish", Napi::Function::New<finish>(env, nullptr, data));
  }
  if (algorithm->prepare != nullptr) {
    add("preparedSize", Napi::Number::New(env, algorithm->prepared_size));
    add("prepare", Napi::Function::New<prepare>(env, nullptr, data));
    add("hashPrepared", one_shot<true, Target::kSlot>(env, data, pad));
    add("hexPrepared", one_shot<true, Target::kHex>(env, data, pad));
    add("intoPrepared", one_shot<true, Target::kOutput>(env, data, pad));
    add("batch", Napi::Function::New<batch>(env, nullptr, data));
    add("batchPrepared", Napi::Function::New<batch_prepared>(env, nullptr, data));
    add("startPrepared", Napi::Function::New<start_prepared>(env, nullptr, data));
  }
  if (algorithm->summarize != nullptr) add("share", Napi::Function::New<share>(env, nullptr, data));
  if (algorithm->next != nullptr) add("next", Napi::Function::New<next>(env, nullptr, data));
  if (algorithm->finish_bits != nullptr) {
    add("finishBits", Napi::Function::New<finish_bits>(env, nullptr, data));
  }
  return binding;
}

}  // namespace

Napi::Object initialize(Napi::Env env, Napi::Object exports) {
  if (env.Global().Has("Bun")) gives_stale_addresses = true;
  exports.Set("abiVersion", kAbiVersion);
  exports.Set("backends", Napi::Function::New<backends>(env));
  exports.Set("features", Napi::Function::New<feature_names>(env));
  exports.Set("bind", Napi::Function::New<bind>(env));
  return exports;
}

}  // namespace brwhash

using brwhash::initialize;
NODE_API_MODULE(brwhash, initialize)
