// Which tables and back ends this CPU and operating system can run.
#pragma once

#include <vector>

#include "lib/abi.h"

namespace brwhash {

// A set of features. Bit i stands for kFeatureNames[i].
using Features = unsigned;

// As Linux names them. Every CPU knows all the names, so one BRWHASH_DISABLE serves mixed machines.
constexpr const char* kFeatureNames[] = {"sse4_1", "pclmulqdq", "avx2",       "vpclmulqdq",
                                         "sha_ni", "avx512f",   "avx512ifma", "asimd",
                                         "pmull",  "sha2",      "sha512"};

// Those that can be used here.
Features cpu_features();

// Best first.
std::vector<const Table*> tables_for(Features features);

struct Backend {
  const char* name;
  // An algorithm comes from the first of these that has it.
  std::vector<const Table*> tables;
};

// Best first.
std::vector<Backend> backends_for(Features features);

}  // namespace brwhash
