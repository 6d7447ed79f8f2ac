// Hashes messages that lie flush against unreadable pages. A stray load ends the process.

#include <sys/mman.h>
#include <unistd.h>

#include <array>
#include <cstdio>
#include <cstring>
#include <vector>

#include "addon/cpu.h"

using Four = std::array<uint32_t, 4>;

// Whole pages, and enough for the bit-sliced kernels.
constexpr size_t kRoom = 128 * 1024;

int main() {
  const size_t page = size_t(sysconf(_SC_PAGESIZE));
  auto* memory = static_cast<uint8_t*>(
      mmap(nullptr, kRoom + 2 * page, PROT_NONE, MAP_PRIVATE | MAP_ANON, -1, 0));
  if (memory == MAP_FAILED || mprotect(memory + page, kRoom, PROT_READ | PROT_WRITE) != 0) return 1;
  // As frames, these bytes claim more than there is.
  std::memset(memory + page, 0xff, kRoom);

  int runs = 0;
  for (const brwhash::Table* table : brwhash::tables_for(brwhash::cpu_features())) {
    for (size_t i = 0; i < table->count; i++) {
      const brwhash::Algorithm& algorithm = table->algorithms[i];
      std::vector<uint8_t> key(algorithm.key_length, 0xff), digest(4 * algorithm.output_length);
      std::vector<uint64_t> state(algorithm.max_state_size / 8 + 1);
      for (size_t length = 0; length <= kRoom;
           length += length < 2200 ? 1 : 3 * 992 - length % 992) {
        for (const uint8_t* message : {memory + page, memory + page + kRoom - length}) {
          algorithm.hash(key.data(), message, length, digest.data());
          if (algorithm.start != nullptr) {
            algorithm.start(state.data(), key.data());
            algorithm.update(state.data(), message, length);
            algorithm.update(state.data(), message, length);
            algorithm.finish(state.data(), digest.data());
          }
          if (algorithm.batch != nullptr) {
            const uint32_t part = uint32_t(length / 4), rest = uint32_t(length) - 3 * part;
            for (const auto& lengths :
                 {Four{part, part, part, rest}, Four{rest, part, 2 * part, 0}}) {
              algorithm.batch(key.data(), message, lengths.data(), 4, digest.data());
            }
          }
          runs++;
        }
      }
    }
  }
  std::printf("%d runs stay in bounds\n", runs);
}
