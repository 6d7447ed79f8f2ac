// Lets a CPU with AVX-512 but no IFMA run the addon's own machine code for IFMA, on Linux. Each
// vpmadd52luq and vpmadd52huq traps, and is carried out on the registers that the kernel saved.
#pragma once

#include <cpuid.h>
#include <signal.h>
#include <ucontext.h>

#include <cstdint>
#include <cstdlib>
#include <cstring>

namespace emulated_ifma {

inline uint64_t instructions = 0;

// The components of an XSAVE area that hold the parts of a zmm register, and where they lie.
enum Component { kXmm = 1, kYmmUpper = 2, kZmmUpper = 6, kHighZmm = 7 };
inline unsigned offsets[8], sizes[8];

// Lane i of register r. A component that is marked as unused is all zeros, whatever its bytes are.
inline uint64_t& lane(uint8_t* area, unsigned r, unsigned i) {
  const Component part = r >= 16 ? kHighZmm : i >= 4 ? kZmmUpper : i >= 2 ? kYmmUpper : kXmm;
  uint8_t& in_use = area[512];
  if (!(in_use >> part & 1)) std::memset(area + offsets[part], 0, sizes[part]);
  in_use = uint8_t(in_use | 1 << part);
  const unsigned each = sizes[part] / 16 / 8;
  return reinterpret_cast<uint64_t*>(area + offsets[part])[r % 16 * each + i % each];
}

// Decodes the memory operand whose ModRM byte is at `next`, and steps over it. `x` and `b` extend
// the index and the base, and a displacement of one byte counts in `unit`s.
inline const uint64_t* address(const greg_t* saved, const uint8_t*& next, unsigned x, unsigned b,
                               int unit) {
  constexpr int kOrder[] = {REG_RAX, REG_RCX, REG_RDX, REG_RBX, REG_RSP, REG_RBP, REG_RSI, REG_RDI,
                            REG_R8,  REG_R9,  REG_R10, REG_R11, REG_R12, REG_R13, REG_R14, REG_R15};
  const unsigned mod = *next >> 6;
  unsigned base = *next++ & 7;
  const bool has_index = base == 4;
  int64_t sum = 0;
  if (has_index) {
    const unsigned index = (*next >> 3 & 7) | x << 3;
    if (index != 4) sum = saved[kOrder[index]] * (1 << (*next >> 6));
    base = *next++ & 7;
  }
  const bool has_base = mod != 0 || base != 5;
  if (has_base) sum += saved[kOrder[base | b << 3]];
  if (mod == 1) sum += int8_t(*next++) * unit;
  if (mod == 2 || !has_base) {
    int32_t displacement;
    std::memcpy(&displacement, next, 4);
    next += 4;
    sum += displacement;
  }
  if (!has_base && !has_index) sum += reinterpret_cast<int64_t>(next);
  return reinterpret_cast<const uint64_t*>(sum);
}

inline void carry_out(int, siginfo_t*, void* context) {
  mcontext_t& machine = static_cast<ucontext_t*>(context)->uc_mcontext;
  const auto* code = reinterpret_cast<const uint8_t*>(machine.gregs[REG_RIP]);
  // EVEX.512.66.0F38.W1 B4 or B5, with no mask. Anything else is a true fault.
  if (code[0] != 0x62 || (code[1] & 0x0f) != 2 || (code[2] & 0x87) != 0x85 ||
      (code[3] & 0xe7) != 0x40 || (code[4] & 0xfe) != 0xb4) {
    std::abort();
  }
  const auto inverted = [&](int byte, int bit) { return unsigned(~code[byte] >> bit & 1); };
  const unsigned x = inverted(1, 6), b = inverted(1, 5);
  const unsigned target = (code[5] >> 3 & 7) | inverted(1, 7) << 3 | inverted(1, 4) << 4;
  const unsigned first = (~code[2] >> 3 & 15) | inverted(3, 3) << 4;
  const unsigned second = (code[5] & 7) | b << 3 | x << 4;
  const bool broadcast = code[3] & 0x10;

  const uint8_t* next = code + 5;
  const uint64_t* memory = nullptr;
  if (*next >> 6 == 3)
    next++;
  else
    memory = address(machine.gregs, next, x, b, broadcast ? 8 : 64);

  auto* area = reinterpret_cast<uint8_t*>(machine.fpregs);
  constexpr uint64_t kMask = (uint64_t{1} << 52) - 1;
  for (unsigned i = 0; i < 8; i++) {
    const uint64_t other = memory ? memory[broadcast ? 0 : i] : lane(area, second, i);
    const __uint128_t product = __uint128_t{lane(area, first, i) & kMask} * (other & kMask);
    lane(area, target, i) += uint64_t(code[4] == 0xb4 ? product : product >> 52) & kMask;
  }
  machine.gregs[REG_RIP] = reinterpret_cast<greg_t>(next);
  instructions++;
}

inline void install() {
  offsets[kXmm] = 160, sizes[kXmm] = 256;
  for (const unsigned part : {kYmmUpper, kZmmUpper, kHighZmm}) {
    unsigned ecx, edx;
    __cpuid_count(13, part, sizes[part], offsets[part], ecx, edx);
  }
  struct sigaction action = {};
  action.sa_sigaction = carry_out;
  action.sa_flags = SA_SIGINFO;
  sigaction(SIGILL, &action, nullptr);
}

}  // namespace emulated_ifma
