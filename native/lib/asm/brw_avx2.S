// brw1305_fold_avx2 and brw1271_fold_avx2
//
// The routine of brw_loop.inc for four neighbouring streams, one per lane.
//   out:  each level holds five vectors, limbs < 2^58.1

#include "lib/asm/platform.inc"
#include "lib/asm/radix26_avx2.inc"

#define STACK %rdi
#define POWERS %rsi
#define ROWS %rdx
#define DONE %rcx
#define COUNT %r8
#define ROW_SIZE %r9
#define LEVEL %r10          // &stack[k]
#define LEVEL_POWER %r11    // &power[k + 2]
#define BITS %rax           // the bits of i that the merge has not yet seen

// The frame holds τ, τ² and τ⁴, each piece in all four lanes.
#define TAU 0
#define TAU2 96
#define TAU4 192
#define LEVEL_SIZE 288(%rsp)
#define FRAME 320

#include "lib/asm/brw_loop.inc"

// T = one piece of the Residue at base + at, in all four lanes
.macro SPLAT_PIECE piece, base, at
    .if \piece == 0
    vpbroadcastq \at(\base), T
    vpand MASK52, T, T
    .elseif \piece == 1
    vpbroadcastq \at+5(\base), T
    vpsrlq $12, T, T
    .else
    vpbroadcastq \at+13(\base), T
    .endif
.endm

// x += one piece of a power, from the frame or AT_LEVEL_POWER
.macro ADD_PIECE x, power, piece
    .if \power == AT_LEVEL_POWER
    SPLAT_PIECE \piece, LEVEL_POWER, 0
    vpaddq T, \x, \x
    .else
    vpaddq \power+32*\piece(%rsp), \x, \x
    .endif
.endm

// Computes the pieces of (power + the row); then advances to the next row
.macro KEYED low, middle, top, power
    LOAD_MIDDLE \middle, ROWS
    ADD_PIECE \middle, \power, 1
    LOAD_ENDS \low, \top, ROWS
    ADD_PIECE \low, \power, 0
    ADD_PIECE \top, \power, 2
    add ROW_SIZE, ROWS
.endm

// The instruction order within LEAF and NODE was chosen by timings on Zen 3. The products that wrap
// round come last. A reduction starts from S3 and S4, which receive only one of those products, so
// the reduction can overlap with the rest of them.

// S += (τ + M1)(τ² + M2) + M3, from S = 0 if `fresh`
.macro LEAF fresh
    KEYED A0, A2, A4, TAU
    KEYED B0, B2, B4, TAU2
    HALVE B0, B1
    HALVE B2, B3
    HALVE A0, A1
    HALVE A2, A3
    MUL_B0 \fresh
    MUL_B4
    FOLD B4
    MUL_B3
    FOLD B3
    MUL_B2
    FOLD B2
    MUL_B1
    FOLD B1
    LOAD_MIDDLE B0, ROWS
    vpaddq B0, S2, S2
    WRAP_B4
    LOAD_ENDS B0, B4, ROWS
    vpaddq B0, S0, S0
    vpaddq B4, S4, S4
    add ROW_SIZE, ROWS
    WRAP_B3
    WRAP_B2
    WRAP_B1
.endm

// B = S reduced;  S = (power + M4)·B
.macro NODE power
    CARRY S3, B3, S4, S4
    CARRY_ROUND
    KEYED A0, A2, A4, \power
    CARRY S0, B0, S1, B1
    CARRY B1, B1, S2, B2
    CARRY B2, B2, B3, B3
    HALVE A0, A1
    HALVE A2, A3
    CARRY B3, B3, B4, B4
    MUL_B0 1
    MUL_B1
    MUL_B2
    MUL_B3
    MUL_B4
    FOLD B1
    FOLD B2
    FOLD B3
    FOLD B4
    WRAP_B1
    WRAP_B2
    WRAP_B3
    WRAP_B4
.endm

.macro ROUTINE name, prime
    USE_PRIME \prime
    BEGIN \name, FRAME
    imul $40, %r9, %rax
    mov %rax, LEVEL_SIZE
    imul $(BLOCK_SIZE), %r9, ROW_SIZE
    .irp k, 0, 1, 2
    .irp piece, 0, 1, 2
    SPLAT_PIECE \piece, POWERS, RESIDUE_SIZE*\k
    vmovdqa T, 96*\k+32*\piece(%rsp)
    .endr
    .endr
    BRW_LOOP \name
    END \name, FRAME
.endm

ROUTINE SYMBOL(brw1305_fold_avx2), 1305
ROUTINE SYMBOL(brw1271_fold_avx2), 1271
