// Runs the AVX2 assembly and its intrinsics twin on the same inputs, and compares every limb.

#define BRWHASH_ISA twin
#define BRWHASH_AVX2

#include <cstdio>
#include <cstring>
#include <random>
#include <vector>

#include "core/brw/kernel.h"

using namespace brwhash::twin;

namespace {

using Twin = Trees<Radix26<Avx2>>;
constexpr unsigned kLevels = levels_for(brwhash::kMaxLength);

// With `extreme`, every input is at its bound.
bool agree(std::mt19937_64& random, u64 done, size_t count, bool extreme) {
  const auto below = [&](u64 bound) { return extreme ? bound - 1 : random() % bound; };

  Residue power[kLevels + 2];
  for (Residue& x : power) x = {below(1ull << 52), below(1ull << 52), below((1 << 26) + (1 << 13))};

  std::vector<u8> rows(count * kGroupSize);
  for (u8& byte : rows) byte = u8(below(256));

  Twin::Level ours[kLevels], theirs[kLevels];
  for (size_t at = 0; at < sizeof ours; at += 8) {
    store(reinterpret_cast<u8*>(ours) + at, below(21ull << 53));
  }
  std::memcpy(theirs, ours, sizeof ours);

  BrwKernel::fold(ours, power, rows.data(), done, count);
  Twin::fold(theirs, power, rows.data(), done, count);

  for (unsigned k = 0; k < kLevels; k++) {
    const bool in_use = (done + count) >> k & 1;
    if (in_use && std::memcmp(&ours[k], &theirs[k], sizeof ours[k]) != 0) return false;
  }
  return true;
}

}  // namespace

int main() {
  std::mt19937_64 random(1305);
  int runs = 0;
  // Starts just short of each power of two, so that every level is merged.
  for (unsigned level = 0; level < kLevels; level++) {
    for (u64 short_by = 1; short_by <= 4 && short_by <= u64{1} << level; short_by++) {
      for (size_t count = 1; count <= 12; count++) {
        for (const bool extreme : {false, true}) {
          if (!agree(random, (u64{1} << level) - short_by, count, extreme)) {
            std::printf("%zu groups from 2^%u - %u differ\n", count, level, unsigned(short_by));
            return 1;
          }
          runs++;
        }
      }
    }
  }
  std::printf("%d runs agree\n", runs);
}
