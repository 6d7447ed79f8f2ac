// The loop that every BRW routine shares, whatever its limb layout:
//
//   fold(stack, power, rows, done, count, streams)
//
// Folds `count` ≥ 1 groups of four rows, after `done` earlier groups, into BRW trees, one per lane.
// Group i = done + 1, done + 2, … with rows M1 … M4 and k trailing zero bits sets
//
//   stack[k] = ((τ + M1)(τ² + M2) + M3 + stack[0] + … + stack[k−1]) · (τ^(2^(k+2)) + M4)
//
//   in:   power[k] = τ^(2^k); rows lie `streams` blocks apart, and levels 40·streams bytes
//   out:  stack[k], for each bit k of done + count, is an unreduced subtree
//   time: depends on `done`, `count` and `streams` alone
//
// One iteration of the loop is straight-line code for 2^t rows, which can be entered and left at
// any group. The C++ reference version is Trees::fold in lib/brw/trees.h.
//
// The including file provides
//
//   LEAF fresh     S += (τ + M1)(τ² + M2) + M3, from S = 0 if `fresh`, and steps over those rows
//   NODE power     S = S·(power + M4), and steps over that row. `power` is TAU4 or AT_LEVEL_POWER.
//   LOAD_SUM, ADD_SUM and STORE_SUM, between S and the address in a register
//
// and locations for STACK, POWERS, DONE, COUNT and LEVEL_SIZE, and the registers LEVEL, LEVEL_POWER
// and BITS. LEAF and NODE may overwrite BITS.

#define BRWHASH_AVX2
#include "lib/tuning.h"

#define TURN (1 << (BRWHASH_T - 2))
#define AT_LEVEL_POWER -1

// S += the level; then advances to the next level
.macro MERGE
    ADD_SUM LEVEL
    add LEVEL_SIZE, LEVEL
    add $(RESIDUE_SIZE), LEVEL_POWER
.endm

// k = 0. The result stays in S for the next group.
.macro ODD_GROUP name
    LEAF 1
    NODE TAU4
    incq DONE
    decq COUNT
    jz LOCAL(end_after_odd_)\name
.endm

// k = `zeros`, or k ≥ `zeros` if the group is the `last` of its iteration. `held` is the number of
// levels that S already holds: 0 or 1.
.macro STORED_GROUP held, zeros, last
    LEAF 1-\held
    mov STACK, LEVEL
    .if \held
    add LEVEL_SIZE, LEVEL
    .endif
    mov POWERS, LEVEL_POWER
    add $((2 + \held) * RESIDUE_SIZE), LEVEL_POWER
    .rept \zeros - \held
    MERGE
    .endr
    incq DONE
    .if \last
    mov DONE, BITS
    test $(1 << \zeros), BITS
    jnz 2f
1:  MERGE
    shr $1, BITS
    test $(1 << \zeros), BITS
    jz 1b
2:
    .endif
    NODE AT_LEVEL_POWER
    STORE_SUM LEVEL
    decq COUNT
.endm

.macro GROUP name, place, zeros
    .if \place <= TURN
LOCAL(place_)\place\()_\name:
    .if \place == TURN
    .if TURN == 1
    STORED_GROUP 0, 0, 1
    .else
    STORED_GROUP 1, \zeros, 1
    .endif
    jnz LOCAL(place_1_)\name
    jmp LOCAL(end_)\name
    .elseif \zeros == 0
    ODD_GROUP \name
    .else
    STORED_GROUP 1, \zeros, 0
    jz LOCAL(end_)\name
    .endif
    .endif
.endm

.macro ENTER_AT name, place
    .if \place <= TURN
    cmp $(\place - 1), BITS
    je LOCAL(place_)\place\()_\name
    .endif
.endm

.macro BRW_LOOP name
    .if TURN > 1
    mov DONE, BITS
    and $(TURN - 1), BITS
    test $1, BITS
    jz 1f
    mov STACK, LEVEL
    LOAD_SUM LEVEL
1:
    .irp place, 2, 3, 4, 5, 6, 7, 8
    ENTER_AT \name, \place
    .endr
    .endif

    .p2align 5
    GROUP \name, 1, 0
    GROUP \name, 2, 1
    GROUP \name, 3, 0
    GROUP \name, 4, 2
    GROUP \name, 5, 0
    GROUP \name, 6, 1
    GROUP \name, 7, 0
    GROUP \name, 8, 3

LOCAL(end_after_odd_)\name:
    mov STACK, LEVEL
    STORE_SUM LEVEL
LOCAL(end_)\name:
.endm
