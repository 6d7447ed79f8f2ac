// sha256_group_avx2(chain, current, count, next, constants), sha512_group_avx2(the same)
//
// Compresses `count` blocks, 1 to n, whose schedules are the lanes of `current`. Between the rounds
// it expands the next n schedules. n is 8 for SHA-256 and 4 for SHA-512. The twin is
// Schedules::run_group in core/sha2/schedules.h.
//   in:    constants[t] = K(t) in every lane
//          current[t] = word t of each schedule, plus K(t)
//          next[0 … 15] = the next blocks; or null to expand nothing, as it must be if count < n
//   out:   next[t] = word t of their schedules, plus K(t) for all but the last 16
//   time:  depends on `count`, and on whether `next` is null
//
// A round has 22 operations for the integer units, which are the limit, so any further one shows.
// Compilers add some, and lengthen the chain from one round to the next.

#include "asm/platform.inc"

#define INPUTS %rsi
#define NEXT %rdi  // at word t − 16, where t is the first to be expanded

#define CHAIN (%rsp)
#define INPUTS_END 8(%rsp)
#define BLOCKS_LEFT 16(%rsp)
#define NEXT_END 24(%rsp)
#define TO_CONSTANTS 32(%rsp)
#define FRAME 64

#define BACK_16 %ymm0
#define BACK_15 %ymm1
#define BACK_2 %ymm2
#define BACK_1 %ymm3
#define SUM %ymm4
#define SIGMA %ymm5
#define PART %ymm6
#define BY_8 %ymm7

// A round renames the variables: the new a is left in h, and the new e in d. b ^ c comes in `bc`,
// and the next round's is left in `ab`. x and y are scratch.
.macro ROUND t, a, b, c, d, e, f, g, h, ab, bc, x, y
    // h += input + Ch(e, f, g) + Σ1(e);  d += h
    add 32*\t(INPUTS), \h
    mov \f, \ab
    xor \g, \ab
    and \e, \ab
    rorx $(big1_i), \e, \x
    rorx $(big1_j), \e, \y
    xor \y, \x
    xor \g, \ab
    add \ab, \h
    mov \a, \ab
    rorx $(big1_k), \e, \y
    xor \b, \ab
    xor \y, \x
    add \x, \h
    // h += Maj(a, b, c) + Σ0(a), once d has had it
    rorx $(big0_j), \a, \y
    rorx $(big0_i), \a, \x
    xor \y, \x
    add \h, \d
    rorx $(big0_k), \a, \y
    and \ab, \bc
    xor \b, \bc
    add \bc, \h
    xor \y, \x
    add \x, \h
.endm

// total = SUM + ((x >>> i) ^ (x >>> j) ^ (x >> shift)), in lanes of the size that `s` names.
.macro ADD_SIGMA s, x, i, j, shift, total
    vpsrl\s $(\shift), \x, SIGMA
    .irp n, \i, \j
    .if \n == 8
    vpshufb BY_8, \x, PART
    .else
    vpsrl\s $(\n), \x, PART
    vpxor PART, SIGMA, SIGMA
    vpsll\s $(8 * size - \n), \x, PART
    .endif
    vpxor PART, SIGMA, SIGMA
    .endr
    vpadd\s SIGMA, SUM, \total
.endm

// word(t) = word(t − 16) + σ0(word(t − 15)) + word(t − 7) + σ1(word(t − 2)), left in `back2` too.
// That is the last use of word t − 16, which then gets its constant.
.macro EXPAND s, at, back16, back15, back2
    vmovdqa 32*(\at+1)(NEXT), \back15
    vpadd\s 32*(\at+9)(NEXT), \back16, SUM
    vpadd\s 32*\at(NEXT, %r12), \back16, \back16
    vmovdqa \back16, 32*\at(NEXT)
    ADD_SIGMA \s, \back15, small0_i, small0_j, small0_shift, SUM
    ADD_SIGMA \s, \back2, small1_i, small1_j, small1_shift, \back2
    vmovdqa \back2, 32*(\at+16)(NEXT)
.endm

