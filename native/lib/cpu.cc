#include "lib/cpu.h"

#include "lib/tables/tables.h"

#if defined(BRWHASH_X86_64)
#include <cpuid.h>

#include "lib/traits.h"
#elif defined(BRWHASH_ARM64) && defined(__linux__)
#include <sys/auxv.h>
#endif
#if defined(__APPLE__)
#include <sys/sysctl.h>
#endif

namespace brwhash {
namespace {

enum : Features {
  kSse41 = 1 << 0,
  kPclmul = 1 << 1,
  kAvx2 = 1 << 2,
  kVpclmul = 1 << 3,
  kSha = 1 << 4,
  kAvx512 = 1 << 5,
  kIfma = 1 << 6,
  kNeon = 1 << 7,
  kPmull = 1 << 8,
  kArmSha256 = 1 << 9,
  kArmSha512 = 1 << 10
};

// In the same order. Every build accepts all the names, so one setting works on mixed machines.
constexpr const char* kFeatureNames[] = {"sse4_1", "pclmulqdq", "avx2",       "vpclmulqdq",
                                         "sha_ni", "avx512f",   "avx512ifma", "asimd",
                                         "pmull",  "sha2",      "sha512"};

// Code for each of these may hold the instructions of those before it.
constexpr Features kUpToAvx2 = kSse41 | kAvx2;
constexpr Features kUpToAvx512 = kUpToAvx2 | kAvx512;
constexpr Features kUpToIfma = kUpToAvx512 | kIfma;

bool has_all(unsigned bits, unsigned wanted) { return (bits & wanted) == wanted; }

struct Requirement {
  const Table* table;
  Features features;
};

// Best first.
const Requirement kRequirements[] = {
#if defined(BRWHASH_X86_64)
    {&kShaNiTable, kSse41 | kSha},
    {&kAvx512IfmaTable, kUpToIfma},
    {&kAvx512Table, kUpToAvx512},
    {&kVpclmulTable, kUpToAvx2 | kPclmul | kVpclmul},
    {&kAvx2PclmulTable, kUpToAvx2 | kPclmul},
    {&kAvx2Table, kUpToAvx2},
    {&kPclmulTable, kSse41 | kPclmul},
    {&kSse41Table, kSse41},
#elif defined(BRWHASH_ARM64)
    {&kArmSha512Table, kNeon | kArmSha512},
    {&kArmSha256Table, kNeon | kArmSha256},
    {&kPmullTable, kNeon | kPmull},
    {&kNeonTable, kNeon},
#endif
    {&kPortableTable, 0},
};

// A back end runs on the tables of all the features that it does not leave out. Best first.
constexpr struct Backend {
  const char* name;
  Features needed, left_out;
} kBackends[] = {
    {"native-avx512ifma", kUpToIfma, 0},   {"native-avx512", kUpToAvx512, kIfma},
    {"native-avx2", kUpToAvx2, kAvx512},   {"native-neon", kNeon, 0},
    {"native-portable", 0, kAvx2 | kNeon},
};

#if defined(__APPLE__)
bool system_reports(const char* name) {
  int value = 0;
  size_t size = sizeof value;
  return sysctlbyname(name, &value, &size, nullptr, 0) == 0 && value != 0;
}
#endif

#if defined(BRWHASH_X86_64)
// The bits of XCR0 for the xmm and ymm registers.
constexpr unsigned kYmmState = 0b110;

// Registers are usable only if the operating system saves them.
bool system_saves(unsigned state) {
  unsigned eax, edx;
  __asm__ volatile("xgetbv" : "=a"(eax), "=d"(edx) : "c"(0));
  return has_all(eax, state);
}

#if defined(__APPLE__)
// macOS turns the zmm registers on at a thread's first use of them, so xgetbv does not show them.
// Before Darwin 21.3, which is macOS 12.2, a signal could corrupt the masks.
bool system_saves_zmm() {
  char release[64] = {};
  size_t size = sizeof release - 1;
  if (sysctlbyname("kern.osrelease", release, &size, nullptr, 0) != 0) return false;
  unsigned version[2] = {};
  const char* at = release;
  for (unsigned& number : version) {
    for (; *at >= '0' && *at <= '9'; at++) number = 10 * number + unsigned(*at - '0');
    if (*at == '.') at++;
  }
  return 100 * version[0] + version[1] >= 2103 && system_reports("hw.optional.avx512f");
}
#else
// The same bits, with those of the masks and of all the zmm registers.
bool system_saves_zmm() { return system_saves(0b11100110); }
#endif

// No feature bit tells an instruction's latency. Zen 5 is the first CPU of AMD's family 26.
bool is_zen5_or_later() {
  unsigned eax, ebx, ecx, edx;
  if (!__get_cpuid(0, &eax, &ebx, &ecx, &edx) || ebx != signature_AMD_ebx) return false;
  // The family is the sum of a base field and an extended one.
  return __get_cpuid(1, &eax, &ebx, &ecx, &edx) && (eax >> 8 & 0xf) + (eax >> 20 & 0xff) >= 26;
}

Features detect() {
  unsigned eax, ebx, ecx, edx;
  if (!__get_cpuid(1, &eax, &ebx, &ecx, &edx)) return 0;
  Features found = 0;
  if (has_all(ecx, bit_SSSE3 | bit_SSE4_1)) found |= kSse41;
  if (has_all(ecx, bit_PCLMUL)) found |= kPclmul;

  const bool has_avx = has_all(ecx, bit_OSXSAVE | bit_AVX) && system_saves(kYmmState);

  if (!__get_cpuid_count(7, 0, &eax, &ebx, &ecx, &edx)) return found;
  // Goldmont has it without AVX.
  if (has_all(ebx, bit_SHA)) found |= kSha;
  if (!has_avx) return found;
  // The AVX2 tables are also compiled with BMI2, for mulx and rorx.
  if (has_all(ebx, bit_AVX2 | bit_BMI2)) found |= kAvx2;
  if (has_all(ecx, bit_VPCLMULQDQ)) found |= kVpclmul;
  if (has_all(ebx, bit_AVX512F | bit_AVX512VL | bit_AVX512BW | bit_AVX512DQ) &&
      system_saves_zmm()) {
    found |= has_all(ebx, bit_AVX512IFMA) ? kAvx512 | kIfma : kAvx512;
  }
  cpu_has_adx = has_all(ebx, bit_ADX);
  cpu_has_slow_vectors = is_zen5_or_later();
  return found;
}
#elif defined(BRWHASH_ARM64) && defined(__linux__)
// Bits of AT_HWCAP, which the headers of older C libraries lack.
constexpr unsigned kHasAsimd = 1 << 1, kHasPmull = 1 << 4, kHasSha2 = 1 << 6, kHasSha3 = 1 << 17,
                   kHasSha512 = 1 << 21;

Features detect() {
  const unsigned bits = unsigned(getauxval(AT_HWCAP));
  Features found = 0;
  if (has_all(bits, kHasAsimd)) found |= kNeon;
  if (has_all(bits, kHasPmull)) found |= kPmull;
  if (has_all(bits, kHasSha2)) found |= kArmSha256;
  // Compilers have one flag for both, and may then use SHA-3's instructions for any logic.
  if (has_all(bits, kHasSha512 | kHasSha3)) found |= kArmSha512;
  return found;
}
#elif defined(BRWHASH_ARM64) && defined(__APPLE__)
// Every arm64 Mac has the first three, and macOS 11 has no names for PMULL and SHA-256.
Features detect() {
  const bool has_sha512 =
      system_reports("hw.optional.armv8_2_sha512") && system_reports("hw.optional.armv8_2_sha3");
  return kNeon | kPmull | kArmSha256 | (has_sha512 ? Features{kArmSha512} : 0);
}
#elif defined(BRWHASH_ARM64)
// The calling convention needs these registers.
Features detect() { return kNeon; }
#else
Features detect() { return 0; }
#endif

// Found as the library loads. A static local would need the C++ library's lock.
const Features kFound = detect();

}  // namespace

const Table* table_for(Features features, unsigned rank) {
  for (const Requirement& each : kRequirements) {
    if (has_all(features, each.features) && rank-- == 0) return each.table;
  }
  return nullptr;
}

}  // namespace brwhash

