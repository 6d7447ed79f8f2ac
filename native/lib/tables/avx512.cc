#define BRWHASH_ISA avx512
#define BRWHASH_AVX2
#define BRWHASH_AVX512
#define BRWHASH_HOLDS ~(BRWHASH_OF_BINARY | BRWHASH_OF_HIGHWAY)
#include "lib/table.h"
#include "lib/tables/tables.h"

const brwhash::Table brwhash::kAvx512Table = avx512::table("avx512");
