// Shares the hashing of a long buffer among threads.
//
// They start and end within one call. So none touches JavaScript's memory while JavaScript can run,
// and none is left when a worker is terminated or the addon is unloaded.
#pragma once

#include <napi.h>

#include <algorithm>
#include <atomic>
#include <cstdlib>

#include "addon/call.h"
#include "addon/cpu_count.h"
#include "addon/thread.h"

namespace brwhash {

// The caller included. A few fill the memory's bandwidth, and the program may want the other CPUs.
constexpr unsigned kMaxThreads = 4;

// Starting a thread takes about as long as hashing one piece. Less than either of these is not
// worth it.
constexpr size_t kFewestPieces = 4;
constexpr unsigned kFewestMicroseconds = 200;

// In one call. It bounds the memory for summaries.
constexpr size_t kMostPieces = 512;

// Pieces that threads claim in order, so that one which starts late or runs slowly just gets fewer.
class Team {
 public:
  struct Work {
    const Algorithm& algorithm;
    const void* state;
    const uint8_t* pieces;
    size_t count;
    uint8_t* summaries;
    int64_t deadline;
  };

  Team(const Work& work, unsigned threads) : work_(work), unstarted_(threads - 1) {}

  // Each thread starts the next, so the caller pays for one start, and a busy machine gets few.
  void help() {
    const bool recruit = unstarted_ > 0 && claimed_ < work_.count && now() < work_.deadline;
    if (recruit) unstarted_--;
    const Thread next(recruit ? this : nullptr);
    const Algorithm& algorithm = work_.algorithm;
    while (now() < work_.deadline) {
      const size_t i = claimed_++;
      if (i >= work_.count) break;
      algorithm.summarize(work_.state, work_.pieces + i * algorithm.piece_size,
                          work_.summaries + i * algorithm.summary_size);
    }
  }

  // Returns how many of the first pieces now have a summary.
  size_t run() {
    help();
    return std::min<size_t>(claimed_, work_.count);
  }

 private:
  const Work work_;
  unsigned unstarted_;
  std::atomic<size_t> claimed_{0};
};

inline unsigned usable_threads() {
  static std::atomic<unsigned> known{0};
  if (known == 0) known = unsigned(std::clamp<uint64_t>(count_cpus(), 1, kMaxThreads));
  return known;
}

// share(state, data, microseconds, threads?): see Core in src/engines/engine.ts. `threads`
// overrides the count that suits this machine.
inline Napi::Value share(const Napi::CallbackInfo& info) {
  Call call(info);
  const Bytes state = call.state(0);
  const Bytes data = call.bytes(1, "data");
  const unsigned microseconds = call.whole_number(2, "microseconds", INT32_MAX);
  const unsigned forced = info.Length() > 3 ? call.whole_number(3, "threads", kMaxThreads) : 0;
  if (!call.ok()) return {};
  const auto result = [&](double value) { return Napi::Number::New(info.Env(), value); };

  const Algorithm& algorithm = call.algorithm();
  const size_t piece_size = algorithm.piece_size;
  if (data.size < kFewestPieces * piece_size || microseconds < kFewestMicroseconds) {
    return result(0);
  }
  const unsigned threads = forced > 0 ? forced : usable_threads();
  if (threads == 1) return result(0);

  const size_t size = std::min(data.size, kMostPieces * piece_size);
  const size_t needed = algorithm.state_size(state.data, size);
  if (needed > state.size) return result(-double(needed));
  const size_t head = algorithm.expect_pieces(state.data, size);
  if (head > size) return result(0);

  const size_t count = (size - head) / piece_size;
  auto* summaries = static_cast<uint8_t*>(std::malloc(count * algorithm.summary_size));
  if (summaries == nullptr) return result(0);
  const int64_t deadline = now() + microseconds;
  const uint8_t* pieces = data.data + head;
  algorithm.update(state.data, data.data, head);
  const size_t done =
      Team({algorithm, state.data, pieces, count, summaries, deadline}, threads).run();
  for (size_t i = 0; i < done; i++) {
    algorithm.take_piece(state.data, pieces + i * piece_size,
                         summaries + i * algorithm.summary_size);
  }
  std::free(summaries);
  return result(double(head + done * piece_size));
}

}  // namespace brwhash
