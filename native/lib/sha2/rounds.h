// The compression function of FIPS 180-4, section 6. T is the word W, or a vector of them.
#pragma once

#include "lib/sha2/functions.h"

namespace brwhash::BRWHASH_ISA::sha2 {

// The working variables. A round renames them and moves none, so after 8 they are back in place.
template <class W, class T = W>
class Rounds {
 public:
  BRWHASH_INLINE explicit Rounds(const Chain<T>& chain) {
    BRWHASH_UNROLL
    for (size_t i = 0; i < 8; i++) v_[i] = chain.at[i];
    b_xor_c_ = v_[1] ^ v_[2];
  }

  // Round t, where t mod 8 is known at compile time. `input` is word t of the schedule plus K(t).
  BRWHASH_INLINE void run(size_t t, T input) {
    const auto name = [&](size_t i) -> T& { return v_[(i - t) % 8]; };
    const T a = name(0), b = name(1), e = name(4), f = name(5), g = name(6);
    const T choice = ((f ^ g) & e) ^ g;
    const T majority = ((a ^ b) & b_xor_c_) ^ b;
    b_xor_c_ = a ^ b;
    // Each Σ is ready last, so it is added last.
    const T sum = in_order(in_order(in_order(name(7) + input) + choice) + big_sigma1<W>(e));
    name(7) = in_order(sum + majority) + big_sigma0<W>(a);
    name(3) += sum;
  }

  // Eight rounds, with their inputs `stride` words apart.
  BRWHASH_INLINE void run_eight(const T* inputs, size_t stride) {
    BRWHASH_UNROLL
    for (size_t t = 0; t < 8; t++) run(t, inputs[t * stride]);
  }

  BRWHASH_INLINE void add_to(Chain<T>& chain) const {
    BRWHASH_UNROLL
    for (size_t i = 0; i < 8; i++) chain.at[i] += v_[i];
  }

 private:
  // Keeps the optimiser from reordering a sum. For Wasm it knows no latencies to go by.
  static BRWHASH_INLINE T in_order(T x) {
#if defined(__wasm__)
    if constexpr (sizeof(T) == sizeof(W)) __asm__("" : "+r"(x));
#endif
    return x;
  }

  T v_[8];
  T b_xor_c_;
};

// One compression, with its schedule expanded as it goes. `words` starts as the block, and the
// caller wipes it.
template <class W, class T>
BRWHASH_INLINE void compress_words(Chain<T>& chain, T* words) {
  Rounds<W, T> rounds(chain);
  const W* constants = kRoundConstants<W>.at;
  for (size_t first = 16; first < kRounds<W>; first += 16, constants += 16) {
    BRWHASH_UNROLL
    for (size_t t = 0; t < 16; t++) {
      const T word = words[t];
      words[t] = next_word<W>(word, words[(t + 1) % 16], words[(t + 9) % 16], words[(t + 14) % 16]);
      rounds.run(t, word + constants[t]);
      // Keeps the schedule in memory, and its expansion interleaved with the rounds. Otherwise
      // compilers would compute it all at once and spill it.
      if constexpr (sizeof(T) == sizeof(W)) __asm__ volatile("" : : "r"(words) : "memory");
    }
  }
  for (size_t first = 0; first < 16; first += 8) {
    BRWHASH_UNROLL
    for (size_t t = 0; t < 8; t++) rounds.run(t, words[first + t] + constants[first + t]);
  }
  rounds.add_to(chain);
}

}  // namespace brwhash::BRWHASH_ISA::sha2
