/* Uses the library as a program in C does: through its header alone, with no Node. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "include/brwhash.h"

static int expectations;

#define EXPECT(condition) expect(condition, #condition, __LINE__)

static void expect(bool holds, const char* text, int line) {
  expectations++;
  if (holds) return;
  printf("line %d: %s does not hold\n", line, text);
  exit(1);
}

static uint8_t data[4 << 20];
static uint8_t digest[BRWHASH_MAX_OUTPUT_LENGTH], other[2 * BRWHASH_MAX_OUTPUT_LENGTH];
static uint64_t prepared_bytes[BRWHASH_MAX_PREPARED_SIZE / 8];
static uint64_t state_bytes[BRWHASH_MAX_STATE_SIZE / 8];
static const brwhash_state state = {state_bytes, sizeof state_bytes};

static brwhash_algorithm found(const char* name) {
  brwhash_algorithm algorithm;
  EXPECT(brwhash_find(&algorithm, name) == BRWHASH_OK);
  return algorithm;
}

static bool digest_is(const char* hex) {
  char text[2 * sizeof digest + 1];
  for (size_t i = 0; i < strlen(hex) / 2; i++) snprintf(text + 2 * i, 3, "%02x", digest[i]);
  return strcmp(text, hex) == 0;
}

/* Cases 2 and 6 of RFC 4231: a key that is padded, and one that is hashed. */
static void hmac_takes_any_key(void) {
  const brwhash_algorithm hmac = found("hmacSha256");
  const char* text = "what do ya want for nothing?";
  brwhash_key key = {"Jefe", 4, false};
  EXPECT(brwhash_hash(&hmac, &key, NULL, (const uint8_t*)text, strlen(text), digest) == BRWHASH_OK);
  EXPECT(digest_is("5bdcc146bf60754e6a042426089575c75a003f089d2739839dec58b964ec3843"));

  uint8_t bytes[131];
  key = (brwhash_key){memset(bytes, 0xaa, sizeof bytes), sizeof bytes, false};
  text = "Test Using Larger Than Block-Size Key - Hash Key First";
  EXPECT(brwhash_hash(&hmac, &key, NULL, (const uint8_t*)text, strlen(text), digest) == BRWHASH_OK);
  EXPECT(digest_is("60e431591ee0b67f0d8a26aacbf5b77f8e0bc6213728c5140546040f0ee37f54"));

  key.length = 0;
  EXPECT(brwhash_hash(&hmac, &key, NULL, data, 1, digest) == BRWHASH_BAD_KEY_LENGTH);
}

/* Each back end, a prepared key, a state and threads all give the digest of one call. */
static void all_ways_agree(const char* name) {
  const brwhash_algorithm best = found(name);
  const brwhash_key raw = {data + 1, best.min_key_length, false};
  const uint8_t* nonce = data + 99;
  EXPECT(brwhash_hash(&best, &raw, nonce, data, sizeof data, digest) == BRWHASH_OK);

  const char* backend;
  for (unsigned rank = 0; (backend = brwhash_backend_name(~0u, rank)) != NULL; rank++) {
    brwhash_algorithm each;
    EXPECT(brwhash_find_on(&each, name, backend, ~0u) == BRWHASH_OK);
    const brwhash_key prepared = {prepared_bytes, each.prepared_size, true};
    EXPECT(brwhash_prepare(&each, &raw, prepared_bytes) == BRWHASH_OK);
    EXPECT(brwhash_hash(&each, &prepared, nonce, data, sizeof data, other) == BRWHASH_OK);
    EXPECT(brwhash_equal(digest, other, each.output_length));

    EXPECT(brwhash_start(&each, &prepared, nonce, &state) == BRWHASH_OK);
    EXPECT(brwhash_update(&each, &state, data, 5) == BRWHASH_OK);
    const brwhash_effort effort = {60000000, 2};
    const size_t done = 5 + brwhash_share(&each, &state, data + 5, sizeof data - 5, effort);
    EXPECT((done > 5) == each.takes_threads);
    EXPECT(brwhash_update(&each, &state, data + done, sizeof data - done) == BRWHASH_OK);
    EXPECT(brwhash_verify_state(&each, &state, digest, each.output_length) == BRWHASH_OK);
    EXPECT(brwhash_finish(&each, &state, 0, other) == BRWHASH_OK);
    EXPECT(brwhash_equal(digest, other, each.output_length));
    other[each.output_length - 1] ^= 1;
    EXPECT(!brwhash_equal(digest, other, each.output_length));

    /* Anyone can compute the tag of a finished state. */
    EXPECT(brwhash_finish(&each, &state, 0, other) == BRWHASH_OK);
    EXPECT(brwhash_verify_state(&each, &state, other, each.output_length) == BRWHASH_NOT_AUTHENTIC);
  }
}

