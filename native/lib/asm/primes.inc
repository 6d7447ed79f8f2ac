// The macros that follow work modulo the prime named by the latest USE_PRIME: 1305 or 1271.
.macro USE_PRIME prime
    .set PRIME_BITS, \prime / 10
    .set PRIME_OFFSET, \prime - 10 * PRIME_BITS
    .set BLOCK_SIZE, (PRIME_BITS - 1) / 8
.endm

// A Residue is a little-endian integer of this many bytes, below 2^PRIME_BITS + 2^117.
#define RESIDUE_SIZE 24
