// Arithmetic modulo either prime on four lanes, in five 26-bit limbs. This is Radix26<P, Avx2> of
// lib/field/radix26.h, limb for limb, and that file derives the bounds.

#include "lib/asm/primes.inc"

// An operand, limbs < 2^27.
#define A0 %ymm0
#define A1 %ymm1
#define A2 %ymm2
#define A3 %ymm3
#define A4 %ymm4
// The other operand, limbs < 2^27. Multiplying overwrites it.
#define B0 %ymm5
#define B1 %ymm6
#define B2 %ymm7
#define B3 %ymm8
#define B4 %ymm9
// A sum of products, limbs < 2^63.7.
#define S0 %ymm10
#define S1 %ymm11
#define S2 %ymm12
#define S3 %ymm13
#define S4 %ymm14
// A scratch register, which holds nothing between macros.
#define T %ymm15

#define MASK23 LOCAL(mask23)(%rip)
#define MASK26 LOCAL(mask26)(%rip)
#define MASK52 LOCAL(mask52)(%rip)

.macro EACH_LANE value
    .quad \value, \value, \value, \value
.endm

    CONSTANTS
LOCAL(five): EACH_LANE 5
LOCAL(mask23): EACH_LANE 0x7fffff
LOCAL(mask26): EACH_LANE 0x3ffffff
LOCAL(mask52): EACH_LANE 0xfffffffffffff
// For vpshufb: bytes 5 and 6 of each lane, and zeros
LOCAL(top15): .quad 0x8080808080800605, 0x8080808080800e0d, 0x8080808080800605, 0x8080808080800e0d

// The 16 bytes at base + at, and the 16 bytes one block later
.macro LOAD_PAIR x, base, at
    vbroadcasti128 \at(\base), \x
    vinserti128 $1, \at+BLOCK_SIZE(\base), \x, \x
.endm

// These two cut the four blocks at `base` into pieces: bits 0–51, 52–103, and 104 up. The lanes
// take blocks 0, 2, 1, 3. They read those 64 or 60 bytes and no others.
.macro LOAD_ENDS low, top, base
    .if BLOCK_SIZE == 16
    vmovdqu (\base), \top
    vpunpcklqdq 32(\base), \top, \low                     // bytes 0–7 of each block
    vpunpckhqdq 32(\base), \top, \top                     // bytes 8–15
    vpsrlq $40, \top, \top
    .else
    LOAD_PAIR \top, \base, 0
    LOAD_PAIR T, \base, 29                                // a byte early, to end with the row
    vpsrldq $1, T, T
    vpunpcklqdq T, \top, \low
    vpunpckhqdq T, \top, \top
    vpshufb LOCAL(top15)(%rip), \top, \top
    .endif
    vpand MASK52, \low, \low
.endm

.macro LOAD_MIDDLE middle, base
    .if BLOCK_SIZE == 16
    vmovdqu 5(\base), \middle
    vpblendd $0xcc, 29(\base), \middle, \middle           // bytes 5–12
    .else
    LOAD_PAIR \middle, \base, 5
    LOAD_PAIR T, \base, 27
    vpblendd $0xcc, T, \middle, \middle
    .endif
    vpsrlq $12, \middle, \middle
.endm

// Cuts a piece below 2^53 into two limbs.
.macro HALVE piece, upper
    vpsrlq $26, \piece, \upper
    vpand MASK26, \piece, \piece
.endm

// x = x·2^130: 5x or 8x
.macro FOLD x
    .if PRIME_BITS == 130
    vpmuludq LOCAL(five)(%rip), \x, \x
    .else
    vpsllq $3, \x, \x
    .endif
.endm

// sum += a·b, or sum = a·b if `fresh`
.macro MUL_ADD sum, a, b, fresh=0
    .if \fresh
    vpmuludq \a, \b, \sum
    .else
    vpmuludq \a, \b, T
    vpaddq T, \sum, \sum
    .endif
.endm

// S += A·B is MUL_B0, and for each other limb MUL_Bi, FOLD Bi and WRAP_Bi in that order.
//
// MUL_Bi adds the products of weight below 2^130. If `fresh`, MUL_B0 starts from S = 0.
.macro MUL_B0 fresh
    MUL_ADD S4, A4, B0, \fresh
    MUL_ADD S3, A3, B0, \fresh
    MUL_ADD S2, A2, B0, \fresh
    MUL_ADD S1, A1, B0, \fresh
    MUL_ADD S0, A0, B0, \fresh
.endm

.macro MUL_B1
    MUL_ADD S4, A3, B1
    MUL_ADD S3, A2, B1
    MUL_ADD S2, A1, B1
    MUL_ADD S1, A0, B1
.endm

.macro MUL_B2
    MUL_ADD S4, A2, B2
    MUL_ADD S3, A1, B2
    MUL_ADD S2, A0, B2
.endm

.macro MUL_B3
    MUL_ADD S4, A1, B3
    MUL_ADD S3, A0, B3
.endm

.macro MUL_B4
    MUL_ADD S4, A0, B4
.endm

// WRAP_Bi adds the others, which wrap round. Bi must have been folded.
.macro WRAP_B1
    MUL_ADD S0, A4, B1
.endm

.macro WRAP_B2
    MUL_ADD S0, A3, B2
    MUL_ADD S1, A4, B2
.endm

.macro WRAP_B3
    MUL_ADD S0, A2, B3
    MUL_ADD S1, A3, B3
    MUL_ADD S2, A4, B3
.endm

.macro WRAP_B4
    MUL_ADD S0, A1, B4
    MUL_ADD S1, A2, B4
    MUL_ADD S2, A3, B4
    MUL_ADD S3, A4, B4
.endm

// kept = from mod 2^26;  result = next + ⌊from / 2^26⌋
.macro CARRY from, kept, next, result
    vpsrlq $26, \from, T
    vpand MASK26, \from, \kept
    vpaddq T, \next, \result
.endm

// The same from S4 to B4 and S0, where 2^PRIME_BITS ≡ PRIME_OFFSET
.macro CARRY_ROUND
    .if PRIME_BITS == 130
    CARRY S4, B4, S0, S0
    vpsllq $(2), T, T
    .else
    vpsrlq $(23), S4, T
    vpand MASK23, S4, B4
    .endif
    vpaddq T, S0, S0
.endm

.macro LOAD_SUM base
    vmovdqu (\base), S0
    vmovdqu 32(\base), S1
    vmovdqu 64(\base), S2
    vmovdqu 96(\base), S3
    vmovdqu 128(\base), S4
.endm

.macro ADD_SUM base
    vpaddq (\base), S0, S0
    vpaddq 32(\base), S1, S1
    vpaddq 64(\base), S2, S2
    vpaddq 96(\base), S3, S3
    vpaddq 128(\base), S4, S4
.endm

.macro STORE_SUM base
    vmovdqu S0, (\base)
    vmovdqu S1, 32(\base)
    vmovdqu S2, 64(\base)
    vmovdqu S3, 96(\base)
    vmovdqu S4, 128(\base)
.endm
