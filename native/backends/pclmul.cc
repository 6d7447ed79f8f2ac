#define BRWHASH_ISA pclmul
#define BRWHASH_PCLMUL
#include "backends/tables.h"
#include "core/table.h"

const brwhash::Table brwhash::kPclmulTable = pclmul::table("pclmul");
