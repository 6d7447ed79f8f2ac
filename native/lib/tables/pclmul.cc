#define BRWHASH_ISA pclmul
#define BRWHASH_PCLMUL
#define BRWHASH_HOLDS BRWHASH_OF_BINARY
#include "lib/table.h"
#include "lib/tables/tables.h"

const brwhash::Table brwhash::kPclmulTable = pclmul::table("pclmul");
