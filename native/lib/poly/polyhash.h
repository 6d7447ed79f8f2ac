// polyHash as an algorithm: keys, buffering and wiping. For ℓ blocks it is
//
//   Σ (Mi + 2^(bits in Mi))·τ^(ℓ−i+1) mod p
//
// Between updates a state holds one number, so each update is balanced separately.
#pragma once

#include "lib/implementation.h"
#include "lib/poly/balanced.h"
#include "lib/poly/powers.h"

namespace brwhash::BRWHASH_ISA {

template <class P, class Key = AnyKey<P>>
class PolyHash {
  using Powers = PolyPowers<Key>;
  static constexpr size_t kVectorSize = VectorChains<P>::kVectorSize;
  static constexpr size_t kRowSize = 4 * P::kBlockSize;

 public:
  static constexpr size_t kKeyLength = 16;
  static constexpr size_t kOutputLength = 16;
  static constexpr Addition kAddition =
      P::kKeyBits == 128 ? Addition::kModulo128 : Addition::kModulo126;

  using Prepared = Powers;

  struct State {
    u64 length;
    Residue h;
    // The last block, even a whole one: `finish_bits` may still move its marker.
    u8 pending[16];
    Powers powers;
  };
  static constexpr size_t kMinStateSize = sizeof(State);

  static void hash(const u8* key, const u8* message, size_t length, u8* digest) {
    Powers powers;
    powers.start(residue_of_key<P>(key));
    hash_with(powers, message, length, digest);
    powers.clear();
  }

  static void prepare(Prepared& prepared, const u8* key) {
    prepared.start(residue_of_key<P>(key));
    prepared.extend(Powers::kMaxDelay);
  }

  static void hash_prepared(const Prepared& prepared, const u8* message, size_t length,
                            u8* digest) {
    hash_with(prepared, message, length, digest);
  }

  static void start(State& state, const u8* key) {
    wipe(&state, sizeof state);
    state.powers.start(residue_of_key<P>(key));
  }

  static void start_prepared(State& state, const Prepared& prepared) {
    wipe(&state, offsetof(State, powers));
    copy(&state.powers, &prepared, sizeof prepared);
  }

  static BRWHASH_NOINLINE bool update(State& state, const u8* data, size_t size) {
    const u64 length = state.length & kMaxLength;
    if (size > kMaxLength - length) return false;
    state.length = length + size;

    const size_t held = held_after(length);
    const size_t missing = held == 0 ? 0 : P::kBlockSize - held;
    copy(state.pending + held, data, smaller(size, missing));
    if (size <= missing) return true;

    if (held > 0) horner<Key>(state.h, state.powers.key(), state.pending, P::kBlockSize);
    const size_t rest = held_after(size - missing);
    absorb(state.h, state.powers, data + missing, size - missing - rest, length + size);
    copy(state.pending, data + (size - rest), rest);
    return true;
  }

  static void finish(State& state, u8* digest) { finish_bits(state, 0, digest); }

  static BRWHASH_NOINLINE void finish_bits(State& state, unsigned spare_bits, u8* digest) {
    const size_t held = held_after(state.length & kMaxLength);
    if (held > 0) horner<Key>(state.h, state.powers.key(), state.pending, held, spare_bits);
    store_reduced<P>(digest, state.h);
    wipe(&state, sizeof state);
  }

  static size_t state_size(const State&, size_t) { return sizeof(State); }

  // Absorbs data into h, for a message of `length` bytes so far. Data that ends inside a block must
  // be the end of the message.
  template <class AnyPowers>
  static BRWHASH_INLINE void absorb(Residue& h, AnyPowers& powers, const u8* data, size_t size,
                                    u64 length) {
    size_t done = 0;
    if (size >= kernel_size(powers)) {
      const size_t end = BRWHASH_BALANCED || size < kVectorSize ? size : size - size % kVectorSize;
      // The head is hashed just before the powers are computed, so that the CPU can overlap them.
      done = scalar_head<P>(end);
      if (done > 0) horner<Key>(h, powers.key(), data, done);
      if (provide(powers, length)) {
        if (kVectorSize > kRowSize && blocks_in<P>(end - done) < WidestField<P>::kLanes)
          balanced<VectorField<P>>(h, powers, data + done, end - done);
        else
          balanced<WidestField<P>>(h, powers, data + done, end - done);
        done = end;
      }
    }
    if (done < size) horner<Key>(h, powers.key(), data + done, size - done);
  }

 private:
  static size_t held_after(u64 length) {
    return length == 0 ? 0 : size_t((length - 1) % P::kBlockSize) + 1;
  }

  // The size from which vectors beat scalar code. If the powers are already computed, vectors pay
  // off from one row, and the one-lane kernel from three rows.
  static constexpr size_t kernel_size(Powers&) { return larger(Key::kKernelSize, kVectorSize); }
  static constexpr size_t kernel_size(const Powers&) {
    return WidestField<P>::kLanes > 1 ? kRowSize : smaller(Key::kKernelSize, 3 * kRowSize);
  }

  // Whether the kernel can run. A prepared key has all its powers, unless its bytes are corrupt.
  static bool provide(const Powers& powers, u64) { return powers.delay() > 0; }
  static bool provide(Powers& powers, u64 length) {
    powers.extend(size_t(smaller<u64>(1 + length / BRWHASH_BYTES_PER_POWER, Powers::kMaxDelay)));
    return true;
  }

  template <class AnyPowers>
  static BRWHASH_INLINE void hash_with(AnyPowers& powers, const u8* message, size_t length,
                                       u8* digest) {
    Residue h{};
    absorb(h, powers, message, length, length);
    store_reduced<P>(digest, h);
    wipe(&h, sizeof h);
  }
};

}  // namespace brwhash::BRWHASH_ISA
