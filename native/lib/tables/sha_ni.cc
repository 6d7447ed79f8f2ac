#define BRWHASH_ISA sha_ni
#define BRWHASH_SHA_NI
#define BRWHASH_HOLDS BRWHASH_OF_SHA256
#include "lib/table.h"
#include "lib/tables/tables.h"

const brwhash::Table brwhash::kShaNiTable = sha_ni::table("sha_ni");
