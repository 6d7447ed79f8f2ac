// 4-decBRWHash with a fast path for short messages. Its hash is
//
//   Q1·τ^(3d+2) + Q2·τ^(2d+2) + Q3·τ^(d+2) + Q4·τ² + L·τ
//
// so one vector product combines the streams, where Horner's rule takes a chain of four scalar
// products. A prepared key holds those four weights for each small d.
#pragma once

#include "lib/brw/decbrwhash.h"
#include "lib/brw/message_lanes.h"

namespace brwhash::BRWHASH_ISA {

template <class P>
class WeightedDecBrwHash : public DecBrwHash<P, 4> {
  using Plain = DecBrwHash<P, 4>;
  using D = Decimation<P, Streams<4, 4>>;
  using F = VectorField<P>;
  using S = ScalarField<P>;
  using Vector = VectorTrees<P>;
  static constexpr size_t kRowSize = D::row_size(4);

  // Weights are kept up to d = 2^kSpacings. Past that, combining the streams is a negligible cost.
  static constexpr unsigned kSpacings = 8;
  static constexpr size_t kLongest = low_bits(kSpacings) * kRowSize;

 public:
  struct Prepared {
    typename Plain::Prepared squares;
    Residue weights[kSpacings][4];  // For d = 2, 4, 8, …
  };

  static void prepare(Prepared& prepared, const u8* key) {
    Plain::prepare(prepared.squares, key);
    for (unsigned k = 0; k < kSpacings; k++)
      weigh(prepared.weights[k], prepared.squares.power, k + 1);
  }

  static void start_prepared(typename Plain::State& state, const Prepared& prepared) {
    Plain::start_prepared(state, prepared.squares);
  }

  static void hash(const u8* key, const u8* message, size_t length, u8* digest) {
    if (length > kLongest) return Plain::hash(key, message, length, digest);
    if (length <= kRowSize) return hash_row(key, message, length, digest);
    const unsigned count = D::powers_for(4, length);
    Squares<P, kSpacings + 1> squares;
    squares.start(key);
    squares.extend(count);
    Residue weights[4];
    weigh(weights, squares.power, count - 1);
    hash_short(squares.power, weights, message, length, digest);
    squares.clear();
    wipe(weights, sizeof weights);
  }

  static void hash_prepared(const Prepared& prepared, const u8* message, size_t length,
                            u8* digest) {
    if (length > kLongest) return Plain::hash_prepared(prepared.squares, message, length, digest);
    if (length <= kRowSize) return hash_row(prepared, message, length, digest);
    hash_short(prepared.squares.power, prepared.weights[D::powers_for(4, length) - 2], message,
               length, digest);
  }

  static void hash_batch(const Prepared& prepared, const u8* messages, const u32* lengths,
                         size_t count, u8* digests) {
    using Lanes = MessageLanes<P>;
    Lanes lanes(prepared.squares.power, prepared.weights);
    for (size_t i = 0; i < count; messages += lengths[i++], digests += Plain::kOutputLength) {
      if (count >= Lanes::kLanes && Lanes::takes(lengths[i]))
        lanes.add(messages, lengths[i], digests);
      else
        hash_prepared(prepared, messages, lengths[i], digests);
    }
    lanes.finish();
  }

 private:
  // For d = 2^k.
  static BRWHASH_NOINLINE void weigh(Residue* weights, const Residue* power, unsigned k) {
    const auto spacing = S::operand(S::term(power[k]));
    const auto times = [](const auto& a, const auto& b)
                           __attribute__((always_inline)) { return S::reduce(S::multiply(a, b)); };
    const auto tau2 = S::operand(S::term(power[1]));
    const auto third = times(tau2, spacing), twice = times(spacing, spacing);
    weights[0] = S::residue(times(third, twice));
    weights[1] = S::residue(times(third, spacing));
    weights[2] = S::residue(third);
    weights[3] = power[1];
  }