static void a_small_state_grows(void) {
  const brwhash_algorithm mac = found("mac");
  const brwhash_key key = {data, 32, false};
  brwhash_state small = {state_bytes, mac.min_state_size - 1};
  EXPECT(brwhash_start(&mac, &key, NULL, &small) == BRWHASH_SMALL_STATE);
  small.capacity++;
  EXPECT(brwhash_start(&mac, &key, NULL, &small) == BRWHASH_OK);
  EXPECT(brwhash_update(&mac, &small, data, 9999) == BRWHASH_SMALL_STATE);
  small.capacity = brwhash_state_size(&mac, &small, 9999);
  EXPECT(brwhash_update(&mac, &small, data, 9999) == BRWHASH_OK);
  EXPECT(brwhash_finish(&mac, &small, 0, other) == BRWHASH_OK);
  EXPECT(brwhash_hash(&mac, &key, NULL, data, 9999, digest) == BRWHASH_OK);
  EXPECT(brwhash_equal(digest, other, 16));

  const uint32_t lengths[] = {0, 9999, BRWHASH_MAX_BATCH_LENGTH};
  EXPECT(brwhash_batch(&mac, &key, data, lengths, 2, other) == BRWHASH_OK);
  EXPECT(brwhash_equal(digest, other + 16, 16));
  EXPECT(brwhash_batch(&mac, &key, data, lengths, 3, other) == BRWHASH_LARGE_BATCH);
}

static void parts_are_checked(void) {
  const brwhash_algorithm mac = found("mac"), fields = found("macFields");
  const brwhash_algorithm masked = found("wegmanCarter(vechash2l128)");
  const brwhash_key key = {data, 32, false}, longer = {data, 48, false};
  static const brwhash_part empty[BRWHASH_MAX_PARTS + 1];
  EXPECT(brwhash_hash_parts(&masked, &longer, data, empty, 255, digest) == BRWHASH_OK);
  EXPECT(brwhash_hash_parts(&masked, &longer, data, empty, 256, digest) == BRWHASH_TOO_MANY_PARTS);
  EXPECT(brwhash_verify_parts(&masked, &longer, data, empty, 255, digest, 16) == BRWHASH_OK);
  EXPECT(brwhash_hash_parts(&mac, &key, NULL, empty, 1, digest) == BRWHASH_UNSUPPORTED);
  EXPECT(brwhash_verify_parts(&fields, &longer, NULL, NULL, 0, digest, 16) ==
         BRWHASH_BAD_KEY_LENGTH);
  EXPECT(brwhash_verify(&mac, &longer, NULL, NULL, 0, digest, 16) == BRWHASH_BAD_KEY_LENGTH);
  if (SIZE_MAX > BRWHASH_MAX_LENGTH) {
    EXPECT(brwhash_hash(&mac, &key, NULL, data, SIZE_MAX, digest) == BRWHASH_TOO_LONG);
  }
  brwhash_wipe(digest + 1, 14);
  EXPECT(digest[0] != 0 && digest[15] != 0 && memcmp(digest + 1, (uint8_t[14]){0}, 14) == 0);
}

