// brwhash.Key, and the argument that may be one or the raw bytes.
#pragma once

#include "arguments.h"

// It never changes, so threads need no lock.
struct Key {
  PyObject base;
  uint64_t prepared[2][BRWHASH_MAX_PREPARED_SIZE / 8];  // By kind.

  static inline PyTypeObject* type;
};

inline bool take_raw_key(Bytes& raw, PyObject* object) {
  if (!raw.take("key", object, kDecode)) return false;
  if (raw.size() == kKeySize) return true;
  PyErr_Format(PyExc_ValueError, "key must be %zu bytes, got %zu%s", kKeySize, raw.size(),
               raw.size() == 2 * kKeySize ? kDecode : "");
  return false;
}

class KeyArgument {
 public:
  bool take(Kind kind, PyObject* object) {
    if (Py_TYPE(object) == Key::type) {
      key = {reinterpret_cast<Key*>(object)->prepared[kind], algorithms[kind].prepared_size, true};
      return true;
    }
    if (!take_raw_key(raw_, object)) return false;
    key = {raw_.data(), kKeySize, false};
    return true;
  }

  brwhash_key key;

 private:
  Bytes raw_;
};

inline PyObject* new_key(PyTypeObject* type, PyObject* args, PyObject* named) {
  PyObject* object;
  Bytes raw;
  if (!parse(args, named, "O:Key", {"key", nullptr}, &object) || !take_raw_key(raw, object)) {
    return nullptr;
  }
  Key* const self = PyObject_New(Key, type);
  if (self == nullptr) return nullptr;
  const Reference owned{&self->base};
  const brwhash_key key = {raw.data(), kKeySize, false};
  const bool is_made =
      succeeded(brwhash_prepare(&algorithms[kMac], &key, self->prepared[kMac])) &&
      succeeded(brwhash_prepare(&algorithms[kFields], &key, self->prepared[kFields]));
  return is_made ? Py_NewRef(owned.object) : nullptr;
}

inline void free_key(PyObject* self) {
  brwhash_wipe(reinterpret_cast<Key*>(self)->prepared, sizeof(Key::prepared));
  free_object(self);
}

inline PyType_Slot key_slots[] = {
    {Py_tp_new, reinterpret_cast<void*>(new_key)},
    {Py_tp_dealloc, reinterpret_cast<void*>(free_key)},
    {Py_tp_doc, const_cast<char*>("Key(key)\n--\n\n"
                                  "A prepared key, with which short messages are faster. Any "
                                  "function takes it in place of the 32 bytes.")},
    {},
};
inline PyType_Spec key_spec = {"brwhash.Key", sizeof(Key), 0, Py_TPFLAGS_IMMUTABLETYPE, key_slots};
