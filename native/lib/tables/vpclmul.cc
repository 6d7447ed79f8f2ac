#define BRWHASH_ISA vpclmul
#define BRWHASH_PCLMUL
#define BRWHASH_VPCLMUL
#define BRWHASH_HOLDS BRWHASH_OF_BINARY
#include "lib/table.h"
#include "lib/tables/tables.h"

const brwhash::Table brwhash::kVpclmulTable = vpclmul::table("vpclmul");
