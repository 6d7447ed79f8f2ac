// The arguments of one call from JavaScript, checked before the library may touch them. The errors
// that users see come from TypeScript or from the library; these guard the process against any
// other caller.
#pragma once

#include <napi.h>

#include <atomic>
#include <string>

#include "include/brwhash.h"
#include "slot.h"

namespace brwhash {

// The codes are those of src/errors.ts.
template <class Error>
void throw_error(Napi::Env env, const char* code, const std::string& message) {
  const Error error = Error::New(env, message);
  // Defining the property, unlike assigning it, runs no setter.
  error.Value().DefineProperty(Napi::PropertyDescriptor::Value("code", Napi::String::New(env, code),
                                                               napi_default_jsproperty));
  error.ThrowAsJavaScriptException();
}

// What `bind` or `bindCipher` has fixed for each of its functions.
struct Binding {
  std::string name;
  // One of these two.
  brwhash_algorithm algorithm = {};
  brwhash_cipher cipher = {};
};

// Set in Bun, where 1.2 and 1.3 give a small array's old address in the very call that moves it,
// and crash if asked for the buffer of an ArrayBuffer. Guarding against these everywhere would slow
// a short `update` by a tenth.
inline std::atomic<bool> is_bun{false};

// Reading an argument runs no JavaScript, so no buffer can be detached after its check. A detached
// one reads as empty. The first bad argument throws; check ok() after reading them all.
class Call {
 public:
  static constexpr size_t kMostArguments = 7;

  // Asks for `count` arguments and no more: each costs time.
  Call(napi_env env, napi_callback_info info, size_t count) : env_(env) {
    void* data = nullptr;
    napi_get_cb_info(env, info, &count, arguments_, nullptr, &data);
    binding_ = static_cast<const Binding*>(data);
  }

  bool ok() const { return ok_; }
  Napi::Env env() const { return env_; }
  // A null napi_value would do in Node, but crashes Bun 1.2.
  Napi::Value nothing() const { return env().Undefined(); }
  Napi::Value slot_argument() const { return {env_, arguments_[0]}; }
  const Binding& binding() const { return *binding_; }
  const brwhash_algorithm* algorithm() const { return &binding_->algorithm; }

  void refuse(const char* name, const char* problem) { fail<Napi::RangeError>(name, problem); }

  // Throws unless the library's call has succeeded.
  bool check(brwhash_status status) {
    if (status == BRWHASH_OK) return ok_;
    fail<Napi::RangeError>(nullptr, brwhash_explain(status), is_key_error(status));
    return ok_;
  }

  // Asking for a typed array's type would cost half as much again. So wider elements count as one
  // byte each, which is wrong and within bounds.
  Bytes array(size_t index, const char* name, napi_value* buffer = nullptr) {
    void* data = nullptr;
    size_t size = 0;
    expect(
        napi_get_typedarray_info(env(), arguments_[index], nullptr, &size, &data, buffer, nullptr),
        name, "must be a Uint8Array");
    return {static_cast<uint8_t*>(data), size};
  }

  // From Node 24.9 on, a SharedArrayBuffer passes too.
  Bytes buffer(size_t index, const char* name) {
    void* data = nullptr;
    size_t size = 0;
    expect(napi_get_arraybuffer_info(env(), arguments_[index], &data, &size), name,
           "must be an ArrayBuffer");
    return {static_cast<uint8_t*>(data), size};
  }

  // From 0 to `limit`.
  uint64_t number(size_t index, const char* name, uint64_t limit) {
    int64_t value = 0;
    expect(napi_get_value_int64(env(), arguments_[index], &value), name, "must be a number");
    if (uint64_t(value) <= limit) return uint64_t(value);
    refuse(name, "is out of range");
    return 0;
  }

  uint64_t bigint(size_t index, const char* name) {
    uint64_t value = 0;
    bool is_exact;
    expect(napi_get_value_bigint_uint64(env(), arguments_[index], &value, &is_exact), name,
           "must be a bigint");
    return value;
  }

  uint8_t* output(size_t index) {
    const Bytes found = array(index, "output");
    if (found.size != algorithm()->output_length) refuse("output", "has the wrong length");
    return found.data;
  }

  // Always the first argument, which is looked for once. Null after an error. It is an ArrayBuffer,
  // which Node-API finds in half the time that it takes for a view.
  __attribute__((always_inline)) Slot* slot() {
    if (slot_ == nullptr) {
      const Bytes found = buffer(0, "slot");
      if (found.size != sizeof(Slot)) refuse("slot", "has the wrong length");
      check_alignment("slot", found.data);
      if (ok_) slot_ = reinterpret_cast<Slot*>(found.data);
    }
    return slot_;
  }

  Bytes prepared(size_t index) {
    const Bytes found = buffer(index, "prepared");
    if (found.size != algorithm()->prepared_size) refuse("prepared", "has the wrong length");
    check_private("prepared", arguments_[index], found.data);
    return found;
  }

  // Asking for an array's buffer may move its bytes, so a call reads this argument first.
  brwhash_state state(size_t index) {
    bool is_array = true;
    if (is_bun) napi_is_typedarray(env(), arguments_[index], &is_array);
    napi_value owner = nullptr;
    Bytes found = array(index, "state", is_array ? &owner : nullptr);
    if (!is_array) fail<Napi::TypeError>("state", "must be a Uint8Array");
    if (is_bun) found = array(index, "state");
    check_private("state", owner, found.data);
    return {found.data, found.size};
  }

 private:
  void expect(napi_status status, const char* name, const char* problem) {
    if (status != napi_ok) fail<Napi::TypeError>(name, problem);
  }

  // The contents of a state or a prepared key decide how far the library reaches. So no other
  // thread may change them.
  void check_private(const char* name, napi_value owner, const uint8_t* data) {
    bool is_unshared = false;
    if (ok_) napi_is_arraybuffer(env(), owner, &is_unshared);
    if (!is_unshared) fail<Napi::TypeError>(name, "must not be shared");
    check_alignment(name, data);
  }

  void check_alignment(const char* name, const uint8_t* data) {
    if (reinterpret_cast<uintptr_t>(data) % BRWHASH_ALIGNMENT != 0) refuse(name, "is not aligned");
  }

  // Without an argument's name, the problem is a whole sentence.
  template <class Error>
  __attribute__((cold, noinline)) void fail(const char* name, const char* problem,
                                            bool is_key = false) {
    if (!ok_) return;
    ok_ = false;
    std::string message = binding_->name;
    message.append(": ").append(name ? name : "").append(name ? " " : "").append(problem);
    throw_error<Error>(env(), is_key ? "ERR_BRWHASH_KEY" : "ERR_BRWHASH_ARGUMENT", message);
  }

  const napi_env env_;
  napi_value arguments_[kMostArguments];
  const Binding* binding_;
  bool ok_ = true;
  Slot* slot_ = nullptr;
};

}  // namespace brwhash