.macro GROUP name, s, a, b, c, d, e, f, g, h, ab, bc, x, y
    BEGIN \name, FRAME, 1
    mov %rdi, CHAIN
    mov %rdi, %r12
    mov %rdx, BLOCKS_LEFT
    mov %rcx, NEXT
    sub NEXT, %r8
    mov %r8, TO_CONSTANTS
    test NEXT, NEXT
    jz 4f
    vmovdqa (NEXT), BACK_16
    vmovdqa 32*14(NEXT), BACK_2
    vmovdqa 32*15(NEXT), BACK_1
    vbroadcasti128 LOCAL(by_8)(%rip), BY_8
    add $(32 * (rounds - 16)), %rcx
4:  mov %rcx, NEXT_END
    .set at, 0
    .irp variable, \a, \b, \c, \d, \e, \f, \g, \h
    mov at(%r12), \variable
    .set at, at + size
    .endr

1:  lea 32*rounds(INPUTS), %r12
    mov %r12, INPUTS_END
    mov \b, \bc
    xor \c, \bc

    .p2align 6
2:  ROUND 0, \a, \b, \c, \d, \e, \f, \g, \h, \ab, \bc, \x, \y
    ROUND 1, \h, \a, \b, \c, \d, \e, \f, \g, \bc, \ab, \x, \y
    ROUND 2, \g, \h, \a, \b, \c, \d, \e, \f, \ab, \bc, \x, \y
    ROUND 3, \f, \g, \h, \a, \b, \c, \d, \e, \bc, \ab, \x, \y
    ROUND 4, \e, \f, \g, \h, \a, \b, \c, \d, \ab, \bc, \x, \y
    ROUND 5, \d, \e, \f, \g, \h, \a, \b, \c, \bc, \ab, \x, \y
    ROUND 6, \c, \d, \e, \f, \g, \h, \a, \b, \ab, \bc, \x, \y
    ROUND 7, \b, \c, \d, \e, \f, \g, \h, \a, \bc, \ab, \x, \y
    cmp NEXT_END, NEXT
    je 3f
    mov TO_CONSTANTS, %r12
    EXPAND \s, 0, BACK_16, BACK_15, BACK_2
    EXPAND \s, 1, BACK_15, BACK_16, BACK_1
    add $(32 * 2), NEXT
3:  add $(32 * 8), INPUTS
    cmp INPUTS_END, INPUTS
    jne 2b

    mov CHAIN, %r12
    .set at, 0
    .irp variable, \a, \b, \c, \d, \e, \f, \g, \h
    add at(%r12), \variable
    mov \variable, at(%r12)
    .set at, at + size
    .endr
    // On to the next lane.
    sub $(32 * rounds - size), INPUTS
    decq BLOCKS_LEFT
    jnz 1b
    END \name, FRAME, 1
.endm

.macro SIGMA_OF name, i, j, last, k
    .set \name\()_i, \i
    .set \name\()_j, \j
    .set \name\()_\last, \k
.endm

    .set size, 4
    .set rounds, 64
    SIGMA_OF big0, 2, 13, k, 22
    SIGMA_OF big1, 6, 11, k, 25
    SIGMA_OF small0, 7, 18, shift, 3
    SIGMA_OF small1, 17, 19, shift, 10
    GROUP SYMBOL(sha256_group_avx2), d, %eax, %ebx, %ecx, %edx, %r8d, %r9d, %r10d, %r11d, %r14d, %r15d, %r12d, %r13d

    .set size, 8
    .set rounds, 80
    SIGMA_OF big0, 28, 34, k, 39
    SIGMA_OF big1, 14, 18, k, 41
    SIGMA_OF small0, 1, 8, shift, 7
    SIGMA_OF small1, 19, 61, shift, 6
    GROUP SYMBOL(sha512_group_avx2), q, %rax, %rbx, %rcx, %rdx, %r8, %r9, %r10, %r11, %r14, %r15, %r12, %r13

    CONSTANTS
LOCAL(by_8):
    .byte 1, 2, 3, 4, 5, 6, 7, 0, 9, 10, 11, 12, 13, 14, 15, 8
