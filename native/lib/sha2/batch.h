// Many messages, one per lane. A lane starts the next message as soon as its current one ends, so
// the lengths may differ. The type Lanes has
//
//   kCount
//   set(lane, chain), get(lane, chain)
//   compress(blocks)                     blocks[i] goes into lane i
#pragma once

#include "lib/sha2/kernel.h"

namespace brwhash::BRWHASH_ISA::sha2 {

// Consecutive messages, each hashed after the same prefix of `before` bytes, which `start` has
// already absorbed. A message shorter than a block may be stored where its digest will be written.
template <class W>
struct Batch {
  const Chain<W>& start;
  size_t before;
  const u8* messages;
  const u32* lengths;  // Null if each is as long as a digest.
  size_t count;
  u8* digests;
  size_t digest_size;

  size_t length(size_t i) const { return lengths ? lengths[i] : digest_size; }
  u8* digest(size_t i) const { return digests + i * digest_size; }
};

template <class W>
void hash_in_turn(const Batch<W>& batch) {
  const u8* message = batch.messages;
  for (size_t i = 0; i < batch.count; message += batch.length(i++)) {
    Chain<W> chain = batch.start;
    finish(chain, message, batch.length(i), batch.before + batch.length(i), batch.digest(i),
           batch.digest_size);
  }
}

template <class W>
class LaneQueue {
  using Lanes = typename Kernel<W>::Lanes;
  static constexpr size_t kCount = Lanes::kCount;

 public:
  // With fewer busy lanes than this, one message at a time is faster.
  static constexpr size_t kFewest = smaller<size_t>(kCount, BRWHASH_SHA_LANES);

  BRWHASH_INLINE void hash(const Batch<W>& batch) {
    const u8* message = batch.messages;
    size_t taken = 0;
    for (size_t lane = 0; lane < kCount; lane++) {
      jobs_[lane] = {};
      lanes_.set(lane, batch.start);
    }

    for (;;) {
      const u8* blocks[kCount];
      size_t busy = 0;
      for (size_t lane = 0; lane < kCount; lane++) {
        Job& job = jobs_[lane];
        if (job.digest != nullptr && job.done == job.blocks.count) {
          lanes_.get(lane, chain_);
          write_digest(job.digest, batch.digest_size, chain_);
          job.digest = nullptr;
        }
        if (job.digest == nullptr && taken < batch.count) {
          const size_t length = batch.length(taken);
          job = {tails_[lane].pad(message, length, batch.before + length), 0,
                 batch.digest(taken++)};
          lanes_.set(lane, batch.start);
          message += length;
        }
        blocks[lane] = job.digest ? job.blocks.at(job.done) : kIdle;
        busy += job.digest != nullptr;
      }
      if (busy < kFewest) break;
      lanes_.compress(blocks);
      for (Job& job : jobs_) job.done++;
    }

    for (size_t lane = 0; lane < kCount; lane++) {
      const Job& job = jobs_[lane];
      if (job.digest == nullptr) continue;
      lanes_.get(lane, chain_);
      Kernel<W>::compress(chain_, job.blocks.after(job.done));
      write_digest(job.digest, batch.digest_size, chain_);
    }
  }

 private:
  static constexpr u8 kIdle[kBlockSize<W>] = {};

  struct Job {
    Blocks<W> blocks;
    size_t done;
    u8* digest;  // Null while the lane is idle.
  };

  Lanes lanes_;
  Tail<W> tails_[kCount];
  Job jobs_[kCount];
  Chain<W> chain_;
};

template <class W>
BRWHASH_NOINLINE void hash_all(const Batch<W>& batch) {
  if constexpr (Kernel<W>::kInLanes && BRWHASH_SHA_LANES > 0) {
    if (batch.count >= LaneQueue<W>::kFewest) {
      LaneQueue<W> queue;
      queue.hash(batch);
      return wipe(&queue, sizeof queue);
    }
  }
  hash_in_turn(batch);
}

}  // namespace brwhash::BRWHASH_ISA::sha2
