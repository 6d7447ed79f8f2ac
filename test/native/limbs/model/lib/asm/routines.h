// The twins in the place of the assembly. test/native/twin.cc holds the two to the same limbs.
#pragma once

#include "lib/brw/trees.h"
#include "lib/field/fields.h"
#include "lib/poly/chains.h"
#include "lib/tuning.h"

namespace brwhash::BRWHASH_ISA {

constexpr bool cpu_has_adx = true;

constexpr auto brw1305_fold_avx2 = Trees<VectorField<P1305>, BRWHASH_T>::fold;
constexpr auto brw1271_fold_avx2 = Trees<VectorField<P1271>, BRWHASH_T>::fold;
constexpr auto brw1305_fold_adx = Trees<ScalarField<P1305>, BRWHASH_T>::fold;
constexpr auto brw1271_fold_adx = Trees<ScalarField<P1271>, BRWHASH_T>::fold;

template <class P, class Twin = Chains<VectorField<P>>>
void chains_twin(void* sum, const void* step, const u8* rows, size_t count, size_t delay) {
  Twin::fold(static_cast<typename Twin::Sum*>(sum), static_cast<const typename Twin::Factor*>(step),
             rows, count, delay);
}

constexpr auto poly1305_fold_avx2 = chains_twin<P1305>;
constexpr auto poly1271_fold_avx2 = chains_twin<P1271>;

}  // namespace brwhash::BRWHASH_ISA
