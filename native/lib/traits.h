// Differences between x86-64 CPUs that are not worth a separate table. lib/cpu.cc sets these when
// the library loads. They change no result, so a test may clear the first and flip the second.
#pragma once

namespace brwhash {

// Only Haswell has AVX2 without ADX.
inline bool cpu_has_adx = false;

// Whether a vector addition, XOR or rotation takes two cycles and a scalar one takes one, as on
// Zen 5.
inline bool cpu_has_slow_vectors = false;

}  // namespace brwhash
