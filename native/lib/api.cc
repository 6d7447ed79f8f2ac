// The C API's hashes. This checks each call, passes the key to the implementation, and masks the
// digest of a wegmanCarter. The rest of the API is in cipher.cc, cpu.cc, composed.cc and threads/.
#define BRWHASH_ISA portable

#include "include/brwhash.h"
#include "lib/base.h"
#include "lib/cpu.h"
#include "lib/names.h"

using namespace brwhash;
using namespace brwhash::portable;

namespace {

// Whether a key, raw or prepared, has been wiped or was never filled. Anyone could forge its tags.
inline bool is_zero_key(const Implementation& inner, const void* key) {
  if (!inner.refuses_zero_key) return false;
  u64 bits = 0;
  for (size_t i = 0; i < kRandomKeyLength; i += 8)
    bits |= load<u64>(static_cast<const u8*>(key) + i);
  return bits == 0;
}

// A key as the implementation takes it, for the length of a call.
class InnerKey {
 public:
  BRWHASH_NOINLINE InnerKey(const brwhash_algorithm& algorithm, const brwhash_key& key)
      : inner_(*algorithm.implementation),
        bytes_(static_cast<const u8*>(key.bytes) + pad_size(algorithm)) {
    if (key.is_prepared) {
      if (key.length != algorithm.prepared_size) status_ = BRWHASH_BAD_KEY_LENGTH;
      if (algorithm.prepared_size == 0) status_ = BRWHASH_UNSUPPORTED;
    } else if (key.length < algorithm.min_key_length || key.length > algorithm.max_key_length) {
      status_ = BRWHASH_BAD_KEY_LENGTH;
    } else if (algorithm.masking) {
      if (algorithm.masking->is_zero_key(inner_, bytes_)) refuse_zero();
    } else if (inner_.fit_key != nullptr) {
      inner_.fit_key(fitted_, bytes_, key.length);
      bytes_ = fitted_;
    }
    if (status_ == BRWHASH_OK && is_zero_key(inner_, bytes_)) refuse_zero();
  }
  InnerKey(const InnerKey&) = delete;
  ~InnerKey() {
    if (bytes_ == fitted_) wipe(fitted_, inner_.key_length);
  }

  brwhash_status status() const { return status_; }
  const u8* bytes() const { return bytes_; }

 private:
  // Forces a branch, so that the status is a constant and not a value computed from the key.
  void refuse_zero() {
    __asm__ volatile("");
    status_ = BRWHASH_ZERO_KEY;
  }

  const Implementation& inner_;
  const u8* bytes_;
  brwhash_status status_ = BRWHASH_OK;
  u8 fitted_[kMaxKeyLength];
};

}  // namespace

__attribute__((cold)) brwhash_status brwhash::find(brwhash_algorithm& algorithm, const char* name,
                                                   Features features) {
  const char* hash_name = after("wegmanCarter(", name);
  brwhash_algorithm found = {};
  const Table* table;
  for (unsigned rank = 0; (table = table_for(features, rank)) != nullptr; rank++) {
    if (hash_name != nullptr && found.masking == nullptr) found.masking = table->masking;
    if (found.implementation != nullptr) continue;
    found.implementation =
        hash_name ? find_row(table->hashes, hash_name, ")") : find_row(table->hashes, name);
    found.table = table->instruction_set;
  }
  if (found.implementation == nullptr) return BRWHASH_NOT_FOUND;

  const Implementation& inner = *found.implementation;
  if (hash_name != nullptr) {
    if (inner.addition == Addition::kNone) return BRWHASH_NOT_FOUND;
    found.nonce_length = kNonceLength;
  }
  const size_t front = pad_size(found);
  found.min_key_length = inner.fit_key ? 1 : front + inner.key_length;
  found.max_key_length = inner.fit_key ? SIZE_MAX : front + inner.key_length;
  found.output_length = inner.output_length;
  found.prepared_size = front + inner.prepared_size;
  found.min_state_size = front + inner.min_state_size;
  found.max_state_size = front + inner.max_state_size;
  found.bulk_size = inner.bulk_size;
  found.takes_parts = inner.next != nullptr;
#if !defined(__wasm__)
  found.takes_threads = inner.summarize != nullptr;
#endif
  copy(&algorithm, &found, sizeof found);
  return BRWHASH_OK;
}

