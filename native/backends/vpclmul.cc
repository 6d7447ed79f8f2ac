#define BRWHASH_ISA vpclmul
#define BRWHASH_PCLMUL
#define BRWHASH_VPCLMUL
#include "backends/tables.h"
#include "core/table.h"

const brwhash::Table brwhash::kVpclmulTable = vpclmul::table("vpclmul");
