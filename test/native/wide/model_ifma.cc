#define BRWHASH_ISA model_ifma
#define BRWHASH_AVX2
#define BRWHASH_AVX512
#define BRWHASH_IFMA
#define BRWHASH_HOLDS BRWHASH_OF_PRIME
#include "model.h"
// The model comes first.
#include "lib/table.h"

extern const brwhash::Table kModelIfma = brwhash::model_ifma::table("the model of ifma");
