/* brwhash: keyed hashes, MACs and ChaCha20-Poly1305 on the CPU's SIMD instructions. The code has
 * not been audited.
 *
 *   brwhash_algorithm mac;
 *   brwhash_key key = {key_bytes, 32, false};
 *   uint8_t tag[16];
 *   if (brwhash_find(&mac, "mac") != BRWHASH_OK) fail();
 *   if (brwhash_hash(&mac, &key, NULL, message, length, tag) != BRWHASH_OK) fail();
 *   if (brwhash_verify(&mac, &key, NULL, message, length, tag, sizeof tag) != BRWHASH_OK) refuse();
 *
 * `pkg-config --cflags --libs brwhash` gives the flags. No pointer may be NULL, but for an unused
 * nonce and for an array whose length is 0.
 *
 * The caller owns all memory, and nothing needs freeing. Any thread may call any function, but only
 * one call at a time may use a state. What a function writes must not overlap its other arguments,
 * and a call that fails has changed nothing, except as "Encrypting" says.
 */
#ifndef BRWHASH_H
#define BRWHASH_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif
/* Only the library's own build defines this. All else in the library is hidden. */
#ifdef BRWHASH_EXPORTING
#pragma GCC visibility push(default)
#endif

/* In bytes. A digest is a multiple of 8 of them. */
#define BRWHASH_MAX_OUTPUT_LENGTH 64
#define BRWHASH_MAX_PREPARED_SIZE 4096
#define BRWHASH_MAX_STATE_SIZE 32768
/* The longest message: the largest count that a double holds exactly. */
#define BRWHASH_MAX_LENGTH ((UINT64_C(1) << 53) - 1)

/* Prepared keys and states must be aligned to this. They are plain bytes without pointers, and
 * work only with the brwhash_algorithm that made them. Whatever they hold, no function reaches
 * outside its arguments. But never use them once they have been wiped or finished: a tag made after
 * that is one that anyone can forge. Copying a state clones it. Never clone that of "poly1305" or
 * of "wegmanCarter(...)": two tags from one state reveal the key. */
#define BRWHASH_ALIGNMENT 8

typedef enum brwhash_status {
  BRWHASH_OK,
  BRWHASH_NOT_FOUND,   /* No such algorithm, or no such back end on this CPU. */
  BRWHASH_UNSUPPORTED, /* The algorithm has no such call. */
  BRWHASH_BAD_KEY_LENGTH,
  BRWHASH_ZERO_KEY,    /* See brwhash_key. */
  BRWHASH_SMALL_STATE, /* See brwhash_state. */
  BRWHASH_TOO_LONG,    /* The message would pass BRWHASH_MAX_LENGTH. */
  BRWHASH_TOO_MANY_PARTS,
  BRWHASH_LARGE_BATCH,
  BRWHASH_NOT_AUTHENTIC,
  BRWHASH_LONG_PLAINTEXT, /* Over the cipher's limit. See BRWHASH_MAX_PLAINTEXT_LENGTH. */
  BRWHASH_OVERLAP         /* A cipher's output overlaps its input, and starts elsewhere. */
} brwhash_status;

/* The cause in words, which never show a key or a message. */
const char* brwhash_explain(brwhash_status status);

/* ---- Finding an algorithm */

/* Sizes and lengths are in bytes. It may be copied, and must not be changed. */
typedef struct brwhash_algorithm {
  const char* table; /* The instruction set that it runs on, such as "avx2". */
  size_t min_key_length, max_key_length;
  size_t nonce_length; /* Where this is 0, a `nonce` argument is ignored and may be NULL. */
  size_t output_length;
  size_t prepared_size; /* 0 for a one-time key, which cannot be prepared. */
  /* A state grows with the logarithm of the message's length, from the one size to the other. */
  size_t min_state_size, max_state_size;
  size_t bulk_size; /* Updates need this length for their full speed. 0 if a few KiB are enough. */
  bool takes_parts; /* See "Messages in parts". */
  bool takes_threads; /* See "Threads". */

  /* Private to the library. */
  const struct brwhash_implementation* implementation;
  const struct brwhash_masking* masking;
} brwhash_algorithm;