using namespace brwhash;

brwhash_features brwhash_cpu_features(void) { return kFound; }

const char* brwhash_feature_name(unsigned bit) {
  return bit < sizeof kFeatureNames / sizeof *kFeatureNames ? kFeatureNames[bit] : nullptr;
}

const char* brwhash_backend_name(brwhash_features allowed, unsigned rank) {
  for (const Backend& each : kBackends) {
    if (has_all(kFound & allowed, each.needed) && rank-- == 0) return each.name;
  }
  return nullptr;
}

template <class Found>
static brwhash_status find_on(Found& found, const char* name, const char* backend,
                              brwhash_features allowed) {
  for (const Backend& each : kBackends) {
    if (__builtin_strcmp(each.name, backend) == 0 && has_all(kFound & allowed, each.needed)) {
      return find(found, name, kFound & allowed & ~each.left_out);
    }
  }
  return BRWHASH_NOT_FOUND;
}

brwhash_status brwhash_find_on(brwhash_algorithm* algorithm, const char* name, const char* backend,
                               brwhash_features allowed) {
  return find_on(*algorithm, name, backend, allowed);
}

brwhash_status brwhash_find_cipher_on(brwhash_cipher* cipher, const char* name, const char* backend,
                                      brwhash_features allowed) {
  return find_on(*cipher, name, backend, allowed);
}
