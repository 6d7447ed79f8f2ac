// Runs each assembly routine and its C++ twin on the same inputs, and compares every limb.

#define BRWHASH_ISA twin
#define BRWHASH_AVX2
// The twin of the ADX routines is the code that other architectures run.
#define BRWHASH_PLAIN_CARRIES

#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <random>
#include <vector>

#include "lib/brw/kernels.h"
#include "lib/poly/kernel.h"
#include "lib/sip/sip.h"

using namespace brwhash::twin;

namespace {

constexpr unsigned kLevels = 48;
std::mt19937_64 generator(1305);
int runs = 0;

// With `extreme`, every input is at its bound.
struct Inputs {
  bool extreme;

  u64 below(u64 bound) const { return extreme ? bound - 1 : generator() % bound; }
  u64 word() const { return extreme ? ~u64{0} : generator(); }

  // As Radix26 gives them: the last limb may exceed its bits.
  template <class P>
  Residue residue() const {
    const u64 top = below((u64{1} << (P::kBits - 104)) + (1 << 13));
    return {{word(), word() >> 24 | top << 40, top >> 24}};
  }

  std::vector<u8> bytes(size_t size) const {
    std::vector<u8> result(size);
    for (u8& byte : result) byte = u8(word());
    return result;
  }
};

// `variant` is the bits of a prime, or SipHash's rounds.
void check(bool same, const char* routine, unsigned variant, size_t count) {
  runs++;
  if (same) return;
  std::printf("%s (%u) differs on a count of %zu\n", routine, variant, count);
  std::exit(1);
}

// Both kernels must leave the other streams' slots as they were.
template <class Kernel, class F>
void compare_trees(const char* routine, Inputs in, u64 done, size_t count, size_t streams) {
  using P = typename F::Prime;
  Residue power[kLevels + 2];
  for (Residue& x : power) x = in.residue<P>();
  const std::vector<u8> rows = in.bytes(4 * count * streams * P::kBlockSize);

  const size_t level_words = streams * kSlotSize / 8;
  std::vector<u64> ours(kLevels * level_words);
  for (size_t i = 0; i < ours.size(); i++) {
    if (F::kLanes > 1)
      ours[i] = in.below(u64{33} << 53);
    else
      ours[i] = i % 5 < 4 ? in.word() : in.below(P::kBits > 128 ? 64 : 1);
  }
  std::vector<u64> theirs = ours;

  Kernel::fold(reinterpret_cast<u8*>(ours.data()), power, rows.data(), done, count, streams);
  Trees<F, 2>::fold(reinterpret_cast<u8*>(theirs.data()), power, rows.data(), done, count, streams);

  bool same = true;
  for (size_t i = 0; i < ours.size(); i++) {
    const bool stale = i % level_words < 5 * F::kLanes && !((done + count) >> i / level_words & 1);
    same &= stale || ours[i] == theirs[i];
  }
  check(same, routine, P::kBits, count);
}

// Starts just short of each power of two, so that every level is merged.
template <class Kernel, class F>
void compare_trees(const char* routine, Inputs in) {
  for (unsigned level = 0; level < kLevels; level++) {
    for (u64 short_by = 1; short_by <= 8 && short_by <= u64{1} << level; short_by++) {
      for (size_t count = 1; count <= 18; count++) {
        compare_trees<Kernel, F>(routine, in, (u64{1} << level) - short_by, count,
                                 F::kLanes + generator() % 13);
      }
    }
  }
}

// The second twin multiplies by the schoolbook rule, which checks the Factors too.
template <class P>
void compare_chains(Inputs in, size_t count, size_t delay) {
  using F = VectorField<P>;
  Residue stride[4];
  typename F::Factor step[4];
  for (size_t k = 0; k < 4; k++) step[k] = F::factor(stride[k] = in.residue<P>());
  const std::vector<u8> rows = in.bytes(count * Chains<F>::kVectorSize);

  typename F::Sum ours;
  for (size_t at = 0; at < sizeof ours; at += 8) {
    store(reinterpret_cast<u8*>(&ours) + at, in.below(u64{1} << 63));
  }
  typename F::Sum theirs = ours, plain = ours;

  VectorChains<P>::fold(&ours, step, rows.data(), count, delay);
  Chains<F>::fold(&theirs, step, rows.data(), count, delay);
  for (size_t first = 0; first < count; first += delay) {
    const size_t k = smaller(delay, count - first);
    for (size_t i = 0; i < k; i++) {
      const auto row = F::marked_blocks(rows.data() + (first + i) * Chains<F>::kVectorSize);
      const auto power = F::operand(F::term(stride[k - 1 - i]));
      if (i == 0) {
        F::add(plain, row);
        plain = F::multiply(F::reduce(plain), power);
      } else {
        F::add(plain, F::multiply(F::operand(row), power));
      }
    }
  }

  check(std::memcmp(&ours, &theirs, sizeof ours) == 0, "poly_avx2", P::kBits, count);
  check(std::memcmp(&ours, &plain, sizeof ours) == 0, "multiply_add", P::kBits, count);
}

template <unsigned kRounds, class Routine>
void compare_sip(Routine routine, Inputs in) {
  for (size_t count = 1; count <= 100; count++) {
    const std::vector<u8> start = in.bytes(128), packets = in.bytes(32 * count);
    auto ours = load<Sip<Quad, kRounds, 0>>(start.data()), theirs = ours;
    routine(&ours, packets.data(), count);
    for (size_t i = 0; i < count; i++) theirs.absorb(load_quad(&packets[32 * i]));
    check(std::memcmp(&ours, &theirs, sizeof ours) == 0, "sip_avx2", kRounds, count);
  }
}

template <class P>
void compare_avx2(Inputs in) {
  compare_trees<VectorTrees<P>, VectorField<P>>("brw_avx2", in);
  for (size_t count = 1; count <= 100; count++) {
    for (size_t delay = 1; delay <= 4; delay++) compare_chains<P>(in, count, delay);
  }
}

template <class P>
void compare_adx(Inputs in) {
  compare_trees<ScalarTrees<P>, ScalarField<P>>("brw_adx", in);
}

}  // namespace

// twin_test avx2|adx
int main(int count, char** arguments) {
  brwhash::cpu_has_adx = count > 1 && std::strcmp(arguments[1], "adx") == 0;
  for (const Inputs in : {Inputs{false}, Inputs{true}}) {
    (brwhash::cpu_has_adx ? compare_adx<P1305> : compare_avx2<P1305>)(in);
    (brwhash::cpu_has_adx ? compare_adx<P1271> : compare_avx2<P1271>)(in);
    if (brwhash::cpu_has_adx) continue;
    compare_sip<1>(brwhash::sip1_absorb_avx2, in);
    compare_sip<2>(brwhash::sip2_absorb_avx2, in);
  }
  std::printf("%d runs agree\n", runs);
}
