#define BRWHASH_ISA avx2_pclmul
#define BRWHASH_PCLMUL
#define BRWHASH_HOLDS BRWHASH_OF_BINARY
#include "lib/table.h"
#include "lib/tables/tables.h"

const brwhash::Table brwhash::kAvx2PclmulTable = avx2_pclmul::table("avx2_pclmul");
