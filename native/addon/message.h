// The key and the message of a call. Their destructors wipe what they used of the slot.
#pragma once

#include "addon/call.h"

namespace brwhash {

// A call's request, with its key and nonce. A prepared key is the ArrayBuffer in the second
// argument.
class Keyed {
 public:
  enum Sort { kAny, kRawOnly };

  __attribute__((always_inline)) explicit Keyed(Call& call, Sort sort = kAny) : slot_(call.slot()) {
    if (slot_ == nullptr) return;
    // Each is read once, since another thread may share the slot.
    const volatile Request& request = slot_->request;
    in_slot_ = request.key_length;
    key.is_prepared = sort == kAny && request.is_prepared != 0;
    encoding = request.encoding;
    nonce = slot_->nonce;
    if (in_slot_ > sizeof slot_->key) {
      in_slot_ = sizeof slot_->key;
      call.refuse("key", "is too long");
    }
    const Bytes found = key.is_prepared ? call.prepared(1) : Bytes{slot_->key, in_slot_};
    key.bytes = found.data;
    key.length = found.size;
  }
  Keyed(const Keyed&) = delete;
  // The nonce and the key follow the request.
  ~Keyed() {
    if (slot_) wipe_roughly(&slot_->request, sizeof(Request) + sizeof slot_->nonce + in_slot_);
  }

  Encoding encoding = kBytes;
  brwhash_key key = {};
  const uint8_t* nonce = nullptr;

 private:
  Slot* const slot_;
  size_t in_slot_ = 0;
};

// Each form of message is read from the arguments at `index` and after.

// A Uint8Array.
struct InArray : Bytes {
  InArray(Call& call, size_t index) : Bytes(call.array(index, "message")) {}
};

// An ArrayBuffer, an offset and a length.
struct InBuffer : Bytes {
  InBuffer(Call& call, size_t index) : Bytes(call.buffer(index, "buffer")) {
    const size_t offset = size_t(call.number(index + 1, "offset", size));
    data += offset;
    size = size_t(call.number(index + 2, "length", size - offset));
  }
};

// None: the message is in the window, and the request has its length.
struct InWindow : Bytes {
  InWindow(Call& call, size_t) : Bytes{} {
    Slot* slot = call.slot();
    if (slot == nullptr) return;
    volatile uint32_t& requested = slot->request.message_length;
    const size_t length = requested;
    requested = 0;
    if (length > sizeof slot->window)
      call.refuse("message", "is too long");
    else
      static_cast<Bytes&>(*this) = {slot->window, length};
  }
  InWindow(const InWindow&) = delete;
  ~InWindow() { wipe_roughly(data, size); }
};

}  // namespace brwhash
