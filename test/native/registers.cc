// Calls each assembly routine with known values in the registers that System V has it keep, and
// looks at them afterwards. The routines also promise to leave zeros in the vector registers.

#include <cstdio>
#include <cstdlib>
#include <cstring>

#include "lib/asm/routines.h"
#include "lib/cpu.h"

using namespace brwhash;

namespace {

struct Machine {
  uint64_t kept[6];  // rbx, rbp, r12, r13, r14, r15
  uint64_t rsp, flags;
  uint32_t mxcsr, x87_control;
  uint64_t callers_frame;
  uint64_t xmm[16][2];
};

// Not on the stack, which a faulty routine may have lost.
Machine before = {{0xb1b1b1b1b1b1b1b1, 0xb2b2b2b2b2b2b2b2, 0xb3b3b3b3b3b3b3b3, 0xb4b4b4b4b4b4b4b4,
                   0xb5b5b5b5b5b5b5b5, 0xb6b6b6b6b6b6b6b6},
                  0,
                  0,
                  0,
                  0,
                  0xb7b7b7b7b7b7b7b7,
                  {}};
__attribute__((used)) Machine after __asm__("machine_after");
__attribute__((used)) uint64_t own_rsp __asm__("own_rsp");

__attribute__((naked, noinline)) void watch(const void* /* routine */, const uint64_t* /* six */,
                                            Machine* /* before */) {
  __asm__(R"(
    .irp register, %rbx, %rbp, %r12, %r13, %r14, %r15
    push \register
    .endr
    pushq 72(%rdx)
    mov %rsp, own_rsp(%rip)
    mov %rsp, 48(%rdx)
    stmxcsr 64(%rdx)
    fnstcw 68(%rdx)
    .set at, 0
    .irp register, %rbx, %rbp, %r12, %r13, %r14, %r15
    mov at(%rdx), \register
    .set at, at + 8
    .endr
    .irp n, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15
    pcmpeqd %xmm\n, %xmm\n
    .endr

    mov %rdi, %rax
    mov %rsi, %r11
    .set at, 0
    .irp register, %rdi, %rsi, %rdx, %rcx, %r8, %r9
    mov at(%r11), \register
    .set at, at + 8
    .endr
    call *%rax

    lea machine_after(%rip), %rax
    .set at, 0
    .irp register, %rbx, %rbp, %r12, %r13, %r14, %r15, %rsp
    mov \register, at(%rax)
    .set at, at + 8
    .endr
    mov own_rsp(%rip), %rsp
    pushfq
    popq 56(%rax)
    cld
    stmxcsr 64(%rax)
    fnstcw 68(%rax)
    popq 72(%rax)
    .irp n, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15
    movdqu %xmm\n, 80 + 16 * \n(%rax)
    .endr
    .irp register, %r15, %r14, %r13, %r12, %rbp, %rbx
    pop \register
    .endr
    ret
  )");
}

const char* fault() {
  static const char* const kKept[] = {"rbx", "rbp", "r12", "r13", "r14", "r15"};
  constexpr uint64_t kDirectionFlag = 1 << 10;
  for (int i = 0; i < 6; i++) {
    if (after.kept[i] != before.kept[i]) return kKept[i];
  }
  if (after.rsp != before.rsp) return "rsp";
  if (after.flags & kDirectionFlag) return "the direction flag";
  if (after.mxcsr != before.mxcsr) return "mxcsr";
  if (after.x87_control != before.x87_control) return "the x87 control word";
  if (after.callers_frame != before.callers_frame) return "its caller's frame";
  if (std::memcmp(after.xmm, before.xmm, sizeof after.xmm) != 0) return "a vector register";
  return nullptr;
}

alignas(64) uint8_t memory[4][1 << 16];
const uint64_t a = uint64_t(memory[0]), b = uint64_t(memory[1]), c = uint64_t(memory[2]),
               d = uint64_t(memory[3]);

void check(const char* name, const void* routine, const uint64_t (&arguments)[6]) {
  std::memset(memory, 0x35, sizeof memory);
  watch(routine, arguments, &before);
  if (fault() == nullptr) return;
  std::printf("%s leaves the wrong value in %s\n", name, fault());
  std::exit(1);
}

#define ROUTINE(name) #name, reinterpret_cast<const void*>(name)

// The counts take each path through a routine.

void brw(const char* name, const void* routine) {
  for (uint64_t done = 0; done < 9; done++) {
    for (uint64_t count = 1; count <= 18; count++) check(name, routine, {a, b, c, done, count, 4});
  }
  std::printf("%s\n", name);
}

void poly(const char* name, const void* routine) {
  for (uint64_t delay = 1; delay <= 4; delay++) {
    for (uint64_t count = 1; count <= 9; count++) check(name, routine, {a, b, c, count, delay});
  }
  std::printf("%s\n", name);
}

void sip(const char* name, const void* routine) {
  for (uint64_t count = 1; count <= 9; count++) check(name, routine, {a, b, count});
  std::printf("%s\n", name);
}

void sha(const char* name, const void* routine, uint64_t lanes) {
  for (uint64_t count = 1; count <= lanes; count++) check(name, routine, {a, b, count, 0, d});
  check(name, routine, {a, b, lanes, c, d});
  std::printf("%s\n", name);
}

bool has(const char* feature) {
  unsigned bit = 0;
  while (std::strcmp(brwhash_feature_name(bit), feature) != 0) bit++;
  return brwhash_cpu_features() >> bit & 1;
}

}  // namespace

// Lists the routines that this CPU can run.
int main() {
  if (has("sse4_1")) {
    sha(ROUTINE(sha256_group_sse41), 4);
    sha(ROUTINE(sha512_group_sse41), 2);
  }
  if (!has("avx2")) return 0;
  sha(ROUTINE(sha256_group_avx2), 8);
  sha(ROUTINE(sha512_group_avx2), 4);
  sip(ROUTINE(sip1_absorb_avx2));
  sip(ROUTINE(sip2_absorb_avx2));
  poly(ROUTINE(poly1305_fold_avx2));
  poly(ROUTINE(poly1271_fold_avx2));
  brw(ROUTINE(brw1305_fold_avx2));
  brw(ROUTINE(brw1271_fold_avx2));
  if (!cpu_has_adx) return 0;
  brw(ROUTINE(brw1305_fold_adx));
  brw(ROUTINE(brw1271_fold_adx));
}
