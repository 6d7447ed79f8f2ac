// A thread and a clock, straight from the system: the cross build has no C++ library, and not every
// runtime that loads addons has libuv.
#pragma once

#include <stddef.h>
#include <stdint.h>
#include <string.h>

#if defined(_WIN32)
#define NOMINMAX
#define WIN32_LEAN_AND_MEAN
#include <windows.h>
#else
#include <pthread.h>
#include <time.h>
#endif

namespace brwhash {

// Calls `task.help()` on another thread, or not at all if the system refuses to create one. The
// destructor waits for the thread.
class Thread {
 public:
  Thread(const Thread&) = delete;

#if defined(_WIN32)
  template <class Task>
  explicit Thread(Task* task) {
    if (task == nullptr) return;
    const LPTHREAD_START_ROUTINE run = [](void* given) -> DWORD {
      static_cast<Task*>(given)->help();
      return 0;
    };
    id_ = CreateThread(nullptr, kStackSize, run, task, STACK_SIZE_PARAM_IS_A_RESERVATION, nullptr);
    started_ = id_ != nullptr;
  }

  ~Thread() {
    if (!started_) return;
    WaitForSingleObject(id_, INFINITE);
    CloseHandle(id_);
  }

 private:
  HANDLE id_;
#else
  template <class Task>
  explicit Thread(Task* task) {
    pthread_attr_t attributes;
    if (task == nullptr || pthread_attr_init(&attributes) != 0) return;
    const auto run = [](void* given) -> void* {
      static_cast<Task*>(given)->help();
      return nullptr;
    };
    started_ = pthread_attr_setstacksize(&attributes, kStackSize) == 0 &&
               pthread_create(&id_, &attributes, run, task) == 0;
    pthread_attr_destroy(&attributes);
  }

  ~Thread() {
    if (started_) pthread_join(id_, nullptr);
  }

 private:
  pthread_t id_;
#endif

  // The host's signal handlers and thread-local data need space too, and musl's default is small.
  static constexpr size_t kStackSize = 512 * 1024;

  bool started_ = false;
};

inline void wipe(void* memory, size_t size) {
  memset(memory, 0, size);
  asm volatile("" : : "r"(memory) : "memory");
}

// The kernels spill limbs, and the C library reuses a thread's stack for the next thread.
__attribute__((noinline)) inline void wipe_stack() {
  uint8_t frame[8192];
  wipe(frame, sizeof frame);
}

// Microseconds on a monotonic clock.
inline int64_t now() {
#if defined(_WIN32)
  LARGE_INTEGER ticks, rate;
  QueryPerformanceCounter(&ticks);
  QueryPerformanceFrequency(&rate);
  return int64_t(double(ticks.QuadPart) * 1e6 / double(rate.QuadPart));
#else
  timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return int64_t{time.tv_sec} * 1000000 + time.tv_nsec / 1000;
#endif
}

}  // namespace brwhash
