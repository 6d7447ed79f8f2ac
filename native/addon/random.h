// Random bytes, straight from the system. No pool of ours is in between, which a fork or the clones
// of a snapshot would share.
#pragma once

#include <stdint.h>
#include <stdlib.h>

#if defined(_WIN32)
// <stdlib.h> declares it only on request, and node-addon-api has already included that.
extern "C" __declspec(dllimport) int rand_s(unsigned*);
#elif defined(__linux__) || defined(__APPLE__)
#include <sys/random.h>
#else
#include <unistd.h>
#endif

namespace brwhash {

// For up to 256 bytes, which the system gives whole or not at all.
inline bool fill_random(uint8_t* bytes, size_t size) {
#if defined(_WIN32)
  unsigned word = 0;
  for (size_t i = 0; i < size; i++, word >>= 8) {
    if (i % sizeof word == 0 && rand_s(&word) != 0) return false;
    bytes[i] = uint8_t(word);
  }
  return true;
#elif defined(__linux__)
  // Unlike getentropy, this needs no system call from glibc 2.41 on.
  return getrandom(bytes, size, 0) == ssize_t(size);
#else
  return getentropy(bytes, size) == 0;
#endif
}

}  // namespace brwhash
