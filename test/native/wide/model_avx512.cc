#define BRWHASH_ISA model_avx512
#define BRWHASH_AVX2
#define BRWHASH_AVX512
#define BRWHASH_HOLDS BRWHASH_OF_PRIME
#include "model.h"
// The model comes first.
#include "lib/table.h"

extern const brwhash::Table kModelAvx512 = brwhash::model_avx512::table("the model of avx512");
