// sha256_group_ISA(chain, current, count, next, constants), sha512_group_ISA(the same)
//
// Compresses `count` blocks, 1 to n, whose schedules are the n lanes of `current`. Between the
// rounds it expands the next n schedules. The C++ reference version is Schedules::run_group in
// lib/sha2/schedules.h.
//   in:    constants[t] = K(t) in every lane
//          current[t] = word t of each schedule, plus K(t)
//          next[0 … 15] = the next blocks; or null to expand nothing, as it must be if count < n
//   out:   next[t] = word t of their schedules, plus K(t) for all but the last 16
//   time:  depends on `count`, and on whether `next` is null
//
// A round has 22 integer operations, and the integer units are the bottleneck, so any extra
// operation costs time. Compilers add copies, and lengthen the dependency chain between rounds.
//
// The including file defines WIDTH, a vector's bytes; VECTOR(n), a register; NAME(routine); and
//   ROTATED bits, x, to        to = x >>> bits
//   MOVE from, to              for vectors
//   APPLY operation, to, x, y  to = x operation y, for vectors, where `to` is not y

#define INPUTS %rsi
#define NEXT %rdi  // at word t − 16, where t is the first to be expanded

#define CHAIN (%rsp)
#define INPUTS_END 8(%rsp)
#define BLOCKS_LEFT 16(%rsp)
#define NEXT_END 24(%rsp)
#define TO_CONSTANTS 32(%rsp)
#define FRAME 64

#define BACK_16 VECTOR(0)
#define BACK_15 VECTOR(1)
#define BACK_2 VECTOR(2)
#define BACK_1 VECTOR(3)
#define SUM VECTOR(4)
#define SIGMA VECTOR(5)
#define PART VECTOR(6)
#define BY_8 VECTOR(7)

// A round renames the variables: the new a is left in h, and the new e in d. b ^ c comes in `bc`,
// and the next round's is left in `ab`. x and y are scratch.
.macro ROUND t, a, b, c, d, e, f, g, h, ab, bc, x, y
    // h += input + Ch(e, f, g) + Σ1(e);  d += h
    add WIDTH*\t(INPUTS), \h
    mov \f, \ab
    xor \g, \ab
    and \e, \ab
    ROTATED big1_i, \e, \x
    ROTATED big1_j, \e, \y
    xor \y, \x
    xor \g, \ab
    add \ab, \h
    mov \a, \ab
    ROTATED big1_k, \e, \y
    xor \b, \ab
    xor \y, \x
    add \x, \h
    // h += Maj(a, b, c) + Σ0(a), after h has been added to d
    ROTATED big0_j, \a, \y
    ROTATED big0_i, \a, \x
    xor \y, \x
    add \h, \d
    ROTATED big0_k, \a, \y
    and \ab, \bc
    xor \b, \bc
    add \bc, \h
    xor \y, \x
    add \x, \h
.endm

// total = SUM + ((x >>> i) ^ (x >>> j) ^ (x >> shift)), in lanes of the size that `s` names. The
// shifts are nested, so that a two-operand instruction set copies x less often.
.macro ADD_SIGMA s, x, i, j, shift, total
    .if \j == 8
    APPLY psrl\s, SIGMA, \x, $(\shift-\i)
    APPLY pxor, SIGMA, SIGMA, \x
    APPLY psrl\s, SIGMA, SIGMA, $(\i)
    APPLY pshufb, PART, \x, BY_8
    APPLY pxor, SIGMA, SIGMA, PART
    APPLY psll\s, PART, \x, $(8*size-\i)
    .else
    APPLY psrl\s, SIGMA, \x, $(\j-\i)
    APPLY pxor, SIGMA, SIGMA, \x
    APPLY psrl\s, SIGMA, SIGMA, $(\i-\shift)
    APPLY pxor, SIGMA, SIGMA, \x
    APPLY psrl\s, SIGMA, SIGMA, $(\shift)
    APPLY psll\s, PART, \x, $(\j-\i)
    APPLY pxor, PART, PART, \x
    APPLY psll\s, PART, PART, $(8*size-\j)
    .endif
    APPLY pxor, SIGMA, SIGMA, PART
    APPLY padd\s, \total, SUM, SIGMA
.endm

// word(t) = word(t − 16) + σ0(word(t − 15)) + word(t − 7) + σ1(word(t − 2)), left in `back2` too.
// That is the last use of word t − 16, which then gets its constant.
.macro EXPAND s, back16, back15, back2
    mov TO_CONSTANTS, %r12
    MOVE at+WIDTH(NEXT), \back15
    APPLY padd\s, SUM, \back16, at+9*WIDTH(NEXT)
    APPLY padd\s, \back16, \back16, at(NEXT,%r12)
    MOVE \back16, at(NEXT)
    ADD_SIGMA \s, \back15, small0_i, small0_j, small0_shift, SUM
    ADD_SIGMA \s, \back2, small1_i, small1_j, small1_shift, \back2
    MOVE \back2, at+16*WIDTH(NEXT)
