#define BRWHASH_ISA avx2
#define BRWHASH_AVX2
#define BRWHASH_HOLDS ~BRWHASH_OF_BINARY
#include "lib/table.h"
#include "lib/tables/tables.h"

const brwhash::Table brwhash::kAvx2Table = avx2::table("avx2");
