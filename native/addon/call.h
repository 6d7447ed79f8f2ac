// The arguments of one call from JavaScript, checked before the core may touch them. The messages
// that users see come from TypeScript; these guard the process against any other caller.
#pragma once

#include <napi.h>

#include <atomic>
#include <cstring>
#include <string>

#include "addon/slot.h"
#include "lib/abi.h"

namespace brwhash {

struct Bytes {
  uint8_t* data;
  size_t size;
};

// False for anything but a Uint8Array. A detached one reads as empty.
inline bool find_bytes(const Napi::CallbackInfo& info, size_t index, Bytes& found,
                       napi_value* buffer = nullptr) {
  napi_typedarray_type type;
  void* data = nullptr;
  const napi_status status =
      napi_get_typedarray_info(info.Env(), info[index], &type, &found.size, &data, buffer, nullptr);
  found.data = static_cast<uint8_t*>(data);
  return status == napi_ok && type == napi_uint8_array;
}

// The same for any typed array, in two thirds of the time. Wider elements count as one byte each,
// which is wrong and within bounds.
inline bool find_view(const Napi::CallbackInfo& info, size_t index, Bytes& found) {
  void* data = nullptr;
  const napi_status status = napi_get_typedarray_info(info.Env(), info[index], nullptr, &found.size,
                                                      &data, nullptr, nullptr);
  found.data = static_cast<uint8_t*>(data);
  return status == napi_ok;
}

// False for anything but an ArrayBuffer.
inline bool find_buffer(const Napi::CallbackInfo& info, size_t index, Bytes& found) {
  void* data = nullptr;
  const napi_status status = napi_get_arraybuffer_info(info.Env(), info[index], &data, &found.size);
  found.data = static_cast<uint8_t*>(data);
  return status == napi_ok;
}

// Set in Bun, where 1.2 and 1.3 give a small array's old address in the very call that moves it.
// Asking a second time everywhere would slow a short `update` by a tenth.
inline std::atomic<bool> gives_stale_addresses{false};

inline bool is_aligned(const uint8_t* data, size_t alignment) {
  return reinterpret_cast<uintptr_t>(data) % alignment == 0;
}

// Reading an argument runs no JavaScript, so no buffer can be detached after its check.
// The first bad argument throws; check ok() after reading them all.
class Call {
 public:
  explicit Call(const Napi::CallbackInfo& info) : info_(info) {}

  bool ok() const { return ok_; }
  const Napi::CallbackInfo& info() const { return info_; }
  void refuse(const char* name, const char* problem) { fail<Napi::RangeError>(name, problem); }

  const Algorithm& algorithm() const { return *static_cast<const Algorithm*>(info_.Data()); }

  Bytes bytes(size_t index, const char* name, napi_value* buffer = nullptr) {
    Bytes found;
    if (find_bytes(info_, index, found, buffer)) return found;
    fail<Napi::TypeError>(name, "must be a Uint8Array");
    return {};
  }

  uint8_t* key(size_t index) { return sized(index, "key", algorithm().key_length); }
  uint8_t* digest(size_t index) { return sized(index, "digest", algorithm().output_length); }

  uint8_t* digests(size_t index, size_t count) {
    const Bytes found = bytes(index, "digests");
    if (found.size < count * algorithm().output_length) {
      fail<Napi::RangeError>("digests", "is too short");
    }
    return found.data;
  }

  unsigned whole_number(size_t index, const char* name, uint32_t limit) {
    uint32_t value = 0;
    if (napi_get_value_uint32(info_.Env(), info_[index], &value) != napi_ok) {
      fail<Napi::TypeError>(name, "must be a number");
    }
    if (value > limit) fail<Napi::RangeError>(name, "is too large");
    return value;
  }

  int64_t integer(size_t index, const char* name) {
    int64_t value = 0;
    if (napi_get_value_int64(info_.Env(), info_[index], &value) != napi_ok) {
      fail<Napi::TypeError>(name, "must be a number");
    }
    return value;
  }