/* Finds the fastest code that this CPU can run. docs/algorithms.md defines the names:
 *
 *   MACs                 mac, macFields, hmacSha256, hmacSha384, hmacSha512
 *   for one message      poly1305
 *   keyed hashes (PRFs)  siphash24, siphash13, siptreehash24, siptreehash13, highwayhash64 to 256
 *   with no key          sha256, sha384, sha512
 *   universal hashes     polyhashP, brwhashP, decbrwhashP, decbrwhashPxC, hash2lN, vechash2lN
 *
 * P is 1305 or 1271, C is from 2 to 16 but not 4, and N is 128 or 256.
 *
 * A few digests of a universal hash reveal its key. "wegmanCarter(NAME)" turns one into a MAC.
 * Never use a nonce twice with the same key. */
brwhash_status brwhash_find(brwhash_algorithm* algorithm, const char* name);

/* A set of CPU features. */
typedef uint32_t brwhash_features;

/* Those that the library can use here. */
brwhash_features brwhash_cpu_features(void);

/* The name that Linux has for the feature 1 << bit. NULL after the last. */
const char* brwhash_feature_name(unsigned bit);

/* The back ends that can run here with no other features than those allowed, from the best at rank
 * 0. NULL after the last. All give the same results. */
const char* brwhash_backend_name(brwhash_features allowed, unsigned rank);

/* As brwhash_find, on the named back end. */
brwhash_status brwhash_find_on(brwhash_algorithm* algorithm, const char* name, const char* backend,
                               brwhash_features allowed);

/* ---- Keys */

/* A hash with no key takes one of length 0.
 *
 * "mac" and "macFields" give BRWHASH_ZERO_KEY for a key of all zeros, raw or prepared, since it has
 * been wiped or was never filled. So does a wegmanCarter whose hash key, after the first 32 bytes
 * of a raw key, is zero. */
typedef struct brwhash_key {
  const void* bytes;
  size_t length;
  bool is_prepared; /* The bytes are the `prepared_size` that brwhash_prepare wrote. */
} brwhash_key;

/* Derives once what each call would derive from a raw key.
 *
 *   uint64_t bytes[BRWHASH_MAX_PREPARED_SIZE / 8];
 *   if (brwhash_prepare(&mac, &key, bytes) != BRWHASH_OK) fail();
 *   brwhash_key prepared = {bytes, mac.prepared_size, true}; */
brwhash_status brwhash_prepare(const brwhash_algorithm* algorithm, const brwhash_key* key,
                               void* prepared);

/* Overwrites with zeros, even where a compiler would drop a memset. It is for keys, prepared keys
 * and states that will not be finished. */
void brwhash_wipe(void* bytes, size_t length);

/* ---- Whole messages
 *
 * A digest, which for a MAC is the tag, has `output_length` bytes. */

/* Where the algorithm `takes_parts`, the message is its only part. */
brwhash_status brwhash_hash(const brwhash_algorithm* algorithm, const brwhash_key* key,
                            const uint8_t* nonce, const void* message, size_t length,
                            uint8_t* digest);

/* Returns BRWHASH_OK, which is 0, only if the tag is right, and BRWHASH_NOT_AUTHENTIC if its bytes
 * or its length are wrong. Its time does not depend on how many of the bytes are right. */
brwhash_status brwhash_verify(const brwhash_algorithm* algorithm, const brwhash_key* key,
                              const uint8_t* nonce, const void* message, size_t length,
                              const uint8_t* tag, size_t tag_length);

/* Compares in a time that depends on `length` alone. Never pass a received tag's length. */
bool brwhash_equal(const uint8_t* a, const uint8_t* b, size_t length);

/* ---- Messages in parts
 *
 * For an algorithm that `takes_parts`, such as "macFields". The boundaries count: "ab", "c" is
 * another message than "a", "bc". */

