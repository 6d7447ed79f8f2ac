// The calls of the C API that are made of its others: parts, verifying and wiping. JavaScript
// does these jobs itself, so the Wasm modules leave them out.
#define BRWHASH_ISA portable

#include "include/brwhash.h"
#include "lib/base.h"

using namespace brwhash::portable;

namespace {

// The right tag for a forged message is a secret, so it is wiped.
class Expected {
 public:
  ~Expected() { wipe(digest, sizeof digest); }

  // `status` is that of the call that wrote `digest`.
  brwhash_status judge(brwhash_status status, const brwhash_algorithm& algorithm, const u8* tag,
                       size_t tag_length) const {
    if (status != BRWHASH_OK) return status;
    const bool is_right =
        tag_length == algorithm.output_length && brwhash_equal(digest, tag, tag_length);
    return is_right ? BRWHASH_OK : BRWHASH_NOT_AUTHENTIC;
  }

  u8 digest[BRWHASH_MAX_OUTPUT_LENGTH];
};

bool is_all_zero(const u8* bytes, size_t size) {
  u8 any = 0;
  for (size_t i = 0; i < size; i++) any |= bytes[i];
  return any == 0;
}

}  // namespace

void brwhash_wipe(void* bytes, size_t length) { wipe(bytes, length); }

brwhash_status brwhash_hash_parts(const brwhash_algorithm* algorithm, const brwhash_key* key,
                                  const uint8_t* nonce, const brwhash_part* parts, size_t count,
                                  uint8_t* digest) {
  if (!algorithm->takes_parts) return BRWHASH_UNSUPPORTED;
  // A state starts inside its first part, so it cannot have none.
  if (count == 0) return brwhash_hash_framed(algorithm, key, nonce, nullptr, 0, digest);

  const brwhash_state state = {__builtin_alloca(algorithm->max_state_size),
                               algorithm->max_state_size};
  brwhash_status status = brwhash_start(algorithm, key, nonce, &state);
  for (size_t i = 0; i < count && status == BRWHASH_OK; i++) {
    if (i > 0) status = brwhash_next(algorithm, &state);
    if (status != BRWHASH_OK) break;
    status = brwhash_update(algorithm, &state, parts[i].bytes, parts[i].length);
  }
  if (status == BRWHASH_OK) return brwhash_finish(algorithm, &state, 0, digest);
  wipe(state.bytes, state.capacity);
  return status;
}

brwhash_status brwhash_hash(const brwhash_algorithm* algorithm, const brwhash_key* key,
                            const uint8_t* nonce, const void* message, size_t length,
                            uint8_t* digest) {
  if (u64{length} > BRWHASH_MAX_LENGTH) return BRWHASH_TOO_LONG;
  const brwhash_part only = {message, length};
  if (algorithm->takes_parts) return brwhash_hash_parts(algorithm, key, nonce, &only, 1, digest);
  return brwhash_hash_framed(algorithm, key, nonce, static_cast<const u8*>(message), length,
                             digest);
}

brwhash_status brwhash_verify(const brwhash_algorithm* algorithm, const brwhash_key* key,
                              const uint8_t* nonce, const void* message, size_t length,
                              const uint8_t* tag, size_t tag_length) {
  Expected expected;
  return expected.judge(brwhash_hash(algorithm, key, nonce, message, length, expected.digest),
                        *algorithm, tag, tag_length);
}

brwhash_status brwhash_verify_parts(const brwhash_algorithm* algorithm, const brwhash_key* key,
                                    const uint8_t* nonce, const brwhash_part* parts, size_t count,
                                    const uint8_t* tag, size_t tag_length) {
  Expected expected;
  return expected.judge(brwhash_hash_parts(algorithm, key, nonce, parts, count, expected.digest),
                        *algorithm, tag, tag_length);
}

brwhash_status brwhash_verify_state(const brwhash_algorithm* algorithm, const brwhash_state* state,
                                    const uint8_t* tag, size_t tag_length) {
  const size_t size = brwhash_state_size(algorithm, state, 0);
  if (state->capacity < size) return BRWHASH_SMALL_STATE;
  // Its tag would be the same under every key.
  if (is_all_zero(static_cast<const u8*>(state->bytes), size)) return BRWHASH_NOT_AUTHENTIC;

  const brwhash_state clone = {__builtin_alloca(size), size};
  copy(clone.bytes, state->bytes, size);
  Expected expected;
  return expected.judge(brwhash_finish(algorithm, &clone, 0, expected.digest), *algorithm, tag,
                        tag_length);
}
