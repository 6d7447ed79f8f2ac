// The library's tables. Each is a translation unit with its own compiler flags.
#pragma once

#include "lib/implementation.h"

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

// Only where BRWHASH_ARM64 is defined.
extern const Table kNeonTable;
extern const Table kPmullTable;
extern const Table kArmSha256Table;
extern const Table kArmSha512Table;

}  // namespace brwhash
