// 8-SMS for SHA-256 and 4-SMS for SHA-512. sha2_group.inc has the contract.

#include "lib/asm/platform.inc"

#define WIDTH 32
#define VECTOR(n) %ymm##n
#define NAME(routine) SYMBOL(routine##_avx2)

.macro ROTATED bits, x, to
    rorx $(\bits), \x, \to
.endm

.macro MOVE from, to
    vmovdqa \from, \to
.endm

.macro APPLY operation, to, x, y:vararg
    v\operation \y, \x, \to
.endm

#include "lib/asm/sha2_group.inc"
