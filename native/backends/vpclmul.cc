#define BRWHASH_ISA vpclmul
#define BRWHASH_PCLMUL
#define BRWHASH_VPCLMUL
#define BRWHASH_HOLDS BRWHASH_OF_BINARY
#include "backends/tables.h"
#include "core/table.h"

const brwhash::Table brwhash::kVpclmulTable = vpclmul::table("vpclmul");
