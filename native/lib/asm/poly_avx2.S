// poly1305_fold_avx2 and poly1271_fold_avx2 (sum, step, rows, count, delay)
//
// Absorbs `count` ≥ 1 rows of four marked blocks into four Horner chains, one per lane. For each
// k = min(delay, rows left) rows M1 … Mk it sets
//
//   sum = (sum + M1)·τ^(4k) + M2·τ^(4(k−1)) + … + Mk·τ⁴
//
//   in:   step[k − 1] is τ^(4k) as a Factor, for k up to `delay` ≥ 1; sum has limbs < 2^63
//   out:  sum is not reduced, limbs < k·2^57.1
//   time: depends on `count` and `delay` alone
//
// The C++ reference version is Chains::fold in lib/poly/chains.h.

#include "lib/asm/platform.inc"
#include "lib/asm/radix26_avx2.inc"

#define SUM %rdi
#define STEPS %rsi
#define ROWS %rdx
#define COUNT %rcx
#define DELAY %r8
#define FACTOR %rax         // the step for the current row

#define FACTOR_SIZE 48
#define ENTRY A0            // one number of the Factor, in every lane
#define MARKER A1           // the 1 above a block, in its top piece

// sum += diagonal[i]·b, or sum = that if `fresh`
.macro DIAGONAL i, sum, b, fresh
    vpbroadcastd 28+4*\i(FACTOR), ENTRY
    .if \fresh
    vpmuldq ENTRY, \b, \sum
    .else
    vpmuldq ENTRY, \b, T
    vpaddq T, \sum, \sum
    .endif
.endm

// ENTRY = the number shared by the limbs i and j with this i + j
.macro PAIRS_WITH_SUM sum
    vpbroadcastd 4*\sum-4(FACTOR), ENTRY
.endm

// Adds ENTRY·(bi + bj) to both sums
.macro PAIR bi, bj, sum_i, sum_j
    vpaddq \bi, \bj, T
    vpmuldq ENTRY, T, T
    vpaddq T, \sum_i, \sum_i
    vpaddq T, \sum_j, \sum_j
.endm

// S += B·FACTOR, or S = that if `fresh`, in 15 multiplications: see Radix26::multiply_add
.macro MULTIPLY fresh
    DIAGONAL 0, S4, B0, \fresh
    DIAGONAL 1, S3, B1, \fresh
    PAIRS_WITH_SUM 1
    PAIR B0, B1, S4, S3
    DIAGONAL 2, S2, B2, \fresh
    PAIRS_WITH_SUM 2
    PAIR B0, B2, S4, S2
    DIAGONAL 3, S1, B3, \fresh
    PAIRS_WITH_SUM 3
    PAIR B1, B2, S3, S2
    PAIR B0, B3, S4, S1
    DIAGONAL 4, S0, B4, \fresh
    PAIRS_WITH_SUM 4
    PAIR B1, B3, S3, S1
    PAIR B0, B4, S4, S0
    PAIRS_WITH_SUM 5
    PAIR B1, B4, S3, S0
    PAIR B2, B3, S2, S1
    PAIRS_WITH_SUM 6
    PAIR B2, B4, S2, S0
    PAIRS_WITH_SUM 7
    PAIR B3, B4, S1, S0
.endm

// B0, B2, B4 = the pieces of the marked row; then advances to the next row
.macro LOAD_ROW
    LOAD_ENDS B0, B4, ROWS
    LOAD_MIDDLE B2, ROWS
    vpor MARKER, B4, B4
    add $(4 * BLOCK_SIZE), ROWS
.endm

.macro ROUTINE name, prime
    USE_PRIME \prime
    BEGIN \name, 0
    vpcmpeqd MARKER, MARKER, MARKER
    vpsrlq $63, MARKER, MARKER
    vpsllq $(8 * BLOCK_SIZE - 104), MARKER, MARKER
    LOAD_SUM SUM

    .p2align 5
1:  cmp COUNT, DELAY                    // DELAY = k
    cmova COUNT, DELAY
    imul $(FACTOR_SIZE), DELAY, FACTOR
    lea -FACTOR_SIZE(STEPS, FACTOR), FACTOR

    LOAD_ROW                            // B = S + M1, reduced
    vpaddq B0, S0, S0
    vpaddq B2, S2, S2
    vpaddq B4, S4, S4
    CARRY S3, B3, S4, S4
    CARRY_ROUND
    CARRY S0, B0, S1, B1
    CARRY B1, B1, S2, B2
    CARRY B2, B2, B3, B3
    CARRY B3, B3, B4, B4
    MULTIPLY 1
    cmp STEPS, FACTOR
    je 3f

2:  sub $(FACTOR_SIZE), FACTOR          // M2 … Mk
    LOAD_ROW
    HALVE B0, B1
    HALVE B2, B3
    MULTIPLY 0
    cmp STEPS, FACTOR
    jne 2b

3:  sub DELAY, COUNT
    jnz 1b
    STORE_SUM SUM
    END \name, 0
.endm

ROUTINE SYMBOL(poly1305_fold_avx2), 1305
ROUTINE SYMBOL(poly1271_fold_avx2), 1271
