// bounds [STEP [SEED]]
//
// Runs every implementation with each of its arguments flush against an unreadable page, first at
// its start and then at its end. A stray load or store ends the process.

#include <signal.h>
#include <sys/mman.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <utility>

#include "subjects.h"
#include "ways.h"

namespace {

#if defined(__wasm__)

// Wasm has no pages to protect. The address sanitizer watches both ends of what malloc gives.
struct Guarded {
  uint8_t* place(Argument which, size_t size) {
    std::free(given[which]);
    given[which] = static_cast<uint8_t*>(std::calloc(size, 1));
    return given[which];
  }
  void inspect(const uint8_t*, size_t) {}

  uint8_t* given[kArguments] = {};
  bool at_end = true;
};

#else

struct Guarded {
  Guarded() {
    const size_t page = size_t(sysconf(_SC_PAGESIZE));
    for (uint8_t*& start : starts) {
      void* all =
          mmap(nullptr, kLongestArgument + 2 * page, PROT_NONE, MAP_PRIVATE | MAP_ANON, -1, 0);
      start = static_cast<uint8_t*>(all) + page;
      if (all == MAP_FAILED || mprotect(start, kLongestArgument, PROT_READ | PROT_WRITE) != 0) {
        std::abort();
      }
      std::memset(start, 0xff, kLongestArgument);
    }
  }

  uint8_t* place(Argument which, size_t size) {
    return starts[which] + (at_end ? kLongestArgument - size : 0);
  }
  void inspect(const uint8_t*, size_t) {}

  uint8_t* starts[kArguments];
  bool at_end = false;
};

#endif

std::string title;
size_t length_in_hand;

void report(int) {
  std::printf("%s reaches outside its arguments at %zu bytes\n", title.c_str(), length_in_hand);
  std::fflush(stdout);
  _exit(1);
}

}  // namespace

int main(int count, char** arguments) {
  const auto number = [&](int i) {
    return count > i ? std::strtoul(arguments[i], nullptr, 10) : 1;
  };
  signal(SIGSEGV, report);
  signal(SIGBUS, report);

  static Guarded memory;
  const std::vector<Subject> subjects = all_subjects();
  const std::vector<size_t> lengths = lengths_by(number(1), number(2));
  do {
    for (const Subject& subject : subjects) {
      title = subject.title();
      Ways ways(subject.select(), memory);
      for (const size_t length : lengths) ways.run(length_in_hand = length);
      ways.run_pieces();
    }
    for (const CipherSubject& subject : all_ciphers()) {
      title = subject.title();
      for (const size_t length : lengths)
        run_cipher(subject.select(), memory, length_in_hand = length);
    }
  } while (!std::exchange(memory.at_end, true));
  std::printf("%zu implementations stay in bounds at %zu lengths\n",
              subjects.size() + all_ciphers().size(), lengths.size());
}
