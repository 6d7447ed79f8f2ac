// 4-decBRWHash1305 (Nath and Sarkar, 2025): buffering, padding and the joining of the streams.
//
// The message is padded with zeros to n rows. With Qj the BRW polynomial of stream j,
// d = 2^(⌊lg n⌋+1) and L the length in bits, the hash is
//
//   τ·(τ·Q + L) mod p mod 2^128,   Q = Q1·τ^(3d) + Q2·τ^(2d) + Q3·τ^d + Q4
#pragma once

#include "core/brw/kernel.h"
#include "core/field/powers.h"

namespace brwhash::BRWHASH_ISA {

// The key powers that a message needs: up to τ^d, and always τ².
constexpr unsigned powers_for(u64 length) {
  return bit_width((length + kRowSize - 1) / kRowSize | 1) + 1;
}

class DecBrwHash1305 {
  using Level = BrwKernel::Level;
  using AllPowers = Powers<ScalarField, powers_for(kMaxLength)>;
  static constexpr unsigned kLevels = levels_for(kMaxLength);

  // Up to here, moving values into lanes and back costs more than the lanes save.
  static constexpr size_t kShortLength = 3 * kRowSize;
  static_assert(kShortLength + kRowSize <= kGroupSize, "`join` takes no whole group");

  // A longer message squares the few powers that it lacks, which is lost in its own cost.
  static constexpr size_t kPreparedLength = 1 << 20;

 public:
  static constexpr size_t kKeyLength = 16;
  static constexpr size_t kOutputLength = 16;

  using Prepared = Powers<ScalarField, powers_for(kPreparedLength)>;

  struct State {
    u64 length;
    u8 pending[kGroupSize];  // The last length mod kGroupSize bytes.
    AllPowers powers;
    Level stack[kLevels];  // Only the levels that the length reaches need exist.
  };
  static constexpr size_t kMinStateSize = offsetof(State, stack);

  static void hash(const u8* key, const u8* message, size_t length, u8* digest) {
    hash_extending(key, message, length, digest);
  }

  static void prepare(Prepared& prepared, const u8* key) {
    prepared.start(key);
    prepared.extend(powers_for(kPreparedLength));
  }

  static void hash_prepared(const Prepared& prepared, const u8* message, size_t length,
                            u8* digest) {
    if (length <= kPreparedLength) return hash_whole(prepared.power, message, length, digest);
    hash_extending(prepared, message, length, digest);
  }

  static void start(State& state, const u8* key) {
    state.length = 0;
    state.powers.start(key);
  }

  static void start_prepared(State& state, const Prepared& prepared) {
    state.length = 0;
    state.powers.start(prepared);
  }

  static BRWHASH_NOINLINE bool update(State& state, const u8* data, size_t size) {
    const u64 length = length_of(state);
    if (size > kMaxLength - length) return false;
    state.length = length + size;

    const size_t held = length % kGroupSize;
    if (size < kGroupSize - held) {
      copy(state.pending + held, data, size);
      return true;
    }

    state.powers.extend(powers_for(length + size));
    u64 done = length / kGroupSize;
    if (held > 0) {
      const size_t missing = kGroupSize - held;
      copy(state.pending + held, data, missing);
      BrwKernel::fold(state.stack, state.powers.power, state.pending, done++, 1);
      data += missing;
      size -= missing;
    }
    const size_t rest = size % kGroupSize;
    if (size > rest)
      BrwKernel::fold(state.stack, state.powers.power, data, done, size / kGroupSize);
    copy(state.pending, data + (size - rest), rest);
    return true;
  }

  static BRWHASH_NOINLINE void finish(State& state, u8* digest) {
    const u64 length = length_of(state);
    state.powers.extend(powers_for(length));
    conclude(state.stack, state.powers.power, state.pending, length, digest);
    wipe(&state, state_size_for(length));
  }

  static size_t state_size(const State& state, size_t more) {
    // `update` refuses what is too long, so that needs no room.
    const u64 length = length_of(state);
    return state_size_for(more > kMaxLength - length ? length : length + more);
  }

 private:
  // Every index derives from the length, so the mask keeps a corrupt state within bounds.
  static u64 length_of(const State& state) { return state.length & kMaxLength; }

  static size_t state_size_for(u64 length) {
    return kMinStateSize + levels_for(length) * sizeof(Level);
  }

  template <class Key>
  static void hash_extending(const Key& key, const u8* message, size_t length, u8* digest) {
    AllPowers powers;
    powers.start(key);
    powers.extend(powers_for(length));
    hash_whole(powers.power, message, length, digest);
    powers.clear();
  }

  static BRWHASH_NOINLINE void hash_whole(const Residue* power, const u8* message, size_t length,
                                          u8* digest) {
    Level stack[kLevels];
    const size_t groups = length / kGroupSize;
    if (groups > 0) BrwKernel::fold(stack, power, message, 0, groups);
    conclude(stack, power, message + groups * kGroupSize, length, digest);
    wipe(stack, levels_for(length) * sizeof(Level));
  }

  // `tail` is what follows the whole groups, which are on the stack.
  static BRWHASH_NOINLINE void conclude(Level* stack, const Residue* power, const u8* tail,
                                        u64 length, u8* digest) {
    const size_t tail_size = length % kGroupSize;
    size_t rows = (tail_size + kRowSize - 1) / kRowSize;
    u64 done = length / kGroupSize;

    u8 padded[kGroupSize];
    const size_t padded_size = tail_size % kRowSize == 0 ? 0 : rows * kRowSize;
    if (padded_size > 0) {
      wipe(padded + padded_size - kRowSize, kRowSize);
      copy(padded, tail, tail_size);
      tail = padded;
    }
    if (rows == 4) {
      BrwKernel::fold(stack, power, tail, done++, 1);
      rows = 0;
    }

    if (length <= kShortLength) {
      join(power, nullptr, tail, rows, length, digest);
    } else {
      Residue streams[kStreams];
      BrwKernel::evaluate(streams, stack, power, tail, done, rows);
      join(power, streams, tail, 0, length, digest);
      wipe(streams, sizeof streams);
    }
    wipe(padded, padded_size);
  }

  // τ²·Q + τ·L, with Q by Horner's rule in τ^d. The streams' polynomials are either given, or
  // computed here in scalar code from `count` < 4 rows.
  static BRWHASH_NOINLINE void join(const Residue* power, const Residue* streams, const u8* rows,
                                    size_t count, u64 length, u8* digest) {
    using F = ScalarField;
    const Residue& spacing = power[powers_for(length) - 1];
    F::Operand q{};
    for (unsigned j = 0; j < kStreams; j++) {
      F::Sum sum = Trees<F>::few_rows(power, rows + j * kBlockSize, count);
      if (streams != nullptr) F::add(sum, streams[j]);
      if (j > 0) F::add(sum, F::multiply(q, F::operand(spacing)));
      q = F::reduce(sum);
    }
    F::Sum sum = F::multiply(F::operand(residue_of(8 * length)), F::operand(power[0]));
    F::add(sum, F::multiply(q, F::operand(power[1])));
    store_reduced(digest, F::residues(sum));
  }
};

}  // namespace brwhash::BRWHASH_ISA
