// Which tables this CPU and operating system can run.
#pragma once

#include "lib/implementation.h"

namespace brwhash {

using Features = brwhash_features;

// The tables that need no other features, from the best at rank 0. Null after the last.
const Table* table_for(Features features, unsigned rank);

// Takes the algorithm from the first of those tables that has it.
brwhash_status find(brwhash_algorithm& algorithm, const char* name, Features features);
brwhash_status find(brwhash_cipher& cipher, const char* name, Features features);

}  // namespace brwhash
