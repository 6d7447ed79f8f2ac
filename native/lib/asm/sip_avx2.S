// sip1_absorb_avx2(state, packets, count), sip2_absorb_avx2(state, packets, count)
//
// Absorbs `count` > 0 packets of 32 bytes into four SipHash cores, one word per lane, with one or
// two rounds per word. The C++ reference version is Sip<Quad>::absorb in lib/sip/sip.h.
//   in, out:  state = v0, v1, v2, v3, each as four lanes, at any alignment
//   time:     depends on `count` alone
//
// A round is one chain of dependencies, in which half the instructions compete for the shift
// units. So their order matters, and compilers choose a slower one.

#include "lib/asm/platform.inc"

#define STATE %rdi
#define PACKETS %rsi
#define COUNT %rdx

#define V0 %ymm0
#define V1 %ymm1
#define V2 %ymm2
#define V3 %ymm3
#define LEFT %ymm4
#define TURNED %ymm5
#define BY_16 %ymm6

// (x <<< n) ^ y is computed as ((x << n) ^ y) ^ (x >> (64 − n)), so that one shift may come late.
.macro ROUND
    // v0 += v1;  v1 = (v1 <<< 13) ^ v0;  turned = v3 <<< 16
    vpaddq V0, V1, V0
    vpsllq $(13), V1, LEFT
    vpsrlq $(51), V1, V1
    vpxor LEFT, V0, LEFT
    vpshufb BY_16, V3, TURNED
    vpxor LEFT, V1, V1

    // v3 += v2;  v2 = v3 + v1;  v1 = (v1 <<< 17) ^ v2;  v0 <<<= 32;  v3 ^= turned
    vpaddq V2, V3, V3
    vpaddq V3, V1, V2
    vpsllq $(17), V1, LEFT
    vpsrlq $(47), V1, V1
    vpxor LEFT, V2, LEFT
    vpxor LEFT, V1, V1
    vpshufd $(0xb1), V0, V0
    vpxor TURNED, V3, V3

    // v0 += v3;  v3 = (v3 <<< 21) ^ v0;  v2 <<<= 32
    vpaddq V0, V3, V0
    vpsllq $(21), V3, LEFT
    vpsrlq $(43), V3, V3
    vpxor LEFT, V0, LEFT
    vpxor LEFT, V3, V3
    vpshufd $(0xb1), V2, V2
.endm

.macro ABSORB name, rounds
    BEGIN \name, 0
    vmovdqu (STATE), V0
    vmovdqu 32(STATE), V1
    vmovdqu 64(STATE), V2
    vmovdqu 96(STATE), V3
    vbroadcasti128 LOCAL(by_16)(%rip), BY_16

    .p2align 6
1:  vpxor (PACKETS), V3, V3
    .rept \rounds
    ROUND
    .endr
    vpxor (PACKETS), V0, V0
    add $(32), PACKETS
    dec COUNT
    jnz 1b

    vmovdqu V0, (STATE)
    vmovdqu V1, 32(STATE)
    vmovdqu V2, 64(STATE)
    vmovdqu V3, 96(STATE)
    END \name, 0
.endm

    ABSORB SYMBOL(sip1_absorb_avx2), 1
    ABSORB SYMBOL(sip2_absorb_avx2), 2

    CONSTANTS
LOCAL(by_16):
    .byte 6, 7, 0, 1, 2, 3, 4, 5, 14, 15, 8, 9, 10, 11, 12, 13