  // Four scalar products finish sooner than one vector product, whose lanes must then be added up.
  static BRWHASH_NOINLINE void hash_row(const Prepared& prepared, const u8* message, size_t length,
                                        u8* digest) {
    const Tail<kRowSize> row(message, length, kRowSize);
    typename S::Sum sum = product<S>({{8 * length}}, prepared.squares.power[0]);
    for (size_t j = 0; j < 4 * row.rows(); j++) {
      S::add(sum, S::multiply(S::operand(S::blocks(row.bytes() + j * P::kBlockSize)),
                              S::operand(S::term(prepared.weights[0][j]))));
    }
    store_reduced<P>(digest, S::total(sum));
  }

  // Without the weights, by Estrin's rule in s = τ²: ((M1·s + M2)·s² + (M3·s + M4))·s + L·τ.
  static BRWHASH_NOINLINE void hash_row(const u8* key, const u8* message, size_t length,
                                        u8* digest) {
    const Tail<kRowSize> row(message, length, kRowSize);
    const Residue tau = residue_of_key<P>(key);
    typename S::Sum sum = product<S>({{8 * length}}, tau);
    if (length > 0) {
      const auto s = S::reduce(product<S>(tau, tau));
      const auto pair = [&](size_t j) __attribute__((always_inline)) {
        const u8* blocks = row.bytes() + j * P::kBlockSize;
        typename S::Sum both = S::multiply(S::operand(S::blocks(blocks)), s);
        S::add(both, S::blocks(blocks + P::kBlockSize));
        return both;
      };
      typename S::Sum q = pair(2);
      S::add(q, S::multiply(S::reduce(pair(0)), S::reduce(S::multiply(s, s))));
      S::add(sum, S::multiply(S::reduce(q), s));
    }
    store_reduced<P>(digest, S::total(sum));
  }

  // For two rows or more.
  static BRWHASH_NOINLINE void hash_short(const Residue* power, const Residue* weights,
                                          const u8* message, size_t length, u8* digest) {
    // Only the last row is copied, if it needs zeros. It may be the last of a group.
    const size_t rows = size_t(D::rows_in(4, length)), before = rows - 1;
    const Tail<kRowSize> last(message + before * kRowSize, length - before * kRowSize, kRowSize);
    const size_t groups = rows / 4;
    const u8* loose = message + 4 * groups * kRowSize;

    alignas(32) u8 stack[D::stack_size_for(4, kLongest)];
    if (groups > 0)
      fold(stack, power, message, groups, rows % 4 == 0 ? last.bytes() : loose - kRowSize);
    const auto streams =
        F::reduce(Vector::sum(stack, power, loose, last.bytes(), groups, rows % 4, 4));

    typename S::Sum sum = product<S>({{8 * length}}, power[0]);
    S::add(sum, S::term(F::total(F::multiply(streams, F::operand(F::each(weights))))));
    store_reduced<P>(digest, S::total(sum));
    wipe(stack, D::stack_size_for(4, length));
  }

  // Absorbs the message's first `count` ≥ 1 groups, and reads their last row from `last_row`.
  static BRWHASH_INLINE void fold(u8* stack, const Residue* power, const u8* message, size_t count,
                                  const u8* last_row) {
    size_t done = 0;
#if defined(BRWHASH_AVX512)
    using Wide = SideBySide<P, Vector>;
    if (Wide::repays(count)) done = Wide::fold_most(stack, power, message, 0, count, 4, last_row);
    if (done == count) return;
#endif
    if (count - done > 1) {
      Vector::fold(stack, power, message + 4 * done * kRowSize, done, count - done - 1, 4);
    }
    const auto leaf =
        subtree<F, 2>(KeyTerms<F>(power, kRowSize), message + 4 * (count - 1) * kRowSize);
    Vector::close(stack, power, leaf, last_row, 2, count, 4);
  }
};

// 4-decBRWHash, with weights where a row is one vector.
template <class P>
using FourStreams = Either<VectorField<P>::kLanes == 4, WeightedDecBrwHash<P>, DecBrwHash<P, 4>>;

}  // namespace brwhash::BRWHASH_ISA
