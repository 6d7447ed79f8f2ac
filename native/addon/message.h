// The message of a call, in any of its forms. What lies in the slot is wiped when this goes.
// Each `take` returns false, with no error, for a message that it cannot take.
#pragma once

#include <napi.h>

#include <cstring>

#include "addon/call.h"
#include "addon/slot.h"
#include "addon/utf8.h"

namespace brwhash {

class Message {
 public:
  explicit Message(Call& call) : call_(call) {}
  Message(const Message&) = delete;

  ~Message() {
    if (slot_ == nullptr) return;
    wipe_roughly(slot_->units, 2 * units_);
    wipe_roughly(window(), bytes_.size + utf8::kPadding);
  }

  const uint8_t* data() const { return bytes_.data; }
  size_t size() const { return bytes_.size; }

  // False for a string with a lone surrogate. What becomes of that is for JavaScript to decide.
  bool is_well_formed() const { return is_well_formed_; }

  bool take_view(size_t index) {
    Bytes found;
    if (!find_view(call_.info(), index, found)) return false;
    bytes_ = found;
    return true;
  }

  // The bytes that JavaScript put in the window.
  bool take_placed(Slot* slot, uint64_t size) {
    if (slot == nullptr || size > Slot::kMaxUnits) return false;
    slot_ = slot;
    bytes_ = {window(), size_t(size)};
    return true;
  }

  // A string of up to Slot::kMaxUnits.
  bool take_text(size_t index, Slot* slot) {
    const Napi::CallbackInfo& info = call_.info();
    // The room is for one unit too many, and for the zero that ends them.
    if (slot == nullptr || napi_get_value_string_utf16(info.Env(), info[index], slot->units,
                                                       Slot::kMaxUnits + 2, &units_) != napi_ok) {
      return false;
    }
    slot_ = slot;
    if (units_ > Slot::kMaxUnits) return false;
    std::memset(slot->units + units_, 0, 2 * utf8::kPadding);
    const utf8::Encoded encoded = utf8::encode(window(), slot->units, units_);
    bytes_ = {window(), encoded.size};
    is_well_formed_ = encoded.is_well_formed;
    return true;
  }

  // A part of an ArrayBuffer. Node-API cannot read a SharedArrayBuffer.
  bool take_range(size_t index, size_t offset_index, uint64_t size) {
    Bytes buffer;
    if (!find_buffer(call_.info(), index, buffer)) return false;
    const uint64_t offset = uint64_t(call_.integer(offset_index, "offset"));
    if (offset > buffer.size || size > buffer.size - offset) return false;
    bytes_ = {buffer.data + offset, size_t(size)};
    return true;
  }

 private:
  uint8_t* window() const { return reinterpret_cast<uint8_t*>(slot_) + offsetof(Slot, window); }

  Call& call_;
  Bytes bytes_ = {};
  // Null unless the message lies in it.
  Slot* slot_ = nullptr;
  size_t units_ = 0;
  bool is_well_formed_ = true;
};

}  // namespace brwhash