brwhash_status brwhash_find(brwhash_algorithm* algorithm, const char* name) {
  return find(*algorithm, name, brwhash_cpu_features());
}

const char* brwhash_explain(brwhash_status status) {
  switch (status) {
    case BRWHASH_ZERO_KEY:
      return "key must not be all zeros: was it wiped, or never filled? "
             "(wegmanCarter also refuses a hash key of all zeros, after the first 32 bytes)";
    case BRWHASH_TOO_LONG:
      return "data would take the message past 2^53 - 1 bytes";
    case BRWHASH_TOO_MANY_PARTS:
      return "next would start part 256 of at most 255";
#if defined(__wasm__)
    // JavaScript's checks leave no other cause, so a module needs no more words.
    default:
      break;
#else
    case BRWHASH_OK:
      return "no error";
    case BRWHASH_NOT_FOUND:
      return "no such algorithm or back end";
    case BRWHASH_UNSUPPORTED:
      return "the algorithm has no such call";
    case BRWHASH_BAD_KEY_LENGTH:
      return "key has the wrong length";
    case BRWHASH_SMALL_STATE:
      return "state is too short";
    case BRWHASH_LARGE_BATCH:
      return "the batch is too large";
    case BRWHASH_NOT_AUTHENTIC:
      return "the message is not authentic";
    case BRWHASH_LONG_PLAINTEXT:
      return "the plaintext is too long for the cipher";
    case BRWHASH_OVERLAP:
      return "output must start where the input does, or not overlap it";
#endif
  }
  return "no such status";
}

brwhash_status brwhash_prepare(const brwhash_algorithm* algorithm, const brwhash_key* key,
                               void* prepared) {
  if (algorithm->prepared_size == 0 || key->is_prepared) return BRWHASH_UNSUPPORTED;
  const InnerKey own(*algorithm, *key);
  if (own.status()) return own.status();
  const size_t front = pad_size(*algorithm);
  copy(prepared, key->bytes, front);
  algorithm->implementation->prepare(static_cast<u8*>(prepared) + front, own.bytes());
  return BRWHASH_OK;
}

static BRWHASH_NOINLINE brwhash_status hash_with_any_key(const brwhash_algorithm* algorithm,
                                                         const brwhash_key* key,
                                                         const uint8_t* nonce,
                                                         const uint8_t* message, size_t length,
                                                         uint8_t* digest) {
  const Implementation& inner = *algorithm->implementation;
  const InnerKey own(*algorithm, *key);
  if (own.status()) return own.status();
  if (key->is_prepared) {
    inner.hash_prepared(own.bytes(), message, length, digest);
  } else {
    inner.hash(own.bytes(), message, length, digest);
  }
  if (algorithm->masking) {
    u8 pad[kPadSize];
    algorithm->masking->make_pad(pad, static_cast<const u8*>(key->bytes), nonce);
    algorithm->masking->add_pad(inner, digest, pad);
  }
  return BRWHASH_OK;
}

brwhash_status brwhash_hash_framed(const brwhash_algorithm* algorithm, const brwhash_key* key,
                                   const uint8_t* nonce, const uint8_t* message, size_t length,
                                   uint8_t* digest) {
  // A fast path for the usual key, which the implementation takes as it is.
  const Implementation& inner = *algorithm->implementation;
  const size_t own_length = key->is_prepared ? inner.prepared_size : inner.key_length;
  const bool is_own = key->length == own_length && (own_length > 0 || !key->is_prepared);
  if (algorithm->masking || !is_own || is_zero_key(inner, key->bytes)) {
    return hash_with_any_key(algorithm, key, nonce, message, length, digest);
  }
  if (key->is_prepared) {
    inner.hash_prepared(key->bytes, message, length, digest);
  } else {
    inner.hash(static_cast<const u8*>(key->bytes), message, length, digest);
  }
  return BRWHASH_OK;
}

