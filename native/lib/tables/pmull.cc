#define BRWHASH_ISA pmull
#define BRWHASH_PMULL
#define BRWHASH_HOLDS BRWHASH_OF_BINARY
#include "lib/table.h"
#include "lib/tables/tables.h"

const brwhash::Table brwhash::kPmullTable = pmull::table("pmull");