  // Null after an error. A call has one slot, which is looked for once.
  Slot* slot(size_t index) {
    if (slot_ == nullptr) slot_ = reinterpret_cast<Slot*>(memory(index, "slot", sizeof(Slot)));
    return slot_;
  }

  // An aligned ArrayBuffer of `size` bytes. Null after an error.
  __attribute__((always_inline)) uint8_t* memory(size_t index, const char* name, size_t size) {
    Bytes found = {};
    if (!find_buffer(info_, index, found)) fail<Napi::TypeError>(name, "must be an ArrayBuffer");
    if (found.size != size) refuse(name, "has the wrong length");
    check_alignment(name, found.data);
    return ok_ ? found.data : nullptr;
  }

  // The lengths of `count` messages in `room` bytes. They are checked in a copy, which neither
  // another thread nor an overlapping output can change.
  void copy_lengths(size_t index, size_t count, size_t room, uint32_t* lengths) {
    const Bytes found = bytes(index, "lengths");
    if (found.size / 4 < count) fail<Napi::RangeError>("lengths", "is too short");
    if (!ok_ || count == 0) return;
    std::memcpy(lengths, found.data, 4 * count);
    uint64_t total = 0;
    for (size_t i = 0; i < count; i++) total += lengths[i];
    if (total > room || total > kBatchSize) fail<Napi::RangeError>("lengths", "add up to too much");
  }

  // Any typed array of `size` elements.
  uint8_t* view(size_t index, const char* name, size_t size) {
    Bytes found = {};
    if (!find_view(info_, index, found)) fail<Napi::TypeError>(name, "must be a Uint8Array");
    if (found.size != size) refuse(name, "has the wrong length");
    return found.data;
  }

  void* prepared(size_t index) {
    const Bytes found = unshared(index, "prepared");
    if (found.size != algorithm().prepared_size) refuse("prepared", "has the wrong length");
    check_alignment("prepared", found.data);
    return found.data;
  }

  // Room for a new state.
  Bytes new_state(size_t index) {
    const Bytes found = unshared(index, "state");
    if (found.size < algorithm().min_state_size) fail<Napi::RangeError>("state", "is too short");
    check_alignment("state", found.data);
    return found;
  }

  // A state in use, as long as its contents say.
  Bytes state(size_t index) {
    const Bytes found = new_state(index);
    if (ok_ && found.size < algorithm().state_size(found.data, 0)) {
      fail<Napi::RangeError>("state", "is too short");
    }
    return found;
  }

 private:
  // The contents of a state or a prepared key decide how far the core reaches, so no other thread
  // may change them.
  //
  // Asking for an array's buffer may move its bytes, so a call reads these arguments first.
  Bytes unshared(size_t index, const char* name) {
    napi_value buffer = nullptr;
    const Bytes found = bytes(index, name, &buffer);
    if (ok_ && !Napi::Value(info_.Env(), buffer).IsArrayBuffer()) {
      fail<Napi::TypeError>(name, "must not be shared");
    }
    return gives_stale_addresses ? bytes(index, name) : found;
  }

  uint8_t* sized(size_t index, const char* name, size_t size) {
    const Bytes found = bytes(index, name);
    if (found.size != size) fail<Napi::RangeError>(name, "has the wrong length");
    return found.data;
  }

  void check_alignment(const char* name, const uint8_t* data) {
    if (!is_aligned(data, kStateAlignment)) {
      fail<Napi::RangeError>(name, "is not aligned");
    }
  }

  template <class Error>
  __attribute__((cold, noinline)) void fail(const char* name, const char* problem) {
    if (!ok_) return;
    ok_ = false;
    Error::New(info_.Env(), std::string("brwhash addon: ") + name + " " + problem)
        .ThrowAsJavaScriptException();
  }

  const Napi::CallbackInfo& info_;
  bool ok_ = true;
  Slot* slot_ = nullptr;
};

}  // namespace brwhash
