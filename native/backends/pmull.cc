#define BRWHASH_ISA pmull
#define BRWHASH_PMULL
#define BRWHASH_HOLDS BRWHASH_OF_BINARY
#include "backends/tables.h"
#include "core/table.h"

const brwhash::Table brwhash::kPmullTable = pmull::table("pmull");
