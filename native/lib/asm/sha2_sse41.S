// 4-SMS for SHA-256 and 2-SMS for SHA-512. sha2_group.inc has the contract.

#include "lib/asm/platform.inc"

#define WIDTH 16
#define VECTOR(n) %xmm##n
#define NAME(routine) SYMBOL(routine##_sse41)

.macro ROTATED bits, x, to
    mov \x, \to
    ror $(\bits), \to
.endm

.macro MOVE from, to
    movdqa \from, \to
.endm

.macro APPLY operation, to, x, y:vararg
    .ifnc \x, \to
    movdqa \x, \to
    .endif
    \operation \y, \to
.endm

#include "lib/asm/sha2_group.inc"
