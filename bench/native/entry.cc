// Calls the class BENCH_SUBJECT of subjects.h in a loop, with no JavaScript between the calls.
// It builds both as an addon and as a Wasm module, and exports `run`.

#include "subjects.h"

namespace {

#if defined(__wasm__)
alignas(64) u8 message[512 << 10];
#else
alignas(64) u8 message[128 << 20];
#endif

// Byte i is i mod 251. Pages that no length reaches stay untouched.
void fill_message(u32 length) {
  static u32 filled = 0;
  for (; filled < length; filled++) message[filled] = u8(filled % 251);
}

// Hashes a message of each length from `first` to `last`, `calls` times over, and returns the first
// word of the last digest. If `chained`, each digest is part of the next raw key, so that the CPU
// cannot overlap the calls.
i32 run(u32 first, u32 last, u32 calls, u32 chained) {
  alignas(16) u8 key[128], digest[64] = {};
  fill_message(larger<u32>(BENCH_SUBJECT::kMessages * last, 1 + sizeof key));
  copy(key, message + 1, sizeof key);
  BENCH_SUBJECT subject(key);
  for (; calls > 0; calls--) {
    for (u32 length = first; length <= last; length++) {
      subject.hash(key, message, length, digest);
      // The compiler must not drop a call, or move any of its work out of the loop.
      asm volatile("" : : "r"(key), "r"(message), "r"(digest) : "memory");
      if (chained) store(key, load<u64>(digest) | 1);
    }
  }
  subject.end(digest);
  return i32(load<u32>(digest));
}

}  // namespace

#if defined(__wasm__)

extern "C" __attribute__((export_name("run"))) i32 run_export(u32 first, u32 last, u32 calls,
                                                              u32 chained) {
  return run(first, last, calls, chained);
}

#else

#include <node_api.h>
#if defined(BRWHASH_AVX2)
#include <cpuid.h>
#endif

NAPI_MODULE_INIT() {
#if defined(BRWHASH_AVX2)
  // As in lib/cpu.cc, which cannot be linked without every table.
  unsigned eax, ebx, ecx, edx;
  brwhash::cpu_has_slow_vectors =
      __get_cpuid(1, &eax, &ebx, &ecx, &edx) && (eax >> 8 & 0xf) + (eax >> 20 & 0xff) >= 26;
#endif
#if defined(BRWHASH_AVX2) && !defined(BRWHASH_WITHOUT_ADX)
  brwhash::cpu_has_adx = __get_cpuid_count(7, 0, &eax, &ebx, &ecx, &edx) && (ebx & bit_ADX) != 0;
#endif
  const auto callback = [](napi_env call_env, napi_callback_info info) {
    size_t count = 4;
    napi_value values[4], result;
    u32 x[4] = {};
    napi_get_cb_info(call_env, info, &count, values, nullptr, nullptr);
    for (size_t i = 0; i < 4; i++) napi_get_value_uint32(call_env, values[i], &x[i]);
    napi_create_int32(call_env, run(x[0], x[1], x[2], x[3]), &result);
    return result;
  };
  napi_value function;
  napi_create_function(env, nullptr, 0, callback, nullptr, &function);
  napi_set_named_property(env, exports, "run", function);
  return exports;
}

#endif
