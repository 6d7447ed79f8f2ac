#define BRWHASH_ISA portable
#include "lib/table.h"
#include "lib/tables/tables.h"

const brwhash::Table brwhash::kPortableTable = portable::table("portable");
