#define BRWHASH_ISA neon
#define BRWHASH_NEON
#define BRWHASH_HOLDS (BRWHASH_OF_PRIME | BRWHASH_OF_HIGHWAY)
#include "lib/table.h"
#include "lib/tables/tables.h"

const brwhash::Table brwhash::kNeonTable = neon::table("neon");
