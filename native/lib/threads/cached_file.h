// Reads the part of a file that is in the page cache, and never waits for a disk. Linux only.
#pragma once

#include <algorithm>
#include <cstdlib>

#include "include/brwhash.h"

#if defined(__linux__) && defined(__LP64__)
#include <sys/auxv.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/uio.h>
#include <sys/vfs.h>
#include <unistd.h>
#endif

namespace brwhash {

#if defined(__linux__) && defined(__LP64__)

// Finds which pages of a file are in memory, for overlayfs. overlayfs refuses RWF_NOWAIT, and
// cachestat sees only the overlay's own cache, which is empty. But mmap maps the file in the layer
// below, so mincore sees that file's pages. The mapping is never accessed, so a file that shrinks
// cannot cause a fault.
class Residency {
 public:
  Residency() = default;
  Residency(const Residency&) = delete;
  ~Residency() { unmap(); }

  // If the process neither owns the file nor may write to it, mincore reports every page as
  // resident. Probing a page past the end of the file detects that. The probe is beyond the last
  // huge page, which may be cached whole.
  void map(int descriptor, uint64_t file_size) {
    page_ = getauxval(AT_PAGESZ);
    const uint64_t huge_page = page_ * (page_ / 8);
    const uint64_t past = (file_size / huge_page + 1) * huge_page;
    size_ = past + page_;
    start_ = syscall(SYS_mmap, 0L, size_, long{PROT_NONE}, long{MAP_SHARED}, long{descriptor}, 0L);
    if (holds(past, 1)) unmap();
  }

  // Whether the range is in memory. False if that is not known.
  bool holds(uint64_t position, size_t size) const {
    if (start_ == kUnmapped) return false;
    for (uint64_t at = position - position % page_, end = position + size; at < end;) {
      uint8_t pages[128] = {};
      const uint64_t length = std::min(end - at, sizeof pages * page_);
      if (syscall(SYS_mincore, uint64_t(start_) + at, length, pages) != 0) return false;
      for (size_t i = 0; i * page_ < length; i++) {
        if ((pages[i] & 1) == 0) return false;
      }
      at += length;
    }
    return true;
  }

 private:
  static constexpr long kUnmapped = -1;

  void unmap() {
    if (start_ != kUnmapped) syscall(SYS_munmap, start_, size_);
    start_ = kUnmapped;
  }

  long start_ = kUnmapped;
  uint64_t size_ = 0, page_ = 0;
};

class CachedFile {
 public:
  // Returns the number of bytes after the position, or 0 if the descriptor does not refer to the
  // expected regular file.
  uint64_t open(const brwhash_file& file) {
    descriptor_ = file.descriptor;
    position_ = file.position;
    struct stat status;
    struct statfs system;
    if (fstat(descriptor_, &status) != 0 || !S_ISREG(status.st_mode) ||
        status.st_dev != file.device || status.st_ino != file.inode ||
        position_ >= uint64_t(status.st_size) || fstatfs(descriptor_, &system) != 0) {
      return 0;
    }
    // tmpfs has no disk, and refuses the flag.
    flags_ = system.f_type == kTmpfs ? 0 : kNoWait;
    // Docker's seccomp filter allows mincore. The usual filter of a systemd service would kill the
    // process for calling it. This variable identifies such a service.
    if (system.f_type == kOverlay && std::getenv("INVOCATION_ID") == nullptr) {
      residency_.map(descriptor_, uint64_t(status.st_size));
    }
    return uint64_t(status.st_size) - position_;
  }

  // Returns false unless all the bytes were cached. On overlayfs, it does wait for a page that is
  // evicted between the mincore check and the read.
  bool read(uint8_t* target, size_t size, size_t offset) const {
    const iovec range = {target, size};
    const uint64_t position = position_ + offset;
    return fill(range, position, flags_) ||
           (residency_.holds(position, size) && fill(range, position, 0));
  }

 private:
  // TMPFS_MAGIC, OVERLAYFS_SUPER_MAGIC and RWF_NOWAIT.
  static constexpr long kTmpfs = 0x01021994, kOverlay = 0x794c7630, kNoWait = 8;

  // Not every C library has preadv2.
  bool fill(const iovec& range, uint64_t position, long flags) const {
    return syscall(SYS_preadv2, long{descriptor_}, &range, 1L, position, 0L, flags) ==
           long(range.iov_len);
  }

  int descriptor_ = -1;
  uint64_t position_ = 0;
  long flags_ = 0;
  Residency residency_;
};

#else

class CachedFile {
 public:
  uint64_t open(const brwhash_file&) { return 0; }
  bool read(uint8_t*, size_t, size_t) const { return false; }
};

#endif

}  // namespace brwhash
