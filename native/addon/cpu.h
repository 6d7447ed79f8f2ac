// Which back ends this CPU and operating system can run.
#pragma once

#include <vector>

#include "core/abi.h"

namespace brwhash {

struct Backend {
  const char* name;
  const Table* table;
};

// Best first.
std::vector<Backend> usable_backends();

}  // namespace brwhash
