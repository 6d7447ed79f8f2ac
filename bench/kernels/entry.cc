// Runs the algorithms named in BRWHASH_SUBJECTS in a loop, with no JavaScript between the calls.
// It builds both as an addon and as a Wasm module, and exports `run`.

#include "subjects.h"

namespace {

// With BRWHASH_BATCHED, a call is a batch of that many messages. Returns part of the last digest.
u64 call(const brwhash::Algorithm& algorithm, const u8* key, u32 length) {
#if defined(BRWHASH_BATCHED)
  static u8 digests[BRWHASH_BATCHED * brwhash::kMaxOutputLength];
  u32 lengths[BRWHASH_BATCHED];
  for (u32& each : lengths) each = length;
  algorithm.batch(key, message, lengths, BRWHASH_BATCHED, digests);
  return load<u64>(digests + (BRWHASH_BATCHED - 1) * algorithm.output_length);
#else
  u8 digest[brwhash::kMaxOutputLength];
  algorithm.hash(key, message, length, digest);
  return load<u64>(digest);
#endif
}

// Hashes a message of each length from `first` to `last`, `calls` times over. Each digest is part
// of the next key, so keyed calls cannot overlap, and the result depends on all of them.
u32 run(u32 subject, u32 first, u32 last, u32 calls) {
  set_up();
  u8 key[128];
  copy(key, message + 1, sizeof key);
  for (; calls > 0; calls--) {
    for (u32 length = first; length <= last; length++) {
      store(key, call(kSubjects.at[subject], key, length) | 1);
    }
  }
  return load<u32>(key);
}

}  // namespace

#if defined(__wasm__)

extern "C" __attribute__((export_name("run"))) u32 run_export(u32 subject, u32 first, u32 last,
                                                              u32 calls) {
  return run(subject, first, last, calls);
}

#else

#include <node_api.h>

NAPI_MODULE_INIT() {
  const auto callback = [](napi_env call_env, napi_callback_info info) {
    size_t count = 4;
    napi_value values[4], result;
    u32 x[4] = {};
    napi_get_cb_info(call_env, info, &count, values, nullptr, nullptr);
    for (size_t i = 0; i < 4; i++) napi_get_value_uint32(call_env, values[i], &x[i]);
    napi_create_int32(call_env, i32(run(x[0], x[1], x[2], x[3])), &result);
    return result;
  };
  napi_value function;
  napi_create_function(env, nullptr, 0, callback, nullptr, &function);
  napi_set_named_property(env, exports, "run", function);
  return exports;
}

#endif
