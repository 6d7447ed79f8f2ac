/* Checks each case on standard input in every way, on every back end. A case is an algorithm's name
 * as a line, the key, the tag, and then as text the count of parts, and each one's length and
 * bytes.
 */
#include <brwhash.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static long cases;

#define EXPECT(condition) \
  if (!(condition)) exit(fprintf(stderr, "case %ld: %s\n", cases, #condition) ? 1 : 2)

static uint8_t data[8 << 20], secret[32], right[16];
static brwhash_part parts[2000];
static size_t count;

static void start_and_feed(const brwhash_algorithm* algorithm, const brwhash_key* key,
                           const brwhash_state* state) {
  EXPECT(brwhash_start(algorithm, key, NULL, state) == BRWHASH_OK);
  for (size_t i = 0; i < count; i++) {
    const size_t first = parts[i].length / 3;
    if (i > 0) EXPECT(brwhash_next(algorithm, state) == BRWHASH_OK);
    EXPECT(brwhash_update(algorithm, state, parts[i].bytes, first) == BRWHASH_OK);
    EXPECT(brwhash_update(algorithm, state, (const uint8_t*)parts[i].bytes + first,
                          parts[i].length - first) == BRWHASH_OK);
  }
}

static void check(const brwhash_algorithm* algorithm, const brwhash_key* key) {
  uint8_t tag[16], given[17] = {0};
  uint64_t room[BRWHASH_MAX_STATE_SIZE / 8];
  const brwhash_state state = {room, sizeof room};
  if (algorithm->takes_parts) {
    EXPECT(!brwhash_hash_parts(algorithm, key, NULL, parts, count, tag) && !memcmp(tag, right, 16));
  }
  if (count == 1) {
    EXPECT(!brwhash_hash(algorithm, key, NULL, data, parts->length, tag) &&
           !memcmp(tag, right, 16));
  }
  if (count > 0) start_and_feed(algorithm, key, &state);

  /* The right tag, one with a bit flipped, and three of other lengths. */
  const size_t lengths[] = {16, 16, 0, 15, 17};
  for (size_t i = 0; i < 5; i++) {
    memcpy(given, right, 16);
    if (i == 1) given[cases % 16] ^= (uint8_t)(1 << secret[0] % 8);
    const brwhash_status verdict = i == 0 ? BRWHASH_OK : BRWHASH_NOT_AUTHENTIC;
    if (algorithm->takes_parts) {
      EXPECT(brwhash_verify_parts(algorithm, key, NULL, parts, count, given, lengths[i]) ==
             verdict);
    }
    if (count == 1) {
      EXPECT(brwhash_verify(algorithm, key, NULL, data, parts->length, given, lengths[i]) ==
             verdict);
    }
    if (count > 0) {
      EXPECT(brwhash_verify_state(algorithm, &state, given, lengths[i]) == verdict);
    }
  }
  if (count > 0) EXPECT(!brwhash_finish(algorithm, &state, 0, tag) && !memcmp(tag, right, 16));
}

int main(void) {
  for (char name[16]; scanf("%15s", name) == 1; cases++) {
    EXPECT(getchar() == '\n' && fread(secret, 32, 1, stdin) && fread(right, 16, 1, stdin));
    EXPECT(scanf("%zu:", &count) == 1);
    for (size_t i = 0, at = 0; i < count; at += parts[i++].length) {
      parts[i].bytes = data + at;
      EXPECT(scanf("%zu:", &parts[i].length) == 1);
      EXPECT(fread(data + at, 1, parts[i].length, stdin) == parts[i].length);
    }

    const char* backend;
    for (unsigned rank = 0; (backend = brwhash_backend_name(~0u, rank)) != NULL; rank++) {
      brwhash_algorithm algorithm;
      uint64_t room[BRWHASH_MAX_PREPARED_SIZE / 8];
      EXPECT(brwhash_find_on(&algorithm, name, backend, ~0u) == BRWHASH_OK);
      const brwhash_key raw = {secret, 32, false}, prepared = {room, algorithm.prepared_size, true};
      EXPECT(brwhash_prepare(&algorithm, &raw, room) == BRWHASH_OK);
      check(&algorithm, &raw);
      check(&algorithm, &prepared);
    }
  }
  printf("%ld cases, best on %s\n", cases, brwhash_backend_name(~0u, 0));
}
