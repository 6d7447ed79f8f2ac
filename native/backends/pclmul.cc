#define BRWHASH_ISA pclmul
#define BRWHASH_PCLMUL
#define BRWHASH_HOLDS BRWHASH_OF_BINARY
#include "backends/tables.h"
#include "core/table.h"

const brwhash::Table brwhash::kPclmulTable = pclmul::table("pclmul");