.endm

// The registers swap roles from one word to the next.
.macro EXPAND_IF s, wanted
    .if \wanted
    .if at & WIDTH
    EXPAND \s, BACK_15, BACK_16, BACK_1
    .else
    EXPAND \s, BACK_16, BACK_15, BACK_2
    .endif
    .set at, at + WIDTH
    .endif
.endm

// Eight rounds, interleaved with the expansion of 0, 2 or 4 words.
.macro EIGHT_ROUNDS s, words, a, b, c, d, e, f, g, h, ab, bc, x, y
    .set at, 0
    ROUND 0, \a, \b, \c, \d, \e, \f, \g, \h, \ab, \bc, \x, \y
    ROUND 1, \h, \a, \b, \c, \d, \e, \f, \g, \bc, \ab, \x, \y
    EXPAND_IF \s, (\words>=2)
    ROUND 2, \g, \h, \a, \b, \c, \d, \e, \f, \ab, \bc, \x, \y
    ROUND 3, \f, \g, \h, \a, \b, \c, \d, \e, \bc, \ab, \x, \y
    EXPAND_IF \s, (\words>=4)
    ROUND 4, \e, \f, \g, \h, \a, \b, \c, \d, \ab, \bc, \x, \y
    ROUND 5, \d, \e, \f, \g, \h, \a, \b, \c, \bc, \ab, \x, \y
    EXPAND_IF \s, (\words>=2)
    ROUND 6, \c, \d, \e, \f, \g, \h, \a, \b, \ab, \bc, \x, \y
    ROUND 7, \b, \c, \d, \e, \f, \g, \h, \a, \bc, \ab, \x, \y
    EXPAND_IF \s, (\words>=4)
.endm

.macro GROUP name, s, a, b, c, d, e, f, g, h, ab, bc, x, y
    // Words to expand per eight rounds, so that the expansion is done when the blocks are.
    .set pace, 2 * ((4 * size + WIDTH - 1) / WIDTH)
    BEGIN \name, FRAME, 1
    mov %rdi, CHAIN
    mov %rdi, %r12
    mov %rdx, BLOCKS_LEFT
    mov %rcx, NEXT
    sub NEXT, %r8
    mov %r8, TO_CONSTANTS
    test NEXT, NEXT
    jz 4f
    MOVE 0(NEXT), BACK_16
    MOVE 14*WIDTH(NEXT), BACK_2
    MOVE 15*WIDTH(NEXT), BACK_1
    MOVE LOCAL(by_8)(%rip), BY_8
    add $(WIDTH * (rounds - 16)), %rcx
4:  mov %rcx, NEXT_END
    .set at, 0
    .irp variable, \a, \b, \c, \d, \e, \f, \g, \h
    mov at(%r12), \variable
    .set at, at + size
    .endr

1:  lea WIDTH*rounds(INPUTS), %r12
    mov %r12, INPUTS_END
    mov \b, \bc
    xor \c, \bc

    .p2align 6
2:  cmp NEXT_END, NEXT
    je 3f
    EIGHT_ROUNDS \s, pace, \a, \b, \c, \d, \e, \f, \g, \h, \ab, \bc, \x, \y
    add $(WIDTH * pace), NEXT
    add $(WIDTH * 8), INPUTS
    cmp INPUTS_END, INPUTS
    jne 2b
    jmp 5f

    .p2align 6
3:  EIGHT_ROUNDS \s, 0, \a, \b, \c, \d, \e, \f, \g, \h, \ab, \bc, \x, \y
    add $(WIDTH * 8), INPUTS
    cmp INPUTS_END, INPUTS
    jne 3b

5:  mov CHAIN, %r12
    .set at, 0
    .irp variable, \a, \b, \c, \d, \e, \f, \g, \h
    add at(%r12), \variable
    mov \variable, at(%r12)
    .set at, at + size
    .endr
    // Advance to the next lane.
    sub $(WIDTH * rounds - size), INPUTS
    decq BLOCKS_LEFT
    jnz 1b
    END \name, FRAME, 1, (WIDTH/32)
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
    GROUP NAME(sha256_group), d, %eax, %ebx, %ecx, %edx, %r8d, %r9d, %r10d, %r11d, %r14d, %r15d, %r12d, %r13d

    .set size, 8
    .set rounds, 80
    SIGMA_OF big0, 28, 34, k, 39
    SIGMA_OF big1, 14, 18, k, 41
    SIGMA_OF small0, 1, 8, shift, 7
    SIGMA_OF small1, 19, 61, shift, 6
    GROUP NAME(sha512_group), q, %rax, %rbx, %rcx, %rdx, %r8, %r9, %r10, %r11, %r14, %r15, %r12, %r13

    CONSTANTS
LOCAL(by_8):
    .rept WIDTH / 16
    .byte 1, 2, 3, 4, 5, 6, 7, 0, 9, 10, 11, 12, 13, 14, 15, 8
    .endr
