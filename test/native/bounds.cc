// Hashes messages that lie flush against unreadable pages. A stray load ends the process.

#include <sys/mman.h>
#include <unistd.h>

#include <cstdio>
#include <vector>

#include "addon/cpu.h"

int main() {
  const size_t page = size_t(sysconf(_SC_PAGESIZE));
  auto* memory =
      static_cast<uint8_t*>(mmap(nullptr, 3 * page, PROT_NONE, MAP_PRIVATE | MAP_ANON, -1, 0));
  if (memory == MAP_FAILED || mprotect(memory + page, page, PROT_READ) != 0) return 1;

  int runs = 0;
  for (const brwhash::Backend& backend : brwhash::usable_backends()) {
    for (size_t i = 0; i < backend.table->count; i++) {
      const brwhash::Algorithm& algorithm = backend.table->algorithms[i];
      std::vector<uint8_t> key(algorithm.key_length, 0xff), digest(algorithm.output_length);
      std::vector<uint64_t> state(algorithm.max_state_size / 8 + 1);
      for (size_t length = 0; length <= 2200; length++) {
        for (const uint8_t* message : {memory + page, memory + 2 * page - length}) {
          algorithm.hash(key.data(), message, length, digest.data());
          if (algorithm.start != nullptr) {
            algorithm.start(state.data(), key.data());
            algorithm.update(state.data(), message, length);
            algorithm.update(state.data(), message, length);
            algorithm.finish(state.data(), digest.data());
          }
          runs++;
        }
      }
    }
  }
  std::printf("%d runs stay in bounds\n", runs);
}
