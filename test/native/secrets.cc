// valgrind secrets STEP SEED
//
// Runs every implementation that Valgrind can with its key and message marked as undefined.
// Memcheck then reports each branch and each address that depends on them.

#include <valgrind/memcheck.h>

#include <cstdio>
#include <cstdlib>
#include <utility>

#include "subjects.h"
#include "ways.h"

namespace {

struct Secrets {
  uint8_t* place(Argument which, size_t size) {
    if (which == kKey || which == kMessage || which == kAad)
      VALGRIND_MAKE_MEM_UNDEFINED(bytes[which], size);
    return bytes[which];
  }

  // Silence would mean nothing unless Memcheck followed the secrets to the result.
  void inspect(const uint8_t* digest, size_t size) {
    std::vector<uint8_t> undefined(size);
    if (VALGRIND_GET_VBITS(digest, undefined.data(), size) == 1) {
      followed |= undefined[size - 2] == 0xff;
    }
    VALGRIND_MAKE_MEM_DEFINED(digest, size);
  }

  alignas(64) uint8_t bytes[kArguments][kLongestArgument];
  bool followed;
} memory;

// Judges what has run since the last call.
bool kept_secrets(const std::string& title) {
  const bool followed = std::exchange(memory.followed, false);
  if (VALGRIND_COUNT_ERRORS == 0 && followed) return true;
  std::printf("%s %s\n", title.c_str(),
              followed ? "branches on a secret, or makes an address of one"
                       : "gives a digest that Memcheck takes for public");
  return false;
}

}  // namespace

int main(int count, char** arguments) {
  if (count != 3) return 2;
  const auto lengths =
      lengths_by(std::strtoul(arguments[1], nullptr, 10), std::strtoul(arguments[2], nullptr, 10));
#if defined(BRWHASH_X86_64)
  // Valgrind carries out these instructions on any CPU, but does not report them.
  brwhash::cpu_has_adx = true;
#endif

  const std::vector<Subject> subjects = all_subjects();
  const char* table = nullptr;
  for (const Subject& subject : subjects) {
    Ways ways(subject.select(), memory);
    for (const size_t length : lengths) ways.run(length);
    ways.run_pieces();
    if (!kept_secrets(subject.title())) return 1;
    if (subject.table != table) std::printf("%s, ", table = subject.table);
  }
  for (const CipherSubject& subject : all_ciphers()) {
    for (const size_t length : lengths) run_cipher(subject.select(), memory, length);
    if (!kept_secrets(subject.title())) return 1;
  }
  std::printf("%zu implementations keep their secrets at %zu lengths\n",
              subjects.size() + all_ciphers().size(), lengths.size());
}
