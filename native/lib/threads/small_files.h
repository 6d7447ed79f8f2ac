// Reads a group of small regular files, on a few threads. Linux only.
//
// It reports no errors. It skips every file that is unusual in any way, and the caller opens that
// one itself. The threads start and end within one call.
#pragma once

#include <fcntl.h>
#include <limits.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <cstdlib>
#include <cstring>

#include "lib/threads/cpu_count.h"

namespace brwhash {

// Calls `use(index, contents, size)` for each file that it reads, on any thread and in any order.
template <class Use>
class SmallFiles {
 public:
  // `is_in_tree`: a walk of a folder has found these to be regular files, so no link is followed.
  SmallFiles(const Text* names, size_t count, bool is_in_tree, const Use& use)
      : names_(names),
        is_in_tree_(is_in_tree),
        use_(use),
        threads_(std::clamp<size_t>(count / kFilesForThread, 1, usable_threads())),
        end_(count) {}

  // Returns how many files, counting from the first, were read or skipped: at least one, if there
  // are any. Later ones may have been read too early.
  size_t run() {
    fstat(STDOUT_FILENO, &outputs_[0]);
    fstat(STDERR_FILENO, &outputs_[1]);
    clock_gettime(CLOCK_REALTIME, &began_);
    help();
    return end_;
  }

  // Each thread starts the next, as in team.h.
  void help() {
    const Thread next(++started_ < threads_ && claimed_ < end_ ? this : nullptr);
    uint8_t* buffer = static_cast<uint8_t*>(std::malloc(kTooLong));
    if (buffer == nullptr) return;
    for (size_t first; (first = claimed_.fetch_add(kRun)) < end_;) {
      for (size_t i = first; i < first + kRun && i < end_; i++) visit(i, buffer);
    }
    std::free(buffer);
    wipe_stack();
  }

 private:
  // A thread takes as long to start as about ten files take to read.
  static constexpr size_t kFilesForThread = 24;
  // Files are claimed in runs, so that threads seldom write to the same cache line.
  static constexpr size_t kRun = 8;
  // These two are as in Input.useWhole of src/cli/files.ts. In bytes, and in whole seconds.
  static constexpr off_t kTooLong = 1 << 16;
  static constexpr time_t kRecent = 2;

  void visit(size_t i, uint8_t* buffer) {
    char path[PATH_MAX];
    const Text name = names_[i];
    if (name.size() >= sizeof path) return;
    std::memcpy(path, name.data(), name.size());
    path[name.size()] = '\0';

    // Merely opening a pipe would release the process that waits to write to it.
    struct stat status;
    if (!is_in_tree_ && (stat(path, &status) != 0 || !admit(i, status))) return;
    const int flags = O_RDONLY | O_CLOEXEC | O_NOCTTY | O_NONBLOCK;
    const int file = open(path, is_in_tree_ ? flags | O_NOFOLLOW : flags);
    if (file < 0) return;
    if (fstat(file, &status) == 0 && admit(i, status)) read_whole(i, file, status, buffer);
    close(file);
  }

  // Whether to read this file.
  bool admit(size_t i, const struct stat& status) {
    if (!S_ISREG(status.st_mode)) {
      // Whoever writes to a pipe or a device may change the later files before it ends.
      if (!S_ISDIR(status.st_mode)) end_after(i);
      return false;
    }
    // What these hold depends on how much the caller has printed.
    for (const struct stat& output : outputs_) {
      if (status.st_ino == output.st_ino && status.st_dev == output.st_dev) return false;
    }
    // Files under /proc claim to be empty, and reading some of them consumes their contents.
    return status.st_size > 0 && status.st_size < kTooLong;
  }

  void read_whole(size_t i, int file, const struct stat& status, uint8_t* buffer) {
    // One more byte shows whether the file is longer than it was.
    const size_t size = size_t(status.st_size);
    const bool is_whole = pread(file, buffer, size + 1, 0) == ssize_t(size);
    if (is_whole && is_settled(file, status)) use_(i, buffer, size);
    wipe(buffer, size + 1);
  }

  // A file that was written recently may still be being written.
  bool is_settled(int file, const struct stat& before) const {
    if (before.st_mtim.tv_sec < began_.tv_sec - kRecent) return true;
    struct stat after;
    return fstat(file, &after) == 0 && after.st_size == before.st_size &&
           after.st_mtim.tv_sec == before.st_mtim.tv_sec &&
           after.st_mtim.tv_nsec == before.st_mtim.tv_nsec;
  }

  void end_after(size_t i) {
    for (size_t end = end_; i + 1 < end && !end_.compare_exchange_weak(end, i + 1);) {
    }
  }

  const Text* const names_;
  const bool is_in_tree_;
  const Use& use_;
  const size_t threads_;  // The caller included.
  struct stat outputs_[2] = {};
  timespec began_ = {};
  size_t started_ = 0;  // A thread stops using this before it starts the next thread.
  std::atomic<size_t> claimed_{0};
  std::atomic<size_t> end_;
};

}  // namespace brwhash
