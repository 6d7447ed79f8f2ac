#define BRWHASH_ISA avx2
#define BRWHASH_AVX2
#define BRWHASH_HOLDS ~BRWHASH_OF_BINARY
#include "backends/tables.h"
#include "core/table.h"

const brwhash::Table brwhash::kAvx2Table = avx2::table("avx2");
