// Splits the hashing of a long buffer or file among threads.
//
// The threads start and end within one call. So none touches the caller's memory once the caller
// runs again, and none is left when the library is unloaded.
#include <algorithm>
#include <atomic>

#include "include/brwhash.h"
#include "lib/threads/cpu_count.h"
#include "lib/threads/team.h"

namespace brwhash {
namespace {

// A few threads saturate the memory bandwidth, and the program may need the other CPUs.
constexpr unsigned kMaxThreads = BRWHASH_MAX_THREADS;

// A thread takes about 40 µs to start. This minimum also excludes a file's 1 MiB chunks, for which
// other threads are already reading ahead.
constexpr size_t kFewestBytes = BRWHASH_MIN_SHARED_LENGTH;
constexpr unsigned kFewestMicroseconds = 200;

// The limit for one call. It bounds the memory for summaries.
constexpr size_t kMostPieces = 512;

// Long waits for a thread mean that the CPUs are busy. Each wait adds a debt of 16 times its
// length, which decreases as time passes. While the debt exceeds what a single wait can add,
// callers use no extra threads. So such waits take a small share of the time, and an isolated one
// does not turn threads off.
class Congestion {
 public:
  bool is_high() const { return paid_at_ - now() > kFactor * kLongest; }

  void add(int64_t wait) {
    if (wait < kShortest) return;
    paid_at_ = std::max<int64_t>(paid_at_, now()) + kFactor * std::min(wait, kLongest);
  }

 private:
  // In microseconds.
  static constexpr int64_t kShortest = 1000, kLongest = 8000;
  static constexpr int64_t kFactor = 16;

  std::atomic<int64_t> paid_at_{0};
};

Congestion congestion;

// If `file` is not null, it is read instead of `data`.
size_t share(const brwhash_algorithm& algorithm, const brwhash_state& state, const uint8_t* data,
             const CachedFile* file, uint64_t length, brwhash_effort effort) {
  if (!algorithm.takes_threads || state.capacity < algorithm.max_state_size) return 0;
  unsigned threads = effort.threads > 0 ? std::min(effort.threads, kMaxThreads) : usable_threads();
  if (threads == 1) return 0;
  if (effort.microseconds < kFewestMicroseconds || (effort.threads == 0 && congestion.is_high())) {
    // The caller does not retry a file that is declined here, so continue on one thread.
    if (file == nullptr) return 0;
    threads = 1;
  }

  const Implementation& inner = *algorithm.implementation;
  void* own = inner_state(algorithm, state);
  const size_t size = size_t(std::min<uint64_t>(length, kMostPieces * inner.piece_size));
  const size_t head = inner.expect_pieces(own, size);
  if (head > (file ? 0 : size)) return 0;
  if (head > 0) inner.update(own, data, head);

  Team team({inner, own, data + head, file, (size - head) / inner.piece_size, threads,
             now() + effort.microseconds});
  const size_t done = team.run();
  congestion.add(team.delay());
  return head + done * inner.piece_size;
}

}  // namespace
}  // namespace brwhash

using namespace brwhash;

size_t brwhash_share(const brwhash_algorithm* algorithm, const brwhash_state* state,
                     const uint8_t* data, size_t length, brwhash_effort effort) {
  return length < kFewestBytes ? 0 : share(*algorithm, *state, data, nullptr, length, effort);
}

size_t brwhash_share_file(const brwhash_algorithm* algorithm, const brwhash_state* state,
                          const brwhash_file* file, brwhash_effort effort) {
  CachedFile cached;
  const uint64_t length = cached.open(*file);
  // Once a file has been started, continue to its last whole piece.
  if (length < (file->position == 0 ? kFewestBytes : algorithm->implementation->piece_size))
    return 0;
  return share(*algorithm, *state, nullptr, &cached, length, effort);
}
