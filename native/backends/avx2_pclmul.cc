#define BRWHASH_ISA avx2_pclmul
#define BRWHASH_PCLMUL
#include "backends/tables.h"
#include "core/table.h"

const brwhash::Table brwhash::kAvx2PclmulTable = avx2_pclmul::table("avx2_pclmul");