static void unsafe_calls_are_refused(void) {
  brwhash_algorithm none;
  brwhash_cipher no_cipher;
  EXPECT(brwhash_find_cipher(&no_cipher, "xchacha20") == BRWHASH_NOT_FOUND);
  EXPECT(brwhash_find(&none, "chacha20poly1305") == BRWHASH_NOT_FOUND);
  EXPECT(brwhash_find(&none, "md5") == BRWHASH_NOT_FOUND);
  EXPECT(brwhash_find(&none, "wegmanCarter(mac)") == BRWHASH_NOT_FOUND);
  EXPECT(brwhash_find_on(&none, "mac", "native-avx2", 0) == BRWHASH_NOT_FOUND);

  EXPECT(found("vechash2l128").takes_parts && !found("hash2l128").takes_parts);

  const uint32_t length = 1;
  const brwhash_algorithm once = found("poly1305"), masked = found("wegmanCarter(polyhash1271)");
  brwhash_key key = {data, 32, false};
  EXPECT(brwhash_prepare(&once, &key, prepared_bytes) == BRWHASH_UNSUPPORTED);
  EXPECT(brwhash_batch(&once, &key, data, &length, 1, digest) == BRWHASH_UNSUPPORTED);
  EXPECT(brwhash_hash(&masked, &key, data, data, 1, digest) == BRWHASH_BAD_KEY_LENGTH);

  /* Modulo 2^127 - 1, the key's top two bits do not count. */
  const uint8_t zero[48] = {[0] = 1, [47] = 0xc0};
  key = (brwhash_key){zero, sizeof zero, false};
  EXPECT(brwhash_hash(&masked, &key, data, data, 1, digest) == BRWHASH_ZERO_KEY);
  EXPECT(strstr(brwhash_explain(BRWHASH_ZERO_KEY), "all zeros") != NULL);
  key.bytes = data;
  EXPECT(brwhash_batch(&masked, &key, data, &length, 1, digest) == BRWHASH_UNSUPPORTED);
}

static void a_wiped_key_is_refused(const char* name) {
  const brwhash_algorithm mac = found(name);
  const uint32_t length = 0;
  uint8_t bytes[32] = {0};
  const brwhash_key raw = {bytes, sizeof bytes, false};
  const brwhash_key prepared = {prepared_bytes, mac.prepared_size, true};
  for (size_t i = 0; i < sizeof bytes; bytes[i++] = 0) {
    bytes[i] = 1;
    EXPECT(brwhash_prepare(&mac, &raw, prepared_bytes) == BRWHASH_OK);
  }
  EXPECT(brwhash_prepare(&mac, &raw, prepared_bytes) == BRWHASH_ZERO_KEY);
  brwhash_wipe(prepared_bytes, mac.prepared_size);
  for (int i = 0; i < 2; i++) {
    const brwhash_key* key = i ? &prepared : &raw;
    EXPECT(brwhash_hash(&mac, key, NULL, data, 1, digest) == BRWHASH_ZERO_KEY);
    EXPECT(brwhash_hash_framed(&mac, key, NULL, data, 0, digest) == BRWHASH_ZERO_KEY);
    EXPECT(brwhash_verify(&mac, key, NULL, data, 1, digest, 16) == BRWHASH_ZERO_KEY);
    EXPECT(brwhash_batch(&mac, key, data, &length, 1, digest) == BRWHASH_ZERO_KEY);
    EXPECT(brwhash_start(&mac, key, NULL, &state) == BRWHASH_ZERO_KEY);
  }
}

static bool is_all(uint8_t byte, const uint8_t* bytes, size_t length) {
  while (length > 0 && bytes[length - 1] == byte) length--;
  return length == 0;
}

