#define BRWHASH_ISA avx512ifma
#define BRWHASH_AVX2
#define BRWHASH_AVX512
#define BRWHASH_IFMA
#define BRWHASH_HOLDS BRWHASH_OF_PRIME
#include "lib/table.h"
#include "lib/tables/tables.h"

const brwhash::Table brwhash::kAvx512IfmaTable = avx512ifma::table("avx512ifma");
