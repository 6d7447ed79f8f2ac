// AVX2 over tracked integers.
#pragma once

#include "lanes.h"

namespace brwhash::BRWHASH_ISA {

struct Avx2 : Layer<4, u64> {};

}  // namespace brwhash::BRWHASH_ISA
