// Karatsuba multiplication of bit-sliced polynomials. Plane i holds the coefficients of x^i.
//
// Loads and stores dominate the time, so each pass over memory does two levels of Karatsuba.
#pragma once

#include "lib/simd/planes.h"

namespace brwhash::BRWHASH_ISA {

// Karatsuba's recombination, on one plane from each half of three products. `low` and `high` become
// the four quarters of the whole product.
BRWHASH_INLINE void recombine(Plane& low0, Plane& low1, Plane& high0, Plane high1, Plane middle0,
                              Plane middle1) {
  const Plane shared = low1 ^ high0;
  low1 = shared ^ low0 ^ middle0;
  high0 = shared ^ high1 ^ middle1;
}

// Schoolbook multiplication of four planes by four.
BRWHASH_INLINE void multiply_four(Plane* out, const Plane* a, const Plane* b) {
  BRWHASH_UNROLL
  for (unsigned k = 0; k < 7; k++) {
    Plane sum = {};
    BRWHASH_UNROLL
    for (unsigned i = 0; i < 4; i++) {
      if (i <= k && k - i < 4) sum ^= a[i] & b[k - i];
    }
    out[k] = sum;
  }
}

BRWHASH_INLINE void multiply_eight(Plane* out, const Plane* a, const Plane* b) {
  Plane x[4], y[4], middle[7];
  BRWHASH_UNROLL
  for (unsigned half = 0; half < 8; half += 4) {
    BRWHASH_UNROLL
    for (unsigned i = 0; i < 4; i++) x[i] = a[half + i], y[i] = b[half + i];
    multiply_four(out + 2 * half, x, y);
    // Reloading is cheaper than the spills that a compiler would add to avoid it.
    __asm__ volatile("" ::: "memory");
  }
  BRWHASH_UNROLL
  for (unsigned i = 0; i < 4; i++) x[i] ^= a[i], y[i] ^= b[i];
  multiply_four(middle, x, y);
  BRWHASH_UNROLL
  for (unsigned i = 0; i < 3; i++) {
    recombine(out[i], out[4 + i], out[8 + i], out[12 + i], middle[i], middle[4 + i]);
  }
  out[7] = out[3] ^ out[11] ^ middle[3];
  out[15] = Plane{};
}

// The planes of scratch memory that multiply_planes<n> needs.
constexpr unsigned scratch_for(unsigned n) {
  return n == 8 ? 0 : n == 256 ? 2 * n + scratch_for(n / 2) : 5 * n + scratch_for(n / 4);
}

// Writes 2n planes, of which the last is 0. n is 8, 32, 128 or 256.
template <unsigned n>
BRWHASH_NOINLINE void multiply_planes(Plane* out, const Plane* a, const Plane* b, Plane* scratch) {
  if constexpr (n == 8) {
    multiply_eight(out, a, b);
  } else if constexpr (n == 256) {
    constexpr unsigned h = n / 2;
    Plane *sums = scratch, *middle = scratch + n;
    for (unsigned i = 0; i < h; i++) sums[i] = a[i] ^ a[h + i], sums[h + i] = b[i] ^ b[h + i];
    multiply_planes<h>(out, a, b, scratch + 2 * n);
    multiply_planes<h>(out + n, a + h, b + h, scratch + 2 * n);
    multiply_planes<h>(middle, sums, sums + h, scratch + 2 * n);
    for (Plane* p = out; p < out + h; p++, middle++) {
      recombine(p[0], p[h], p[2 * h], p[3 * h], middle[0], middle[h]);
    }
  } else {
    // The quarters' sums, in the order 0 + 1, 2 + 3, 0 + 2, 1 + 3, and all four.
    constexpr unsigned q = n / 4;
    Plane *sums = scratch, *products = scratch + 10 * q;
    BRWHASH_UNROLL
    for (unsigned side = 0; side < 2; side++) {
      const Plane* x = side == 0 ? a : b;
      Plane* s = sums + 5 * q * side;
      for (unsigned i = 0; i < q; i++, x++, s++) {
        const Plane x0 = x[0], x1 = x[q], x2 = x[2 * q], x3 = x[3 * q];
        s[0] = x0 ^ x1, s[q] = x2 ^ x3, s[2 * q] = x0 ^ x2, s[3 * q] = x1 ^ x3;
        s[4 * q] = x0 ^ x1 ^ x2 ^ x3;
      }
    }
    BRWHASH_UNROLL
    for (unsigned i = 0; i < 4; i++) {
      multiply_planes<q>(out + 2 * q * i, a + q * i, b + q * i, scratch + 5 * n);
    }
    BRWHASH_UNROLL
    for (unsigned i = 0; i < 5; i++) {
      multiply_planes<q>(products + 2 * q * i, sums + q * i, sums + q * (5 + i), scratch + 5 * n);
    }
    for (unsigned j = 0; j < q; j++, out++, products++) {
      Plane x[8], m[4];
      BRWHASH_UNROLL
      for (unsigned i = 0; i < 8; i++) x[i] = out[q * i];
      recombine(x[0], x[1], x[2], x[3], products[0], products[q]);
      recombine(x[4], x[5], x[6], x[7], products[2 * q], products[3 * q]);
      BRWHASH_UNROLL
      for (unsigned i = 0; i < 4; i++) m[i] = products[q * (4 + i)];
      recombine(m[0], m[1], m[2], m[3], products[8 * q], products[9 * q]);
      recombine(x[0], x[2], x[4], x[6], m[0], m[2]);
      recombine(x[1], x[3], x[5], x[7], m[1], m[3]);
      BRWHASH_UNROLL
      for (unsigned i = 1; i < 7; i++) out[q * i] = x[i];
    }
  }
}

}  // namespace brwhash::BRWHASH_ISA
