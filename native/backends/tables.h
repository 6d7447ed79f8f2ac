// The copies of the core in the addon. Each is a translation unit with its own compiler flags.
#pragma once

#include "core/abi.h"

namespace brwhash {

extern const Table kPortableTable;

// Only where BRWHASH_X86_64 is defined.
extern const Table kSse41Table;
extern const Table kAvx2Table;
extern const Table kAvx512Table;
extern const Table kAvx512IfmaTable;
extern const Table kPclmulTable;
extern const Table kAvx2PclmulTable;
extern const Table kVpclmulTable;
extern const Table kShaNiTable;

}  // namespace brwhash
