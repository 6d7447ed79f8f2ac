// Runs SHA-2's assembly and its C++ twin on the same memory, and compares all of it. It is built
// once with BRWHASH_AVX2 and once with BRWHASH_SSE41.

#define BRWHASH_ISA twin

#include <cstdio>
#include <cstring>
#include <random>

#include "lib/sha2/schedules.h"

using namespace brwhash::twin;

namespace {

std::mt19937 generator(1305);
int runs = 0;

template <class W>
bool agree() {
  using Schedules = sha2::Schedules<W>;
  struct Memory {
    typename Schedules::Group current, next;
    sha2::Chain<W> chain;
  };
  // One count past the lanes stands for a whole group with another behind it.
  for (size_t count = 1; count <= kLanes<W> + 1; count++, runs++) {
    u8 bytes[sizeof(Memory)];
    for (u8& byte : bytes) byte = u8(generator());
    auto ours = load<Memory>(bytes), theirs = ours;
    const bool more = count > kLanes<W>;
    Schedules::run_best(ours.chain, ours.current, count - more, more ? ours.next : nullptr);
    Schedules::run_group(theirs.chain, theirs.current, count - more, more ? theirs.next : nullptr);
    if (std::memcmp(&ours, &theirs, sizeof ours) != 0) {
      std::printf("SHA-%zu differs on a count of %zu\n", 64 * sizeof(W), count);
      return false;
    }
  }
  return true;
}

}  // namespace

int main() {
  if (!agree<u32>() || !agree<u64>()) return 1;
  std::printf("%d runs agree\n", runs);
}
