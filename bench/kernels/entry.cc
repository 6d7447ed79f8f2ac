// Runs the algorithms named in BRWHASH_SUBJECTS in a loop, with no JavaScript between the calls.
// It builds both as an addon and as a Wasm module, and exports `run`.

#define BRWHASH_ISA bench
#include "core/table.h"

namespace {

using namespace brwhash::bench;

constexpr const char* kNames[] = {BRWHASH_SUBJECTS};
constexpr size_t kCount = sizeof kNames / sizeof *kNames;

// Picking at compile time spares the compiler the other algorithms.
struct Subjects {
  brwhash::Algorithm at[kCount] = {};

  constexpr Subjects() {
    for (size_t i = 0; i < kCount; i++) {
      for (const brwhash::Algorithm& algorithm : kAlgorithms) {
        if (__builtin_strcmp(algorithm.name, kNames[i]) == 0) at[i] = algorithm;
      }
    }
  }
};

constexpr Subjects kSubjects;

alignas(64) u8 message[512 * 1024];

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
  if (message[1] == 0) {
    for (size_t i = 0; i < sizeof message; i++) message[i] = u8(i % 251);
  }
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

#if defined(BRWHASH_AVX2)
#include <cpuid.h>
#endif

NAPI_MODULE_INIT() {
#if defined(BRWHASH_AVX2) && !defined(BRWHASH_WITHOUT_ADX)
  unsigned eax, ebx, ecx, edx;
  brwhash::cpu_has_adx = __get_cpuid_count(7, 0, &eax, &ebx, &ecx, &edx) && (ebx & bit_ADX) != 0;
#endif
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
