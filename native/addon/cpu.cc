#include "addon/cpu.h"

#include "backends/tables.h"

#if defined(BRWHASH_X86_64)
#include <cpuid.h>

#include "asm/routines.h"
#endif

namespace brwhash {
namespace {

enum : Features {
  kSse41 = 1 << 0,
  kPclmul = 1 << 1,
  kAvx2 = 1 << 2,
  kVpclmul = 1 << 3,
  kSha = 1 << 4
};

bool has_all(unsigned bits, unsigned wanted) { return (bits & wanted) == wanted; }

struct Requirement {
  const Table* table;
  Features features;
};

// Best first. Code for AVX2 may hold the instructions of SSE4.1 too.
const Requirement kRequirements[] = {
#if defined(BRWHASH_X86_64)
    {&kShaNiTable, kSse41 | kSha},
    {&kVpclmulTable, kSse41 | kAvx2 | kPclmul | kVpclmul},
    {&kAvx2PclmulTable, kSse41 | kAvx2 | kPclmul},
    {&kAvx2Table, kSse41 | kAvx2},
    {&kPclmulTable, kSse41 | kPclmul},
    {&kSse41Table, kSse41},
#endif
    {&kPortableTable, 0},
};

#if defined(BRWHASH_X86_64)
// The operating system must save the xmm and ymm registers: bits 1 and 2 of XCR0.
bool system_saves_ymm() {
  unsigned eax, edx;
  __asm__ volatile("xgetbv" : "=a"(eax), "=d"(edx) : "c"(0));
  return has_all(eax, 0b110);
}

Features detect() {
  unsigned eax, ebx, ecx, edx;
  if (!__get_cpuid(1, &eax, &ebx, &ecx, &edx)) return 0;
  Features found = 0;
  if (has_all(ecx, bit_SSSE3 | bit_SSE4_1)) found |= kSse41;
  if (has_all(ecx, bit_PCLMUL)) found |= kPclmul;

  const bool has_avx = has_all(ecx, bit_OSXSAVE | bit_AVX) && system_saves_ymm();

  if (!__get_cpuid_count(7, 0, &eax, &ebx, &ecx, &edx)) return found;
  // Goldmont has it without AVX.
  if (has_all(ebx, bit_SHA)) found |= kSha;
  if (!has_avx) return found;
  // The AVX2 tables are also compiled with BMI2, for mulx and rorx.
  if (has_all(ebx, bit_AVX2 | bit_BMI2)) found |= kAvx2;
  if (has_all(ecx, bit_VPCLMULQDQ)) found |= kVpclmul;
  // Haswell has AVX2 without it.
  cpu_has_adx = has_all(ebx, bit_ADX);
  return found;
}
#else
Features detect() { return 0; }
#endif

// Found as the addon loads. A static local would need the C++ library's lock.
const Features kFound = detect();

}  // namespace

Features cpu_features() { return kFound; }

std::vector<const Table*> tables_for(Features features) {
  std::vector<const Table*> tables;
  for (const Requirement& each : kRequirements) {
    if (has_all(features, each.features)) tables.push_back(each.table);
  }
  return tables;
}

std::vector<Backend> backends_for(Features features) {
  std::vector<Backend> backends;
  if (has_all(features, kSse41 | kAvx2)) backends.push_back({"native-avx2", tables_for(features)});
  backends.push_back({"native-portable", tables_for(features & ~Features{kAvx2})});
  return backends;
}

}  // namespace brwhash
