// Shares the hashing of a long buffer or file among threads.
//
// They start and end within one call. So none touches JavaScript's memory while JavaScript can run,
// and none is left when a worker is terminated or the addon is unloaded.
#pragma once

#include <napi.h>

#include <algorithm>
#include <atomic>
#include <cstring>

#include "addon/call.h"
#include "lib/threads/cpu_count.h"
#include "lib/threads/team.h"

namespace brwhash {

// The caller included. A few fill the memory's bandwidth, and the program may want the other CPUs.
constexpr unsigned kMaxThreads = 4;

// A thread takes about 40 µs to start. This also leaves out a file's chunks of 1 MiB, which already
// have other threads reading ahead.
constexpr size_t kFewestBytes = 2 << 20;
constexpr unsigned kFewestMicroseconds = 200;

// In one call. It bounds the memory for summaries.
constexpr size_t kMostPieces = 512;

// Long waits for a thread mean that the CPUs are busy. Each runs up a debt of 16 times its length,
// which time pays off, and callers work alone while that is more than any one wait can incur. So
// such waits take a small share of the time, and a lone one costs no more than itself.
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

inline unsigned usable_threads() {
  static std::atomic<unsigned> known{0};
  if (known == 0) known = unsigned(std::clamp<uint64_t>(count_cpus(), 1, kMaxThreads));
  return known;
}

// False for anything but a Float64Array of the right length.
inline bool find_file(const Napi::CallbackInfo& info, size_t index, OpenFile& file) {
  napi_typedarray_type type;
  size_t length;
  void* data;
  if (napi_get_typedarray_info(info.Env(), info[index], &type, &length, &data, nullptr, nullptr) !=
          napi_ok ||
      type != napi_float64_array || length != sizeof file / sizeof(double)) {
    return false;
  }
  std::memcpy(&file, data, sizeof file);
  return true;
}

// share(state, data, microseconds, threads?): see Core in src/engines/engine.ts. `threads`
// overrides the count that suits this machine and its load.
inline Napi::Value share(const Napi::CallbackInfo& info) {
  Call call(info);
  const Bytes state = call.state(0);
  OpenFile given{};
  const bool is_file = call.ok() && find_file(info, 1, given);
  const Bytes data = is_file ? Bytes{} : call.bytes(1, "data");
  const unsigned microseconds = call.whole_number(2, "microseconds", INT32_MAX);
  const unsigned forced = info.Length() > 3 ? call.whole_number(3, "threads", kMaxThreads) : 0;
  if (!call.ok()) return {};
  const auto result = [&](double value) { return Napi::Number::New(info.Env(), value); };

  // A file that is given up is not offered again, so once begun it goes on, if need be alone.
  CachedFile file;
  const uint64_t offered = is_file ? file.open(given) : data.size;
  if (offered < (given.position == 0 ? kFewestBytes : call.algorithm().piece_size))
    return result(0);
  unsigned threads = forced > 0 ? forced : usable_threads();
  if (threads == 1) return result(0);
  static Congestion congestion;
  if (microseconds < kFewestMicroseconds || (forced == 0 && congestion.is_high())) {
    if (!is_file) return result(0);
    threads = 1;
  }

  const Algorithm& algorithm = call.algorithm();
  const size_t size = size_t(std::min<uint64_t>(offered, kMostPieces * algorithm.piece_size));
  const size_t needed = algorithm.state_size(state.data, size);
  if (needed > state.size) return result(-double(needed));
  const size_t head = algorithm.expect_pieces(state.data, size);
  if (head > (is_file ? 0 : size)) return result(0);
  if (head > 0) algorithm.update(state.data, data.data, head);

  Team team({algorithm, state.data, data.data + head, is_file ? &file : nullptr,
             (size - head) / algorithm.piece_size, threads, now() + microseconds});
  const size_t done = team.run();
  congestion.add(team.delay());
  return result(double(head + done * algorithm.piece_size));
}

}  // namespace brwhash
