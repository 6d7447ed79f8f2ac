// Counts the cycles of the algorithms named in BRWHASH_SUBJECTS, with no JavaScript between calls.

#include <node_api.h>
#include <time.h>

#include "../kernels/subjects.h"

#if defined(BRWHASH_GHASH)
#include <openssl/evp.h>
#endif

namespace {

template <class Work>
double nanoseconds_of(Work work) {
  timespec start, end;
  clock_gettime(CLOCK_MONOTONIC, &start);
  work();
  clock_gettime(CLOCK_MONOTONIC, &end);
  return 1e9 * double(end.tv_sec - start.tv_sec) + double(end.tv_nsec - start.tv_nsec);
}

// Each addition waits for the last, so each takes one cycle at the clock that the core has now.
// The addend is a register, since some CPUs fold chains of constants.
double nanoseconds_a_cycle() {
  constexpr int kAdditions = 1 << 16;
  const auto chain = [] {
    u64 sum = 0, step = 1;
    asm volatile("" : "+r"(step));
#pragma GCC unroll 64
    for (int i = 0; i < kAdditions; i++) {
      sum += step;
      asm volatile("" : "+r"(sum));
    }
  };
  // An interruption can only lengthen it.
  return __builtin_fmin(nanoseconds_of(chain), nanoseconds_of(chain)) / kAdditions;
}

struct Request {
  u32 subject, is_prepared, first, last, calls;
};

template <class Call>
double cycles_of(const Request& request, Call call) {
  const double time = nanoseconds_of([&] {
    for (u32 i = 0; i < request.calls; i++) {
      for (u32 length = request.first; length <= request.last; length++) call(length);
    }
  });
  return time / nanoseconds_a_cycle();
}

const u8* const kKey = message + 1;

#if defined(BRWHASH_GHASH)
// OpenSSL's GHASH, as AES-GCM that takes in associated data. Only that step is timed. The digest is
// the tag of one more message, and the nonce is the key's first 12 bytes.
double ghash_cycles(const Request& request, u8* digest) {
  EVP_CIPHER_CTX* const context = EVP_CIPHER_CTX_new();
  const auto start = [&] { EVP_EncryptInit_ex(context, EVP_aes_128_gcm(), nullptr, kKey, kKey); };
  int written;
  const auto absorb = [&](u32 length) {
    EVP_EncryptUpdate(context, nullptr, &written, message, int(length));
  };
  start();
  const double cycles = cycles_of(request, absorb);
  start();
  absorb(request.last);
  EVP_EncryptFinal_ex(context, digest, &written);
  EVP_CIPHER_CTX_ctrl(context, EVP_CTRL_GCM_GET_TAG, 16, digest);
  EVP_CIPHER_CTX_free(context);
  return cycles;
}
#endif

// Hashes a message of each length from `first` to `last`, `calls` times over.
double count(const Request& request, u8* digest) {
#if defined(BRWHASH_GHASH)
  if (__builtin_strcmp(kNames[request.subject], "ghash") == 0) return ghash_cycles(request, digest);
#endif
  const brwhash::Algorithm& algorithm = kSubjects.at[request.subject];
  if (!request.is_prepared) {
    return cycles_of(request, [&](u32 length) { algorithm.hash(kKey, message, length, digest); });
  }
  void* const prepared = __builtin_alloca(algorithm.prepared_size);
  algorithm.prepare(prepared, kKey);
  return cycles_of(request,
                   [&](u32 length) { algorithm.hash_prepared(prepared, message, length, digest); });
}

// run(request: Uint32Array, digest: Uint8Array): cycles
napi_value run(napi_env env, napi_callback_info info) {
  size_t given = 2;
  napi_value values[2], result;
  void* data[2];
  napi_get_cb_info(env, info, &given, values, nullptr, nullptr);
  for (size_t i = 0; i < 2; i++) {
    napi_get_typedarray_info(env, values[i], nullptr, nullptr, &data[i], nullptr, nullptr);
  }
  const double cycles = count(*static_cast<Request*>(data[0]), static_cast<u8*>(data[1]));
  napi_create_double(env, cycles, &result);
  return result;
}

}  // namespace

NAPI_MODULE_INIT() {
  set_up();
  napi_value function;
  napi_create_function(env, nullptr, 0, run, nullptr, &function);
  napi_set_named_property(env, exports, "run", function);
  return exports;
}
