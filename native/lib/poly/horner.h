// Horner's rule one block at a time: h = (h + M + 2^(bits in M))·τ. Short messages use only this.
#pragma once

#include "lib/field/fields.h"
#include "lib/tuning.h"

namespace brwhash::BRWHASH_ISA {

// The last bytes of a message that ends inside a block, followed by their marker and 15 zeros.
template <size_t kMaxSize>
class Ending {
 public:
  // The last `spare_bits` of the data are zeros, and the marker replaces the first of them.
  BRWHASH_INLINE void fill(const u8* data, size_t size, unsigned spare_bits = 0) {
    copy(bytes_, data, size);
    store(bytes_ + size, Chunk{spare_bits == 0, 0});
    if (spare_bits > 0) bytes_[size - 1] |= u8(0x100 >> spare_bits);
  }

  BRWHASH_INLINE const u8* bytes() const { return bytes_; }
  BRWHASH_INLINE void clear() { wipe(bytes_, sizeof bytes_); }

 private:
  u8 bytes_[(kMaxSize + 31) / 16 * 16];
};

// A kind of key: how to multiply by it, and the message size from which the kernel is faster. Every
// key has two words, which saves a third of a product modulo 2^130 − 5.
template <class P>
struct AnyKey {
  using Prime = P;
  using F = ScalarField<P>;
  static constexpr size_t kKernelSize =
      P::kBits == 130 ? BRWHASH_KERNEL_BYTES_1305 : BRWHASH_KERNEL_BYTES_1271;

  static BRWHASH_INLINE typename F::Operand times(const typename F::Operand& x,
                                                  const Residue& key) {
    return F::reduce(F::multiply(x, F::operand(F::term({{key.word[0], key.word[1], 0}}))));
  }
};

// Absorbs `size` bytes. If they end inside a block, they must be the end of the message.
template <class Key>
BRWHASH_NOINLINE void horner(Residue& h, const Residue& key, const u8* data, size_t size,
                             unsigned spare_bits = 0) {
  using P = typename Key::Prime;
  using F = ScalarField<P>;
  const size_t whole = (spare_bits > 0 ? size - 1 : size) / P::kBlockSize;
  const size_t rest = size - whole * P::kBlockSize;
  Ending<P::kBlockSize> ending;
  if (rest > 0) ending.fill(data + whole * P::kBlockSize, rest, spare_bits);

  const Residue tau = key;
  auto x = F::operand(F::term(h));
  for (size_t i = 0; i < whole + (rest > 0); i++) {
    const u8* block = i < whole ? data + i * P::kBlockSize : ending.bytes();
    x = Key::times(x + F::operand(F::marked_blocks(block, i < whole)), tau);
  }
  h = F::residue(x);
  if (rest > 0) ending.clear();
}

}  // namespace brwhash::BRWHASH_ISA
