// brw1305_fold_adx and brw1271_fold_adx
//
// The routine of brw_loop.inc for one stream, in 64-bit words with mulx, adcx and adox. This is
// Radix64 of lib/field/radix64.h, word for word. An operand has three words, or two for 2^127 − 1.
//   out:  each level holds five words, below 2^262

#include "lib/asm/platform.inc"
#include "lib/asm/primes.inc"

// A sum of products
#define S0 %r8
#define S1 %r9
#define S2 %r10
#define S3 %r11
#define S4 %rbx
// An operand
#define A0 %r12
#define A1 %r13
#define A2 %r14
// The other operand. mulx reads its words through %rdx.
#define B0 %rdx
#define B1 0(%rsp)
#define B2 8(%rsp)
// Scratch registers, which hold nothing between macros.
#define LOW %rax
#define HIGH %rcx

#define ROWS %rsi
#define LEVEL %rdi          // &stack[k]
#define LEVEL_POWER %r15    // &power[k + 2]
#define BITS LOW
#define ZERO 16(%rsp)
#define STACK 24(%rsp)
#define POWERS 32(%rsp)
#define DONE 40(%rsp)
#define COUNT 48(%rsp)
#define ROW_SIZE 56(%rsp)
#define LEVEL_SIZE 64(%rsp)
#define TAU 72
#define TAU2 96
#define TAU4 120
#define FRAME 160

#include "lib/asm/brw_loop.inc"

#define THREE_WORDS (PRIME_BITS > 128)

// x = the block; then advances to the next row
.macro LOAD_BLOCK x0, x1
    mov (ROWS), \x0
    mov BLOCK_SIZE-8(ROWS), \x1
    .if BLOCK_SIZE == 15
    shr $8, \x1
    .endif
    add ROW_SIZE, ROWS
.endm

// x = the block + the Residue at base + at
.macro KEYED x0, x1, x2, base, at
    LOAD_BLOCK \x0, \x1
    add \at(\base), \x0
    adc \at+8(\base), \x1
    .if THREE_WORDS
    mov \at+16(\base), \x2
    adc $0, \x2
    .endif
.endm

.macro KEYED_B base, at
    KEYED B0, LOW, HIGH, \base, \at
    mov LOW, B1
    .if THREE_WORDS
    mov HIGH, B2
    .endif
.endm

// (low, high) += a·%rdx. The low words chain through CF and the high ones through OF.
.macro MUL_ADD a, low, high
    mulx \a, LOW, HIGH
    adcx LOW, \low
    adox HIGH, \high
.endm

// (x0 … x3) += A·%rdx. Both flags must be clear, and are left with the carries out of x3.
.macro MUL_ADD_A x0, x1, x2, x3
    MUL_ADD A0, \x0, \x1
    MUL_ADD A1, \x1, \x2
    .if THREE_WORDS
    MUL_ADD A2, \x2, \x3
    .else
    adcx ZERO, \x2
    adox ZERO, \x3
    .endif
    adcx ZERO, \x3
.endm

// S += A·B, or S = A·B if `fresh`. No carry leaves S4, so each word of B finds both flags clear.
.macro MULTIPLY fresh
    .if \fresh
    xor S4, S4
    mulx A0, S0, S1
    mulx A1, LOW, S2
    adcx LOW, S1
    .if THREE_WORDS
    mulx A2, LOW, S3
    adcx LOW, S2
    adcx S4, S3
    .else
    adcx S4, S2
    mov S4, S3
    .endif
    .else
    xor LOW, LOW
    MUL_ADD_A S0, S1, S2, S3
    adox ZERO, S4
    adcx ZERO, S4
    .endif

    mov B1, %rdx
    MUL_ADD_A S1, S2, S3, S4

    .if THREE_WORDS
    mov B2, %rdx
    MUL_ADD A0, S2, S3
    MUL_ADD A1, S3, S4
    mulx A2, LOW, HIGH
    adcx LOW, S4
    .endif
.endm

// x = ⌊x / 4⌋ + 2^62·above mod 2^64. shrd is slow on AMD.
.macro QUARTER x, above
    mov \above, LOW
    shr $2, \x
    shl $62, LOW
    or LOW, \x
.endm

// A = S mod p, below 2^PRIME_BITS + 2^14
.macro REDUCE
    .if THREE_WORDS
    mov S2, A2                          // A = S mod 2^130 + 4q + q,  for q = ⌊S / 2^130⌋
    and $(3), A2
    and $-4, S2
    add S2, S0
    adc S3, S1
    adc S4, A2
    QUARTER S2, S3
    QUARTER S3, S4
    shr $(2), S4
    add S2, S0
    adc S3, S1
    adc S4, A2
    mov A2, LOW                         // and once more
    shr $(2), LOW
    and $(3), A2
    lea (LOW, LOW, 4), A0
    .else
    xor A0, A0                          // (S0, S1, A0) = S mod 2^128 + 2·⌊S / 2^128⌋
    .rept 2
    add S2, S0
    adc S3, S1
    adc S4, A0
    .endr
    btr $(63), S1                       // A0 = its bits from 127 up
    adc A0, A0
    .endif
    mov S1, A1
    add S0, A0
    adc $(0), A1
    .if THREE_WORDS
    adc $(0), A2
    .endif
.endm

.macro LEAF fresh
    KEYED A0, A1, A2, %rsp, TAU
    KEYED_B %rsp, TAU2
    MULTIPLY \fresh
    LOAD_BLOCK LOW, HIGH
    add LOW, S0
    adc HIGH, S1
    adc $0, S2
    adc $0, S3
    adc $0, S4
.endm

.macro NODE power
    REDUCE
    .if \power == AT_LEVEL_POWER
    KEYED_B LEVEL_POWER, 0
    .else
    KEYED_B %rsp, \power
    .endif
    MULTIPLY 1
.endm

.macro WITH_SUM first, rest, base
    \first (\base), S0
    \rest 8(\base), S1
    \rest 16(\base), S2
    \rest 24(\base), S3
    \rest 32(\base), S4
.endm

.macro LOAD_SUM base
    WITH_SUM mov, mov, \base
.endm

.macro ADD_SUM base
    WITH_SUM add, adc, \base
.endm

.macro STORE_SUM base
    mov S0, (\base)
    mov S1, 8(\base)
    mov S2, 16(\base)
    mov S3, 24(\base)
    mov S4, 32(\base)
.endm

.macro ROUTINE name, prime
    USE_PRIME \prime
    BEGIN \name, FRAME, 1
    movq $0, ZERO
    mov %rdi, STACK
    mov %rsi, POWERS
    mov %rcx, DONE
    mov %r8, COUNT
    imul $(BLOCK_SIZE), %r9, LOW
    mov LOW, ROW_SIZE
    imul $40, %r9, LOW
    mov LOW, LEVEL_SIZE
    .irp at, 0, 8, 16, 24, 32, 40, 48, 56, 64
    mov \at(%rsi), LOW
    mov LOW, TAU+\at(%rsp)
    .endr
    mov %rdx, ROWS
    BRW_LOOP \name
    END \name, FRAME, 1
.endm

ROUTINE SYMBOL(brw1305_fold_adx), 1305
ROUTINE SYMBOL(brw1271_fold_adx), 1271
