// Threads that summarize the pieces of a buffer or a file. They claim pieces in order, so a thread
// that starts late or runs slowly just gets fewer.
#pragma once

#include <algorithm>
#include <atomic>
#include <cstdlib>

#include "lib/implementation.h"
#include "lib/threads/cached_file.h"
#include "lib/threads/thread.h"

namespace brwhash {

class Team {
 public:
  struct Work {
    const Implementation& algorithm;
    void* state;  // At a piece boundary, with capacity for `count` more pieces.
    const uint8_t* pieces;
    const CachedFile* file;  // In place of `pieces`, unless null.
    size_t count;
    unsigned threads;  // The caller included.
    int64_t deadline;  // No piece except the first is started after this time.
  };

  explicit Team(const Work& work) : work_(work), end_(work.count) {}

  // Returns how many pieces, counting from the first, the state has absorbed.
  size_t run() {
    const Implementation& algorithm = work_.algorithm;
    const size_t buffers_size = work_.file ? work_.threads * size_t{algorithm.piece_size} : 0;
    buffers_ = static_cast<uint8_t*>(std::malloc(buffers_size + summaries_size(work_.count)));
    if (buffers_ == nullptr) return 0;
    summaries_ = buffers_ + buffers_size;

    help();
    const size_t begun = std::min<size_t>(claimed_, work_.count);
    const size_t done = std::min<size_t>(begun, end_);
    for (size_t i = 0; i < done; i++) {
      algorithm.take_piece(work_.state, summaries_ + summaries_size(i));
    }
    wipe(summaries_, summaries_size(begun));
    std::free(buffers_);
    return done;
  }

  // Microseconds that the caller spent waiting for the others to end.
  int64_t delay() const { return delay_; }

  // Each thread starts the next, so the caller pays for one start, and a busy machine gets few.
  void help() {
    const unsigned rank = started_++;
    int64_t idle_since;
    {
      const bool recruit = started_ < work_.threads && claimed_ < end_ && now() < work_.deadline;
      const Thread next(recruit ? this : nullptr);
      summarize(work_.file ? buffers_ + rank * size_t{work_.algorithm.piece_size} : nullptr);
      idle_since = now();
    }
    if (rank == 0) delay_ = now() - idle_since;
  }

 private:
  size_t summaries_size(size_t count) const { return count * work_.algorithm.summary_size; }

  // A thread that hashes what it has just read finds it in its own cache.
  void summarize(uint8_t* buffer) {
    const size_t size = work_.algorithm.piece_size;
    while (claimed_ == 0 || now() < work_.deadline) {
      const size_t i = claimed_++;
      if (i >= end_) break;
      if (buffer != nullptr && !work_.file->read(buffer, size, i * size)) {
        for (size_t end = end_; i < end && !end_.compare_exchange_weak(end, i);) {
        }
        break;
      }
      work_.algorithm.summarize(work_.state, buffer ? buffer : work_.pieces + i * size,
                                summaries_ + summaries_size(i));
    }
    if (buffer != nullptr) wipe(buffer, size);
    wipe_stack();
  }

  const Work work_;
  uint8_t* buffers_ = nullptr;
  uint8_t* summaries_ = nullptr;
  unsigned started_ = 0;  // A thread stops using this before it starts the next thread.
  int64_t delay_ = 0;
  std::atomic<size_t> claimed_{0};
  std::atomic<size_t> end_;  // The index of the first piece that is unavailable.
};

}  // namespace brwhash
