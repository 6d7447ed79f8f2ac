// The data after a message's last whole group, padded to whole rows.
#pragma once

#include "lib/base.h"

#if defined(__AVX512BW__)
#include <immintrin.h>
#endif

namespace brwhash::BRWHASH_ISA {

template <size_t kCapacity>
class Tail {
 public:
  // Makes a copy only if the last row needs zeros.
  BRWHASH_INLINE Tail(const u8* bytes, size_t size, size_t row_size)
      : rows_((size + row_size - 1) / row_size),
        bytes_(bytes),
        copied_(size == rows_ * row_size ? 0 : rows_ * row_size) {
    if (copied_ == 0) return;
    bytes_ = padded_;
#if defined(__AVX512BW__)
    // A vector load can be forwarded from wide stores like these, but stalls after small ones.
    for (size_t at = 0; at < copied_; at += 32) {
      const u32 present = _bzhi_u32(~0u, unsigned(smaller<size_t>(size - smaller(at, size), 32)));
      store(padded_ + at, _mm256_maskz_loadu_epi8(present, bytes + at));
    }
#else
    wipe(padded_ + copied_ - row_size, row_size);
    copy(padded_, bytes, size);
#endif
  }

  BRWHASH_INLINE ~Tail() { wipe(padded_, copied_); }

  size_t rows() const { return rows_; }
  const u8* bytes() const { return bytes_; }

 private:
  size_t rows_;
  const u8* bytes_;
  size_t copied_;
  u8 padded_[(kCapacity + 31) / 32 * 32];
};

}  // namespace brwhash::BRWHASH_ISA
