// Turns the class of a hash or a cipher into its row in a table. lib/implementation.h says what
// each member does.
//
// A hash has kKeyLength, kOutputLength, `hash`, State, kMinStateSize, `start`, `update`, `finish`
// and `state_size`. Its other members are optional: Prepared with `prepare`, `hash_prepared`,
// `start_prepared` and perhaps a `hash_batch` that beats a loop; `fit_key`; `finish_bits`; `next`;
// kAddition; kRefusesZeroKey; kBulkSize; and Absorber.
//
// A cipher has kKeyLength, kNonceLength, kTagLength, kMaxPlaintextLength and `run`.
#pragma once

#include "lib/base.h"
#include "lib/implementation.h"

namespace brwhash::BRWHASH_ISA {

template <class H, class State = typename H::State>
constexpr void describe_state(Implementation& entry) {
  static_assert(kPadSize + sizeof(State) <= BRWHASH_MAX_STATE_SIZE);
  static_assert(alignof(State) <= kStateAlignment && __is_trivially_copyable(State));
  entry.min_state_size = H::kMinStateSize;
  entry.max_state_size = sizeof(State);
  entry.start = [](void* state, const u8* key) { H::start(*static_cast<State*>(state), key); };
  entry.update = [](void* state, const u8* data, size_t length) {
    return H::update(*static_cast<State*>(state), data, length);
  };
  entry.finish = [](void* state, u8* digest) { H::finish(*static_cast<State*>(state), digest); };
  entry.state_size = [](const void* state, size_t more) {
    return H::state_size(*static_cast<const State*>(state), more);
  };
}

// In each pair of overloads, the first applies if the class has the member that it names.

template <class H, class = decltype(&H::hash_batch)>
void hash_batch(const typename H::Prepared& prepared, const u8* messages, const u32* lengths,
                size_t count, u8* digests, int) {
  H::hash_batch(prepared, messages, lengths, count, digests);
}

template <class H>
void hash_batch(const typename H::Prepared& prepared, const u8* messages, const u32* lengths,
                size_t count, u8* digests, long) {
  for (size_t i = 0; i < count; messages += lengths[i++]) {
    H::hash_prepared(prepared, messages, lengths[i], digests + i * H::kOutputLength);
  }
}

template <class H>
BRWHASH_NOINLINE void batch_prepared(const void* prepared, const u8* messages, const u32* lengths,
                                     size_t count, u8* digests) {
  hash_batch<H>(*static_cast<const typename H::Prepared*>(prepared), messages, lengths, count,
                digests, 0);
}

template <class H>
void batch(const u8* key, const u8* messages, const u32* lengths, size_t count, u8* digests) {
  typename H::Prepared prepared;
  H::prepare(prepared, key);
  batch_prepared<H>(&prepared, messages, lengths, count, digests);
  wipe(&prepared, sizeof prepared);
}

template <class H, class Prepared = typename H::Prepared>
constexpr void describe_prepared(Implementation& entry, int) {
  static_assert(alignof(Prepared) <= kStateAlignment && __is_trivially_copyable(Prepared));
  static_assert(kPadSize + sizeof(Prepared) <= BRWHASH_MAX_PREPARED_SIZE);
  entry.prepared_size = sizeof(Prepared);
  entry.prepare = [](void* prepared, const u8* key) {
    H::prepare(*static_cast<Prepared*>(prepared), key);
  };
  entry.hash_prepared = [](const void* prepared, const u8* message, size_t length, u8* digest) {
    H::hash_prepared(*static_cast<const Prepared*>(prepared), message, length, digest);
  };
  entry.batch = batch<H>;
  entry.batch_prepared = batch_prepared<H>;
  entry.start_prepared = [](void* state, const void* prepared) {
    H::start_prepared(*static_cast<typename H::State*>(state),
                      *static_cast<const Prepared*>(prepared));
  };
}

template <class H>
constexpr void describe_prepared(Implementation&, long) {}

template <class H, class = decltype(&H::finish_bits)>
constexpr void describe_bits(Implementation& entry, int) {
  entry.finish_bits = [](void* state, unsigned spare_bits, u8* digest) {
    H::finish_bits(*static_cast<typename H::State*>(state), spare_bits, digest);
  };
}

template <class H>
constexpr void describe_bits(Implementation&, long) {}

template <class H, class = decltype(&H::next)>
constexpr void describe_parts(Implementation& entry, int) {
  entry.next = [](void* state) { return H::next(*static_cast<typename H::State*>(state)); };
}

template <class H>
constexpr void describe_parts(Implementation&, long) {}

template <class H, class = decltype(&H::fit_key)>
constexpr void describe_any_key(Implementation& entry, int) {
  entry.fit_key = H::fit_key;
}

template <class H>
constexpr void describe_any_key(Implementation&, long) {}

template <class H, Addition kAddition = H::kAddition>
constexpr void describe_addition(Implementation& entry, int) {
  static_assert(H::kOutputLength <= kPadSize);
  entry.addition = kAddition;
}

template <class H>
constexpr void describe_addition(Implementation&, long) {}

template <class H, bool kRefuses = H::kRefusesZeroKey>
constexpr void describe_zero_key(Implementation& entry, int) {
  static_assert(H::kKeyLength == kRandomKeyLength);
  entry.refuses_zero_key = kRefuses;
}

template <class H>
constexpr void describe_zero_key(Implementation&, long) {}

template <class H, size_t kSize = H::kBulkSize>
constexpr void describe_bulk(Implementation& entry, int) {
  entry.bulk_size = kSize;
}

template <class H>
constexpr void describe_bulk(Implementation&, long) {}

#if !defined(__wasm__)
// The Absorber is the class that processes the message. Its state is at kAbsorberOffset in H's.
template <class H, class State = typename H::Absorber::State>
State& absorber_in(void* state) {
  return *reinterpret_cast<State*>(static_cast<u8*>(state) + H::kAbsorberOffset);
}

template <class H, class A = typename H::Absorber>
constexpr void describe_pieces(Implementation& entry, int) {
  static_assert(A::kSummarySize % kStateAlignment == 0);
  entry.piece_size = A::kPieceSize;
  entry.summary_size = A::kSummarySize;
  entry.expect_pieces = [](void* state, size_t more) {
    return A::expect_pieces(absorber_in<H>(state), more);
  };
  entry.summarize = [](const void* state, const u8* piece, void* summary) {
    A::summarize(absorber_in<H>(const_cast<void*>(state)), piece, static_cast<u8*>(summary));
  };
  entry.take_piece = [](void* state, const void* summary) {
    A::take_piece(absorber_in<H>(state), static_cast<const u8*>(summary));
  };
}
#endif

template <class H>
constexpr void describe_pieces(Implementation&, long) {}

template <class H>
constexpr Implementation describe(const char* name) {
  static_assert(H::kOutputLength % 8 == 0 && H::kOutputLength <= BRWHASH_MAX_OUTPUT_LENGTH);
  static_assert(H::kKeyLength <= kMaxKeyLength);
  Implementation entry{};
  entry.name = name;
  entry.key_length = H::kKeyLength;
  entry.output_length = H::kOutputLength;
  entry.hash = H::hash;
  describe_state<H>(entry);
  describe_any_key<H>(entry, 0);
  describe_addition<H>(entry, 0);
  describe_zero_key<H>(entry, 0);
  describe_prepared<H>(entry, 0);
  describe_bits<H>(entry, 0);
  describe_parts<H>(entry, 0);
  describe_bulk<H>(entry, 0);
  describe_pieces<H>(entry, 0);
  return entry;
}

template <class C>
constexpr CipherImplementation describe_cipher(const char* name) {
  static_assert(C::kKeyLength <= kMaxKeyLength && C::kNonceLength <= kMaxNonceLength);
  static_assert(C::kTagLength <= BRWHASH_MAX_OUTPUT_LENGTH);
  return {name, C::kKeyLength, C::kNonceLength, C::kTagLength, C::kMaxPlaintextLength, C::run};
}

}  // namespace brwhash::BRWHASH_ISA
