// Every algorithm in the core, with its name and its family. The Wasm build reads the families
// from this list and makes a module for each.
#pragma once

#include "core/brw/decbrwhash.h"
#include "core/describe.h"
#include "core/mac/mac.h"

namespace brwhash::BRWHASH_ISA {

constexpr Algorithm kAlgorithms[] = {
    describe<Mac>("mac", "brw"),
    describe<DecBrwHash1305>("decbrwhash1305", "brw"),
};

constexpr Table kTable = {kAlgorithms, sizeof kAlgorithms / sizeof(Algorithm)};

}  // namespace brwhash::BRWHASH_ISA