static void a_cipher_loses_nothing(const char* name) {
  enum { kLength = 20000, kSealed = kLength + BRWHASH_CIPHER_TAG_LENGTH };
  static uint8_t sealed[kSealed], buffer[kSealed + 1];
  brwhash_cipher c;
  EXPECT(brwhash_find_cipher(&c, name) == BRWHASH_OK);
  const brwhash_key key = {data, 32, false}, wrong = {data + 1, 32, false};
  const uint8_t *nonce = data + 50, *aad = data + 9;
  EXPECT(brwhash_encrypt(&c, &key, nonce, aad, 70, data, kLength, sealed) == BRWHASH_OK);

  memset(buffer, 1, sizeof buffer);
  EXPECT(brwhash_decrypt(&c, &wrong, nonce, aad, 70, sealed, kSealed, buffer) ==
         BRWHASH_NOT_AUTHENTIC);
  EXPECT(is_all(0, buffer, kLength) && buffer[kLength] == 1);
  EXPECT(brwhash_decrypt(&c, &key, nonce, NULL, 0, sealed, 15, NULL) == BRWHASH_NOT_AUTHENTIC);

  /* In place, each refusal leaves the ciphertext for the next try. */
  memcpy(buffer, sealed, kSealed);
  EXPECT(brwhash_decrypt(&c, &wrong, nonce, aad, 70, buffer, kSealed, buffer) ==
         BRWHASH_NOT_AUTHENTIC);
  EXPECT(brwhash_decrypt(&c, &key, nonce, aad, 70, buffer, kSealed, buffer + 1) == BRWHASH_OVERLAP);
  EXPECT(brwhash_encrypt(&c, &key, nonce, aad, 70, buffer + 20, 5, buffer) == BRWHASH_OVERLAP);
  const brwhash_key brief = {data, 31, false};
  EXPECT(brwhash_encrypt(&c, &brief, nonce, aad, 70, buffer, 5, buffer) == BRWHASH_BAD_KEY_LENGTH);
#if SIZE_MAX > UINT32_MAX
  const size_t too_long = BRWHASH_MAX_PLAINTEXT_LENGTH + 1;
  EXPECT(brwhash_encrypt(&c, &key, nonce, aad, 0, buffer, too_long, buffer) ==
         BRWHASH_LONG_PLAINTEXT);
  EXPECT(brwhash_decrypt(&c, &key, nonce, aad, 0, buffer, too_long + 16, buffer) ==
         BRWHASH_LONG_PLAINTEXT);
#endif
  EXPECT(brwhash_decrypt(&c, &key, nonce, aad, 70, buffer, kSealed, buffer) == BRWHASH_OK);
  EXPECT(memcmp(buffer, data, kLength) == 0);

  brwhash_progress progress = {0};
  const brwhash_piece pieces[] = {{aad, 64, NULL, 0, NULL, false},
                                  {aad + 64, 6, data, 128, buffer, false},
                                  {NULL, 0, data + 128, kLength - 128, buffer + 128, false},
                                  {NULL, 0, NULL, 0, NULL, false}};
  for (int i = 0; i < 3; i++) {
    EXPECT(brwhash_cipher_piece(&c, &key, nonce, &progress, &pieces[i], NULL) == BRWHASH_OK);
  }
  for (int i = 0; i < 3; i += 2) {
    EXPECT(brwhash_cipher_piece(&c, &key, nonce, &progress, &pieces[i], NULL) ==
           BRWHASH_UNSUPPORTED);
  }
  EXPECT(brwhash_cipher_piece(&c, &key, nonce, &progress, &pieces[3], buffer + kLength) ==
         BRWHASH_OK);
  EXPECT(memcmp(buffer, sealed, kSealed) == 0 && is_all(0, (uint8_t*)&progress, sizeof progress));

  /* The counter's last block serves, and the next does not. */
  progress.length = BRWHASH_MAX_PLAINTEXT_LENGTH - 64;
  brwhash_piece last = {NULL, 0, data, 65, buffer, false};
  EXPECT(brwhash_cipher_piece(&c, &key, nonce, &progress, &last, NULL) == BRWHASH_LONG_PLAINTEXT);
  last.length = 64;
  EXPECT(brwhash_cipher_piece(&c, &key, nonce, &progress, &last, digest) == BRWHASH_OK);
}

int main(void) {
  for (size_t i = 0; i < sizeof data; i++) data[i] = (uint8_t)(i % 251);
  hmac_takes_any_key();
  const char* names[] = {"mac",
                         "macFields",
                         "hmacSha512",
                         "siphash24",
                         "wegmanCarter(decbrwhash1271x3)",
                         "wegmanCarter(hash2l256)"};
  for (size_t i = 0; i < sizeof names / sizeof *names; i++) all_ways_agree(names[i]);
  a_small_state_grows();
  parts_are_checked();
  unsafe_calls_are_refused();
  a_wiped_key_is_refused("mac");
  a_wiped_key_is_refused("macFields");
  a_cipher_loses_nothing("chacha20poly1305");
  a_cipher_loses_nothing("xchacha20poly1305");
  printf("%d expectations hold\n", expectations);
  return 0;
}
