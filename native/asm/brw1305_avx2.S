// brw1305_fold_avx2(stack, power, rows, done, count)
//
// Folds `count` ≥ 1 groups of four 64-byte rows, after `done` earlier groups, into four BRW trees,
// one to a lane. Group i = done + 1, done + 2, … with rows M1 … M4 and k trailing zero bits sets
//
//   stack[k] = ((τ + M1)(τ² + M2) + M3 + stack[0] + … + stack[k−1]) · (τ^(2^(k+2)) + M4)
//
//   in:   power[k] = τ^(2^k), three pieces < 2^52, 2^52 and 2^26 + 2^13
//   out:  stack[k], for each bit k of done + count, is an unreduced subtree, limbs < 2^57.4
//   time: depends on `done` and `count` alone
//
// The loop takes an odd and an even group in turn, and stack[0] passes between them in registers.
// Its intrinsics twin is Trees::fold in core/brw/trees.h.

#include "asm/platform.inc"
#include "asm/radix26_avx2.inc"

#define STACK %rdi
#define POWERS %rsi
#define ROWS %rdx
#define DONE %rcx
#define COUNT %r8
#define LEVEL %r9           // &stack[k]
#define LEVEL_POWER %r10    // &power[k + 2]
#define BITS %rax           // the bits of i that the merge has not yet seen

#define LEVEL_SIZE 160
#define POWER_SIZE 24

// The frame holds τ, τ² and τ⁴, each piece in all four lanes.
#define TAU 0
#define TAU2 96
#define TAU4 192
#define FRAME 288
#define AT_LEVEL_POWER -1

// x += one piece of a power, from the frame or AT_LEVEL_POWER
.macro ADD_PIECE x, power, piece
    .if \power == AT_LEVEL_POWER
    vpbroadcastq 8*\piece(LEVEL_POWER), T
    vpaddq T, \x, \x
    .else
    vpaddq \power+32*\piece(%rsp), \x, \x
    .endif
.endm

// Limbs 0, 1 and 4 of (power + the group's row)
.macro KEYED_ENDS x0, x1, x4, power, row
    LOAD_ENDS \x0, \x4, ROWS, 64*\row
    ADD_PIECE \x0, \power, 0
    HALVE \x0, \x1
    ADD_PIECE \x4, \power, 2
.endm

// Limbs 2 and 3 of the same
.macro KEYED_MIDDLE x2, x3, power, row
    LOAD_MIDDLE \x2, ROWS, 64*\row
    ADD_PIECE \x2, \power, 1
    HALVE \x2, \x3
.endm

// In LEAF and NODE, loads and carries stand between the multiplications, to keep the multiplier
// busy on CPUs that look only a short way ahead.

// S += (τ + M1)(τ² + M2) + M3, from S = 0 if `fresh`
.macro LEAF fresh
    KEYED_ENDS A0, A1, A4, TAU, 0
    KEYED_MIDDLE A2, A3, TAU, 0
    KEYED_ENDS B0, B1, B4, TAU2, 1
    MUL_B0 \fresh
    KEYED_MIDDLE B2, B3, TAU2, 1
    MUL_B1
    MUL_B2
    LOAD_MIDDLE B0, ROWS, 128
    vpaddq B0, S2, S2
    MUL_B3
    LOAD_ENDS B0, B1, ROWS, 128
    vpaddq B0, S0, S0
    vpaddq B1, S4, S4
    MUL_B4
.endm

// B = S reduced;  S = (power + M4)·B;  and on to the next group
.macro NODE power
    CARRY S3, B3, S4, S4
    KEYED_ENDS A0, A1, A4, \power, 3
    CARRY S4, B4, S0, S0, 1
    CARRY S0, B0, S1, B1
    CARRY B1, B1, S2, B2
    MUL_ADD S0, A0, B0, 1
    MUL_ADD S1, A1, B0, 1
    MUL_ADD S4, A4, B0, 1
    KEYED_MIDDLE A2, A3, \power, 3
    MUL_ADD S2, A2, B0, 1
    MUL_ADD S3, A3, B0, 1
    MUL_B1
    CARRY B2, B2, B3, B3
    MUL_B2
    CARRY B3, B3, B4, B4
    MUL_B3
    MUL_B4
    add $256, ROWS
    inc DONE
.endm

BEGIN SYMBOL(brw1305_fold_avx2), FRAME
    .irp piece, 0, 1, 2, 3, 4, 5, 6, 7, 8
    vpbroadcastq 8*\piece(POWERS), T
    vmovdqa T, 32*\piece(%rsp)
    .endr

    test $1, DONE
    jz LOCAL(odd_group)
    LOAD_SUM STACK
    jmp LOCAL(even_group)

    .p2align 5
LOCAL(odd_group):                       // k = 0
    LEAF 1
    NODE TAU4
    dec COUNT
    jz LOCAL(end_after_odd)

LOCAL(even_group):                      // k ≥ 1, and S holds stack[0]
    LEAF 0
    lea LEVEL_SIZE(STACK), LEVEL
    lea 3*POWER_SIZE(POWERS), LEVEL_POWER
    lea 1(DONE), BITS
    test $2, BITS
    jnz LOCAL(merged)
LOCAL(merge):                           // S += stack[1] + … + stack[k−1]
    ADD_SUM LEVEL
    add $(LEVEL_SIZE), LEVEL
    add $(POWER_SIZE), LEVEL_POWER
    shr $1, BITS
    test $2, BITS
    jz LOCAL(merge)
LOCAL(merged):
    NODE AT_LEVEL_POWER
    STORE_SUM LEVEL
    dec COUNT
    jnz LOCAL(odd_group)
    jmp LOCAL(end)

LOCAL(end_after_odd):
    STORE_SUM STACK
LOCAL(end):
END SYMBOL(brw1305_fold_avx2), FRAME
