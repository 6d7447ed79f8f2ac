// The differences between ELF, Mach-O and COFF. Every routine follows the System V calling
// convention on all three: C++ declares it `sysv_abi`, so the compiler saves Windows' registers.
//
// In a macro without parameters, write $(2) for $2, which Apple's assembler reads as an argument.

#if defined(__APPLE__)
#define SYMBOL(name) _brwhash_##name
#define LOCAL(name) L##name
#else
#define SYMBOL(name) brwhash_##name
#define LOCAL(name) .L##name
#endif

// Starts a routine with `frame` bytes of scratch memory at %rsp, aligned to 32. If `saves` is set,
// the routine may also use %rbx and %r12 to %r15.
.macro BEGIN name, frame, saves=0
    .text
    .globl \name
#if defined(__ELF__)
    .hidden \name
    .type \name, @function
#elif defined(__APPLE__)
    .private_extern \name
#endif
    .p2align 6
\name:
#if defined(_WIN32)
    .seh_proc \name
    push %rbp
    .seh_pushreg %rbp
    .if \saves
    .irp register, %rbx, %r12, %r13, %r14, %r15
    push \register
    .seh_pushreg \register
    .endr
    .endif
    mov %rsp, %rbp
    .seh_setframe %rbp, 0
    .seh_endprologue
#else
    .cfi_startproc
    endbr64
    push %rbp
    .cfi_def_cfa_offset 16
    .cfi_offset %rbp, -16
    mov %rsp, %rbp
    .cfi_def_cfa_register %rbp
    .if \saves
    .set saved_at, -16
    .irp register, %rbx, %r12, %r13, %r14, %r15
    push \register
    .set saved_at, saved_at - 8
    .cfi_offset \register, saved_at
    .endr
    .endif
#endif
    .if \frame
    sub $(\frame), %rsp
    and $-32, %rsp
    .endif
.endm

// Wipes the vector registers and the scratch memory, and returns.
.macro END name, frame, saves=0, avx=1
    .irp n, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15
    .if \avx
    vpxor %xmm\n, %xmm\n, %xmm\n
    .else
    pxor %xmm\n, %xmm\n
    .endif
    .endr
    .set wiped, 0
    .rept (\frame) / 32
    .if \avx
    vmovdqa %ymm0, wiped(%rsp)
    .else
    movdqa %xmm0, wiped(%rsp)
    movdqa %xmm0, wiped+16(%rsp)
    .endif
    .set wiped, wiped + 32
    .endr
    .if \avx
    vzeroupper
    .endif
#if defined(_WIN32)
    lea (%rbp), %rsp
#else
    lea -40*\saves(%rbp), %rsp
#endif
    .if \saves
    .irp register, %r15, %r14, %r13, %r12, %rbx
    pop \register
    .endr
    .endif
    pop %rbp
#if defined(_WIN32)
    ret
    .seh_endproc
#else
    .cfi_def_cfa %rsp, 8
    ret
    .cfi_endproc
#endif
#if defined(__ELF__)
    .size \name, . - \name
#endif
.endm

.macro CONSTANTS
#if defined(__APPLE__)
    .const
#elif defined(_WIN32)
    .section .rdata, "dr"
#else
    .section .rodata
#endif
    .p2align 5
.endm

#if defined(__ELF__)
    .section .note.GNU-stack, "", @progbits
#endif