#define BRWHASH_MAX_PARTS 255 /* "macFields" has no such limit. */

typedef struct brwhash_part {
  const void* bytes;
  size_t length;
} brwhash_part;

brwhash_status brwhash_hash_parts(const brwhash_algorithm* algorithm, const brwhash_key* key,
                                  const uint8_t* nonce, const brwhash_part* parts, size_t count,
                                  uint8_t* digest);

brwhash_status brwhash_verify_parts(const brwhash_algorithm* algorithm, const brwhash_key* key,
                                    const uint8_t* nonce, const brwhash_part* parts, size_t count,
                                    const uint8_t* tag, size_t tag_length);

/* ---- Messages in pieces */

/*   uint64_t bytes[BRWHASH_MAX_STATE_SIZE / 8];
 *   brwhash_state state = {bytes, sizeof bytes};
 *
 * A `capacity` of `max_state_size` is always enough. With less, a call may give
 * BRWHASH_SMALL_STATE: copy the bytes to a buffer of brwhash_state_size() bytes, wipe the old one,
 * and call again. */
typedef struct brwhash_state {
  void* bytes;
  size_t capacity;
} brwhash_state;

brwhash_status brwhash_start(const brwhash_algorithm* algorithm, const brwhash_key* key,
                             const uint8_t* nonce, const brwhash_state* state);

/* The capacity that a state needs to take `more` bytes and finish. */
size_t brwhash_state_size(const brwhash_algorithm* algorithm, const brwhash_state* state,
                          size_t more);

brwhash_status brwhash_update(const brwhash_algorithm* algorithm, const brwhash_state* state,
                              const void* data, size_t length);

/* Ends a part and starts another. A new state is in its first part. */
brwhash_status brwhash_next(const brwhash_algorithm* algorithm, const brwhash_state* state);

/* Wipes the state, which must be started again before any other use. `spare_bits` is 0, except that
 * for a universal hash over a prime field the last 1 to 7 bits of a message that is not empty may
 * be zeros that only pad it to whole bytes. */
brwhash_status brwhash_finish(const brwhash_algorithm* algorithm, const brwhash_state* state,
                              unsigned spare_bits, uint8_t* digest);

/* As brwhash_verify, for the message so far. It leaves the state as it is, so several tags can be
 * tried. Afterwards, finish or wipe the state. One that has been finished or wiped verifies
 * nothing. */
brwhash_status brwhash_verify_state(const brwhash_algorithm* algorithm, const brwhash_state* state,
                                    const uint8_t* tag, size_t tag_length);

/* ---- Messages that lie in one buffer
 *
 * These suit a binding, which copies its arguments anyway. Where the algorithm `takes_parts`, a
 * message here is a run of frames: each part's bytes, and then their count in 64 bits, lowest byte
 * first. Other input gives a meaningless digest, and so do too many parts. */

/* For other algorithms it is brwhash_hash. */
brwhash_status brwhash_hash_framed(const brwhash_algorithm* algorithm, const brwhash_key* key,
                                   const uint8_t* nonce, const uint8_t* message, size_t length,
                                   uint8_t* digest);

#define BRWHASH_MAX_BATCH_COUNT 1024
#define BRWHASH_MAX_BATCH_LENGTH 65536 /* Of all its messages together. */

/* The messages lie end to end, and so will their digests. It is unsupported for algorithms with a
 * one-time key or a nonce. */
brwhash_status brwhash_batch(const brwhash_algorithm* algorithm, const brwhash_key* key,
                             const uint8_t* messages, const uint32_t* lengths, size_t count,
                             uint8_t* digests);

/* ---- Encrypting
 *
 * "chacha20poly1305" is that of RFC 8439, and "xchacha20poly1305" the same with a nonce so long
 * that it can be random. Never use a nonce twice with the same key. Keys are never prepared.
 * The tag also covers `aad`, which is not encrypted. `output` may start where the input does. */

