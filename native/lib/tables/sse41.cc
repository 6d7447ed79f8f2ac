#define BRWHASH_ISA sse41
#define BRWHASH_SSE41
#define BRWHASH_HOLDS ~(BRWHASH_OF_BINARY | BRWHASH_OF_PRIME)
#include "lib/table.h"
#include "lib/tables/tables.h"

const brwhash::Table brwhash::kSse41Table = sse41::table("sse41");
