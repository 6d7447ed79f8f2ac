// Turns an algorithm's class into its entry in the flat interface.
#pragma once

#include "core/abi.h"
#include "core/base.h"

namespace brwhash::BRWHASH_ISA {

template <class H>
constexpr Algorithm describe(const char* name, const char* family) {
  using Prepared = typename H::Prepared;
  using State = typename H::State;
  static_assert(alignof(Prepared) <= kStateAlignment && alignof(State) <= kStateAlignment);
  static_assert(__is_trivially_copyable(Prepared) && __is_trivially_copyable(State));

  return {
      name,
      family,
      H::kKeyLength,
      H::kOutputLength,
      sizeof(Prepared),
      H::kMinStateSize,
      sizeof(State),
      H::hash,
      [](void* prepared, const u8* key) { H::prepare(*static_cast<Prepared*>(prepared), key); },
      [](const void* prepared, const u8* message, size_t length, u8* digest) {
        H::hash_prepared(*static_cast<const Prepared*>(prepared), message, length, digest);
      },
      [](void* state, const u8* key) { H::start(*static_cast<State*>(state), key); },
      [](void* state, const void* prepared) {
        H::start_prepared(*static_cast<State*>(state), *static_cast<const Prepared*>(prepared));
      },
      [](void* state, const u8* data, size_t length) {
        return H::update(*static_cast<State*>(state), data, length);
      },
      [](void* state, u8* digest) { H::finish(*static_cast<State*>(state), digest); },
      [](const void* state, size_t more) {
        return H::state_size(*static_cast<const State*>(state), more);
      },
  };
}

}  // namespace brwhash::BRWHASH_ISA
