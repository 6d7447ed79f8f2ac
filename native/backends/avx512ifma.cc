#define BRWHASH_ISA avx512ifma
#define BRWHASH_AVX2
#define BRWHASH_AVX512
#define BRWHASH_IFMA
#define BRWHASH_HOLDS BRWHASH_OF_PRIME
#include "backends/tables.h"
#include "core/table.h"

const brwhash::Table brwhash::kAvx512IfmaTable = avx512ifma::table("avx512ifma");
