// Runs the prime-field hashes of one instruction set on every key and message at once, and stops
// if a limb can overflow. The hashes and their fields are the library's own code. The headers in
// model/ come first on the include path, and replace only the integer types and the SIMD layer.
//
// What a state carries from one update to the next is covered by induction: its bounds are widened
// until no update can exceed them. So the result holds for the longest message.

#define BRWHASH_ISA tracked

#include <cstring>
#include <memory>

#include "lanes.h"

// As the names are defined only now, the system's headers have not seen them.
#if defined(LIMBS_WASM)
#define __wasm__
#undef BRWHASH_WIDE_MULTIPLIER
#endif
#if defined(LIMBS_SIMD128)
#define __wasm_simd128__
#endif

#include "lib/field/residue.h"

namespace brwhash::BRWHASH_ISA {

// It subtracts p once at most.
template <class P>
void store_below_2p(u8* out, Residue x) {
  using namespace limbs;
  Id whole = constant(0);
  for (unsigned i = 0; i < 3; i++)
    whole = add(whole, scale(x.word[i].seen(), power_of_two(64 * i)));
  within(whole, 0, 2 * (power_of_two(P::kBits) - P::kOffset.plain()), "a result reaches 2p");
  store_reduced<P>(out, x);
}

}  // namespace brwhash::BRWHASH_ISA

#define store_reduced store_below_2p

#include "lib/brw/weighted.h"
#include "lib/poly/poly1305.h"

using namespace brwhash::tracked;
using brwhash::kMaxLength;

namespace {

// Any key and any message. See `word_at`.
const std::vector<u8> room(1 << 20, 0xff);
const u8* const anything = &room[64];

alignas(8) u8 digests[16 * 16];
int runs = 0;

void begin(const char* name, const char* way, uint64_t length) {
  std::snprintf(limbs::scenario, sizeof limbs::scenario, "%s, %s, %llu bytes", name, way,
                static_cast<unsigned long long>(length));
  limbs::forget_all();
  runs++;
}

// The greatest value that each of some words has been seen to reach.
class Bounds {
 public:
  explicit Bounds(size_t bytes) : most_(bytes / 8) {}

  void fill(void* words) const {
    for (size_t i = 0; i < most_.size(); i++) static_cast<u64*>(words)[i] = u64::up_to(most_[i]);
  }

  void cover(const void* words) {
    for (size_t i = 0; i < most_.size(); i++) {
      const limbs::Big most = limbs::most(static_cast<const u64*>(words)[i].seen());
      if (most > most_[i]) most_[i] = most, grew_ = true;
    }
  }

  // Repeats a round of `fill` and `cover` until it changes nothing. Returns the count of rounds.
  template <class Round>
  size_t settle(Round round) {
    for (size_t rounds = 1; rounds <= 10; rounds++) {
      grew_ = false;
      round();
      if (!grew_) return rounds;
    }
    limbs::fail("the bounds never settle", *std::max_element(most_.begin(), most_.end()));
  }