brwhash_status brwhash_batch(const brwhash_algorithm* algorithm, const brwhash_key* key,
                             const uint8_t* messages, const uint32_t* lengths, size_t count,
                             uint8_t* digests) {
  const Implementation& inner = *algorithm->implementation;
  if (inner.batch == nullptr || algorithm->masking) return BRWHASH_UNSUPPORTED;
  if (count > kBatchCount) return BRWHASH_LARGE_BATCH;
  u64 total = 0;
  for (size_t i = 0; i < count; i++) total += lengths[i];
  if (total > kBatchSize) return BRWHASH_LARGE_BATCH;

  const InnerKey own(*algorithm, *key);
  if (own.status()) return own.status();
  if (key->is_prepared) {
    inner.batch_prepared(own.bytes(), messages, lengths, count, digests);
  } else {
    inner.batch(own.bytes(), messages, lengths, count, digests);
  }
  return BRWHASH_OK;
}

bool brwhash_equal(const uint8_t* a, const uint8_t* b, size_t length) {
  // Volatile, so that the compiler cannot stop at the first difference.
  volatile u8 difference = 0;
  for (size_t i = 0; i < length; i++) difference = u8(difference | (a[i] ^ b[i]));
  return difference == 0;
}

brwhash_status brwhash_start(const brwhash_algorithm* algorithm, const brwhash_key* key,
                             const uint8_t* nonce, const brwhash_state* state) {
  if (state->capacity < algorithm->min_state_size) return BRWHASH_SMALL_STATE;
  const Implementation& inner = *algorithm->implementation;
  const InnerKey own(*algorithm, *key);
  if (own.status()) return own.status();
  if (key->is_prepared) {
    inner.start_prepared(inner_state(*algorithm, *state), own.bytes());
  } else {
    inner.start(inner_state(*algorithm, *state), own.bytes());
  }
  if (algorithm->masking) {
    algorithm->masking->make_pad(static_cast<u8*>(state->bytes), static_cast<const u8*>(key->bytes),
                                 nonce);
  }
  return BRWHASH_OK;
}

size_t brwhash_state_size(const brwhash_algorithm* algorithm, const brwhash_state* state,
                          size_t more) {
  if (state->capacity < algorithm->min_state_size) return algorithm->min_state_size;
  return pad_size(*algorithm) +
         algorithm->implementation->state_size(inner_state(*algorithm, *state), more);
}

static bool has_capacity(const brwhash_algorithm* algorithm, const brwhash_state* state,
                         size_t more) {
  return state->capacity >= algorithm->max_state_size ||
         state->capacity >= brwhash_state_size(algorithm, state, more);
}

brwhash_status brwhash_update(const brwhash_algorithm* algorithm, const brwhash_state* state,
                              const void* data, size_t length) {
  if (!has_capacity(algorithm, state, length)) return BRWHASH_SMALL_STATE;
  const bool fits = algorithm->implementation->update(inner_state(*algorithm, *state),
                                                      static_cast<const u8*>(data), length);
  return fits ? BRWHASH_OK : BRWHASH_TOO_LONG;
}

brwhash_status brwhash_next(const brwhash_algorithm* algorithm, const brwhash_state* state) {
  const Implementation& inner = *algorithm->implementation;
  if (inner.next == nullptr) return BRWHASH_UNSUPPORTED;
  if (!has_capacity(algorithm, state, 0)) return BRWHASH_SMALL_STATE;
  return inner.next(inner_state(*algorithm, *state)) ? BRWHASH_OK : BRWHASH_TOO_MANY_PARTS;
}

brwhash_status brwhash_finish(const brwhash_algorithm* algorithm, const brwhash_state* state,
                              unsigned spare_bits, uint8_t* digest) {
  const Implementation& inner = *algorithm->implementation;
  if (spare_bits > (inner.finish_bits && !algorithm->masking ? 7 : 0)) return BRWHASH_UNSUPPORTED;
  if (!has_capacity(algorithm, state, 0)) return BRWHASH_SMALL_STATE;
  if (spare_bits > 0) {
    inner.finish_bits(inner_state(*algorithm, *state), spare_bits, digest);
  } else {
    inner.finish(inner_state(*algorithm, *state), digest);
  }
  if (algorithm->masking)
    algorithm->masking->add_pad(inner, digest, static_cast<u8*>(state->bytes));
  return BRWHASH_OK;
}
