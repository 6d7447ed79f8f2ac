// Addition of integers that are several 64-bit words long.
#pragma once

#include "lib/base.h"

namespace brwhash::BRWHASH_ISA {

#if defined(BRWHASH_WIDE_MULTIPLIER)
__extension__ typedef unsigned __int128 u128;
#endif

// x += y, where the sum fits n words.
template <unsigned n>
BRWHASH_INLINE void add_words(u64* x, const u64 (&y)[n]) {
  static_assert(n >= 2 && n <= 5);
#if defined(__x86_64__) && !defined(BRWHASH_PLAIN_CARRIES)
  // Compilers do not keep a carry in the flags for long, and that slows a product by a third or
  // more.
  if constexpr (n == 2) {
    __asm__("add %2, %0; adc %3, %1" : "+&r"(x[0]), "+r"(x[1]) : "re"(y[0]), "re"(y[1]) : "cc");
  } else if constexpr (n == 3) {
    __asm__("add %3, %0; adc %4, %1; adc %5, %2"
            : "+&r"(x[0]), "+&r"(x[1]), "+r"(x[2])
            : "re"(y[0]), "re"(y[1]), "re"(y[2])
            : "cc");
  } else {
    static_assert(n == 5);
    __asm__("add %5, %0; adc %6, %1; adc %7, %2; adc %8, %3; adc %9, %4"
            : "+&r"(x[0]), "+&r"(x[1]), "+&r"(x[2]), "+&r"(x[3]), "+r"(x[4])
            : "rme"(y[0]), "rme"(y[1]), "rme"(y[2]), "rme"(y[3]), "rme"(y[4])
            : "cc");
  }
#else
  u64 carry = 0;
  BRWHASH_UNROLL
  for (unsigned i = 0; i < n; i++) {
    const u64 partial = x[i] + y[i];
    x[i] = partial + carry;
    carry = u64(partial < y[i]) + u64(x[i] < partial);
  }
#endif
}

// x += y, modulo 2^128.
BRWHASH_INLINE void add_wrapping(u64* x, const u64 (&y)[2]) { add_words<2>(x, y); }

}  // namespace brwhash::BRWHASH_ISA
