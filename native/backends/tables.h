// The copies of the core in the addon. Each is a translation unit with its own compiler flags.
#pragma once

#include "core/abi.h"

namespace brwhash {

extern const Table kPortableTable;
extern const Table kAvx2Table;  // Only where BRWHASH_X86_64 is defined.

}  // namespace brwhash