/* The sizes of those two ciphers. Beyond the longest plaintext, the block counter would repeat. */
#define BRWHASH_CIPHER_KEY_LENGTH 32
#define BRWHASH_CIPHER_TAG_LENGTH 16
#define BRWHASH_MAX_PLAINTEXT_LENGTH ((UINT64_C(1) << 38) - 64)

/* Lengths are in bytes. It may be copied, and must not be changed. */
typedef struct brwhash_cipher {
  const char* table;
  size_t key_length, nonce_length, tag_length;
  const struct brwhash_cipher_implementation* implementation; /* Private to the library. */
} brwhash_cipher;

brwhash_status brwhash_find_cipher(brwhash_cipher* cipher, const char* name);

brwhash_status brwhash_find_cipher_on(brwhash_cipher* cipher, const char* name, const char* backend,
                                      brwhash_features allowed);

/* Writes `length` bytes of ciphertext, and then the tag. */
brwhash_status brwhash_encrypt(const brwhash_cipher* cipher, const brwhash_key* key,
                               const uint8_t* nonce, const void* aad, size_t aad_length,
                               const void* plaintext, size_t length, void* output);

/* `length` counts the tag, so the plaintext is that much shorter. After BRWHASH_NOT_AUTHENTIC,
 * `output` holds zeros or, when decrypting in place, the ciphertext again. Until the call
 * returns it holds bytes that are not verified, so no other thread may use it. */
brwhash_status brwhash_decrypt(const brwhash_cipher* cipher, const brwhash_key* key,
                               const uint8_t* nonce, const void* aad, size_t aad_length,
                               const void* ciphertext, size_t length, void* output);

/* A cipher's state between pieces. Set it to zeros at a message's start, and keep it as secret as
 * the key. The two lengths count the bytes so far, and `sum` is the cipher's to use. */
typedef struct brwhash_progress {
  uint64_t aad_length, length, sum[3];
} brwhash_progress;

typedef struct brwhash_piece {
  const void* aad;
  size_t aad_length;
  const void* input; /* Without a tag. */
  size_t length;
  void* output;
  bool decrypts;
} brwhash_piece;

/* For a binding that cannot pass a whole message. All the aad comes before any input, and all but
 * the last piece of each are multiples of 64 bytes. `tag` is NULL until the last call, which writes
 * it and wipes `progress`. This verifies nothing: compare that tag by brwhash_equal before anything
 * uses the plaintext. */
brwhash_status brwhash_cipher_piece(const brwhash_cipher* cipher, const brwhash_key* key,
                                    const uint8_t* nonce, brwhash_progress* progress,
                                    const brwhash_piece* piece, uint8_t* tag);

/* ---- Threads
 *
 * These hash the start of a long input on several threads, which end before the call does, and
 * return the count of bytes hashed. The rest is for another call or for brwhash_update. They take
 * none where threads would not help, or where the state has less than `max_state_size`. */

#define BRWHASH_MAX_THREADS 4
#define BRWHASH_MIN_SHARED_LENGTH (2 << 20) /* Shorter input starts no threads. */

typedef struct brwhash_effort {
  unsigned microseconds; /* The call returns after about this long. */
  unsigned threads;      /* The caller included. 0 leaves it to the machine's CPUs and load. */
} brwhash_effort;

size_t brwhash_share(const brwhash_algorithm* algorithm, const brwhash_state* state,
                     const uint8_t* data, size_t length, brwhash_effort effort);

/* The device and the inode show that the descriptor is the system's own: a language's runtime may
 * give out other numbers. */
typedef struct brwhash_file {
  int descriptor;
  uint64_t device, inode;
  uint64_t position; /* Where to start reading. The descriptor's own is left alone. */
} brwhash_file;

/* Reads only the part of a regular file that is in the page cache. It works on Linux alone. */
size_t brwhash_share_file(const brwhash_algorithm* algorithm, const brwhash_state* state,
                          const brwhash_file* file, brwhash_effort effort);

#ifdef BRWHASH_EXPORTING
#pragma GCC visibility pop
#endif
#ifdef __cplusplus
}
#endif

#endif
