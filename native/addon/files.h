// Hashes many small files in one call, for the command: see src/cli/hash-ahead.ts. Linux only.
#pragma once

#if defined(__linux__)

#include <cstring>

#include "addon/call.h"
#include "addon/digest_text.h"
#include "lib/threads/small_files.h"

namespace brwhash {

// hashFiles(key, names, isInTree, verifies, digests, marks): the two flags are 0 or 1, and the rest
// are Uint8Arrays. For each file, `marks` has a 0, `names` a name that ends in a zero byte, and
// `digests` a digest in lower-case hex. It writes each digest or, if it `verifies`, compares with
// it. Then it sets the file's mark to 1, unless the file was skipped or does not match.
//
// It returns how many files, counting from the first, it has dealt with. Later marks mean nothing.
inline Napi::Value hash_files(Call& call) {
  constexpr size_t kMostFiles = 1024;
  const brwhash_algorithm* algorithm = call.algorithm();
  const size_t digits = 2 * algorithm->output_length;
  const Bytes raw = call.array(0, "key"), joined = call.array(1, "names");
  const bool is_in_tree = call.number(2, "isInTree", 1), verifies = call.number(3, "verifies", 1);
  const Bytes digests = call.array(4, "digests"), marks = call.array(5, "marks");
  const size_t count = marks.size;
  if (count > kMostFiles) call.refuse("marks", "is too long");
  if (digests.size != count * digits) call.refuse("digests", "has the wrong length");
  if (algorithm->nonce_length > 0) call.check(BRWHASH_UNSUPPORTED);
  if (!call.ok()) return {};

  // The arguments may overlap or be shared, so each name's bounds are found once.
  Text names[kMostFiles];
  Text rest(reinterpret_cast<const char*>(joined.data), joined.size);
  size_t found = 0;
  while (found < count && !rest.empty()) names[found++] = take_until(rest, '\0');
  // A zero byte within a name would pair the later digests with the wrong files.
  if (found < count || !rest.empty()) call.refuse("names", "must hold one name for each mark");

  uint64_t prepared[BRWHASH_MAX_PREPARED_SIZE / 8];
  brwhash_key key = {raw.data, raw.size, false};
  if (algorithm->max_key_length > 0) {
    call.check(brwhash_prepare(algorithm, &key, prepared));
    key = {prepared, algorithm->prepared_size, true};
  }

  const auto hash_one = [&](size_t i, const uint8_t* contents, size_t size) {
    uint8_t digest[BRWHASH_MAX_OUTPUT_LENGTH], text[2 * sizeof digest];
    if (brwhash_hash(algorithm, &key, nullptr, contents, size, digest) != BRWHASH_OK) return;
    uint8_t* given = digests.data + i * digits;
    for (size_t at = 0; at < algorithm->output_length; at += 8) {
      const Digits hex = hex_of(digest + at);
      std::memcpy((verifies ? text : given) + 2 * at, &hex, sizeof hex);
    }
    marks.data[i] = !verifies || brwhash_equal(text, given, digits);
    brwhash_wipe(digest, sizeof digest);
    brwhash_wipe(text, sizeof text);
  };
  const size_t done = call.ok() ? SmallFiles(names, count, is_in_tree, hash_one).run() : 0;
  brwhash_wipe(prepared, sizeof prepared);
  if (!call.ok()) return {};
  return Napi::Number::New(call.env(), double(done));
}

}  // namespace brwhash

#endif
