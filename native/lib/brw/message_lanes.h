// 4-decBRWHash of many short messages, one message per lane.
//
// Messages with the same number of rows take the same steps. So there is a queue for each number of
// rows, and a queue is hashed when it has a message for every lane.
#pragma once

#include "lib/brw/trees.h"
#include "lib/field/widest.h"

namespace brwhash::BRWHASH_ISA {

template <class P>
class MessageLanes {
  using F = WidestField<P>;
  static constexpr size_t kBlockSize = P::kBlockSize, kRowSize = 4 * kBlockSize, kMostRows = 3;

 public:
  static constexpr unsigned kLanes = F::kLanes;

  // Takes the prepared key of WeightedDecBrwHash.
  MessageLanes(const Residue* power, const Residue (*weights)[4])
      : power_(power), weights_(weights) {}

  static bool takes(size_t length) { return length > 0 && length <= kMostRows * kRowSize; }

  // The digest may not be written until `finish` is called.
  BRWHASH_INLINE void add(const u8* message, size_t length, u8* digest) {
    const size_t rows = (length + kRowSize - 1) / kRowSize;
    Queue& queue = queues_[rows - 1];
    const size_t lane = counts_[rows - 1]++;
    queue.digests[lane] = digest;
    queue.bits[lane].word[0] = 8 * length;

    u8* to = queue.blocks + lane * kBlockSize;
    for (; length >= kBlockSize; length -= kBlockSize, message += kBlockSize, to += kStep) {
      __builtin_memcpy(to, message, kBlockSize);
    }
    copy(to, message, length);
    if (lane == kLanes - 1) hash(rows);
  }

  void finish() {
    for (size_t rows = 1; rows <= kMostRows; rows++) {
      if (counts_[rows - 1] > 0) hash(rows);
    }
  }

 private:
  // Block i of every message is one vector, and vectors are this many bytes apart.
  static constexpr size_t kStep = kLanes * kBlockSize;

  struct Queue {
    u8 blocks[4 * kMostRows * kStep];  // Zeros where there is no message.
    Residue bits[kLanes];
    u8* digests[kLanes];
  };

  BRWHASH_NOINLINE void hash(size_t rows) {
    Queue& queue = queues_[rows - 1];
    const KeyTerms<F> keys(power_, 4 * kStep);
    const Residue* weight = weights_[bit_width(rows) - 1];
    auto sum = F::multiply(F::operand(F::each(queue.bits)), F::operand(keys.tau));
    for (size_t j = 0; j < 4; j++) {
      const u8* stream = queue.blocks + j * kStep;
      const auto q =
          rows == 1 ? F::operand(F::blocks(stream))
                    : F::reduce(few_rows<F>(keys, stream, stream + (rows - 1) * keys.step, rows));
      F::add(sum, F::multiply(q, F::operand(F::term(weight[j]))));
    }

    Residue values[kLanes];
    F::residues(values, sum);
    for (size_t lane = 0; lane < counts_[rows - 1]; lane++) {
      store_reduced<P>(queue.digests[lane], values[lane]);
    }
    wipe(values, sizeof values);
    wipe(queue.blocks, 4 * rows * kStep);
    counts_[rows - 1] = 0;
  }

  const Residue* power_;
  const Residue (*weights_)[4];
  size_t counts_[kMostRows] = {};
  alignas(64) Queue queues_[kMostRows] = {};
};

}  // namespace brwhash::BRWHASH_ISA
