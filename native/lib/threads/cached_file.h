// Reads what the system holds of a file in memory, and never waits for a disk. Only Linux can.
#pragma once

#include "include/brwhash.h"

#if defined(__linux__) && defined(__LP64__)
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/uio.h>
#include <sys/vfs.h>
#include <unistd.h>
#endif

namespace brwhash {

class CachedFile {
 public:
#if defined(__linux__) && defined(__LP64__)
  // The count of bytes after the position, or 0 if the descriptor is not that regular file's.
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
    return uint64_t(status.st_size) - position_;
  }

  // False unless all the bytes were there. Not every C library has preadv2.
  bool read(uint8_t* target, size_t size, size_t offset) const {
    const iovec range = {target, size};
    return syscall(SYS_preadv2, long{descriptor_}, &range, 1L, position_ + offset, 0L, flags_) ==
           long(size);
  }

 private:
  // TMPFS_MAGIC and RWF_NOWAIT.
  static constexpr long kTmpfs = 0x01021994, kNoWait = 8;

  int descriptor_ = -1;
  uint64_t position_ = 0;
  long flags_ = 0;
#else
  uint64_t open(const brwhash_file&) { return 0; }
  bool read(uint8_t*, size_t, size_t) const { return false; }
#endif
};

}  // namespace brwhash