 private:
  std::vector<limbs::Big> most_;
  bool grew_ = false;
};

template <class H>
void whole(const char* name, size_t length) {
  begin(name, "one call", length);
  H::hash(anything, anything, length, digests);
  if constexpr (H::kKeyLength == 16) {
    typename H::Prepared prepared;
    H::prepare(prepared, anything);
    H::hash_prepared(prepared, anything, length, digests);
  }
}

// The counts of groups that one update takes. They reach each size of subtree in each kernel.
constexpr uint64_t kGroupCounts[] = {
    1,   2,   3,   4,    7,    8, 20, 28, 31, 32, 39, 40, 47, 64,
#if defined(BRWHASH_AVX512)
    127, 511, 512, 2047, 2048,
#endif
};

template <class P, unsigned c, class H = DecBrwHash<P, c>>
void prove_brw(const char* name) {
  constexpr size_t kRow = c * P::kBlockSize, kGroup = 4 * kRow, kLevel = c * kSlotSize;
  for (size_t rows = 0; rows <= 36; rows++) whole<H>(name, rows * kRow);

  const auto state = std::make_unique<typename H::State>();
  constexpr size_t kLevels = sizeof state->stack / kLevel;
  Bounds level(kLevel);
  const auto resume = [&](const char* way, uint64_t length) {
    begin(name, way, length);
    H::start(*state, anything);
    state->length = length;
    std::memset(state->pending, 0xff, sizeof state->pending);
    for (size_t k = 0; k < kLevels; k++) level.fill(state->stack + k * kLevel);
  };

  // The most levels are in use just short of this many groups, and reaching it merges them all.
  const uint64_t deepest = uint64_t{1} << (bit_width(kMaxLength / kGroup) - 1);
  level.settle([&] {
    for (const uint64_t count : kGroupCounts) {
      if (count * kGroup > 128 * 1024) continue;
      const uint64_t aligned = deepest - (uint64_t{1} << bit_width(count - 1));
      resume("an update", aligned * kGroup);
      H::update(*state, anything, size_t(count * kGroup));
      for (size_t k = 0; k < kLevels; k++) level.cover(state->stack + k * kLevel);
    }
  });
  for (size_t rows = 0; rows <= 4; rows++) {
    resume("the end", (deepest - 1) * kGroup + rows * kRow - (rows > 0));
    H::finish(*state, digests);
  }
  resume("the end", kMaxLength);
  H::finish(*state, digests);
}

// Where a row is one vector, four streams have a way of their own for short messages and batches.
template <class P>
void prove_four_streams(const char* name) {
  using H = FourStreams<P>;
  prove_brw<P, 4, H>(name);
  if constexpr (VectorField<P>::kLanes == 4) {
    for (const size_t rows : {127, 128, 159, 160, 252, 255})
      whole<H>(name, rows * 4 * P::kBlockSize);
    for (size_t rows = 1; rows <= 3; rows++) {
      const std::vector<u32> lengths(16, rows * 4 * P::kBlockSize);
      begin(name, "a batch", lengths[0]);
      typename H::Prepared prepared;
      H::prepare(prepared, anything);
      H::hash_batch(prepared, anything, lengths.data(), lengths.size(), digests);
    }
  }
}

// Returns the count of reductions after which the bounds on the chains' sum grow no more.
template <class P>
size_t settle_chains(const char* name) {
  using Powers = PolyPowers<AnyKey<P>>;
  using Kernel = VectorChains<P>;
  typename Kernel::Sum sum;
  Bounds bounds(sizeof sum);
  return bounds.settle([&] {
    begin(name, "the chains", Powers::kMaxDelay * Kernel::kVectorSize);
    Powers powers;
    powers.start(residue_of_key<P>(anything));
    powers.extend(Powers::kMaxDelay);
    bounds.fill(&sum);
    Kernel::fold(&sum, powers.steps(), anything, Powers::kMaxDelay, Powers::kMaxDelay);
    bounds.cover(&sum);
  });
}

template <class P, class Key, class H>
void prove_poly(const char* name) {
  using Hash = PolyHash<P, Key>;
  using Powers = typename Hash::Prepared;
  constexpr size_t kVector = VectorChains<P>::kVectorSize;
  const size_t settled = (settle_chains<P>(name) + 1) * Powers::kMaxDelay * kVector;

  // Each count of blocks in the first vector, before and after the kernel takes over.
  std::vector<size_t> lengths;
  const size_t kernel = smaller<size_t>(Key::kKernelSize, 4096);
  for (const size_t start : {size_t{0}, kVector, kernel, kernel + settled}) {
    for (size_t more = 0; more <= 2 * kVector; more += P::kBlockSize) {
      lengths.push_back(start + more);
    }
  }
  for (const size_t length : lengths) whole<H>(name, length);

  typename H::State state;
  Bounds h(sizeof(Residue));
  h.settle([&] {
    for (const size_t length : lengths) {
      begin(name, "an update", length);
      H::start(state, anything);
      auto& inner = *reinterpret_cast<typename Hash::State*>(reinterpret_cast<u8*>(&state + 1) -
                                                             sizeof(typename Hash::State));
      inner.length = kMaxLength / 2 / P::kBlockSize * P::kBlockSize;
      std::memset(inner.pending, 0xff, sizeof inner.pending);
      h.fill(&inner.h);
      H::update(state, anything, length);
      h.cover(&inner.h);
      H::finish(state, digests);
    }
  });
}

template <class P>
void prove() {
  const bool large = P::kBits == 130;
  prove_four_streams<P>(large ? "decbrwhash1305" : "decbrwhash1271");
  prove_brw<P, 1>(large ? "brwhash1305" : "brwhash1271");
  // The other counts share their code. Two have the deepest stack, and five the deepest in vectors.
  prove_brw<P, 2>(large ? "decbrwhash1305x2" : "decbrwhash1271x2");
  prove_brw<P, 5>(large ? "decbrwhash1305x5" : "decbrwhash1271x5");
  prove_poly<P, AnyKey<P>, PolyHash<P>>(large ? "polyhash1305" : "polyhash1271");
}

}  // namespace

int main() {
  prove<P1305>();
  prove<P1271>();
  prove_poly<P1305, ClampedKey, Poly1305>("poly1305");
  std::printf("%d runs stay within bounds", runs);
  if (limbs::fullest > 0)
    std::printf(", with 26-bit limbs up to 2^%.2f", limbs::log2_of(limbs::fullest));
  std::printf("\n");
}
