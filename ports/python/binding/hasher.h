// brwhash.Hasher and brwhash.FieldsHasher, which behave as hashlib's objects do.
#pragma once

#include "key.h"

// The state's bytes follow it.
struct alignas(BRWHASH_ALIGNMENT) Hasher {
  PyObject base;
  Kind kind;
  PyThread_type_lock lock;  // For the state: a long update releases the GIL, if there is one.

  static inline PyTypeObject* types[2];  // By kind.

  static Hasher& of(PyObject* self) { return *reinterpret_cast<Hasher*>(self); }
  const brwhash_algorithm* algorithm() const { return &algorithms[kind]; }
  brwhash_state state() { return {this + 1, algorithm()->max_state_size}; }
};

inline brwhash_status update_state(Kind kind, const brwhash_state& state, const Bytes& data) {
  return run(data.size(),
             [&] { return brwhash_update(&algorithms[kind], &state, data.data(), data.size()); });
}

// Holds a hasher's lock. No Python code may run meanwhile, since it could call the same hasher.
class Locked {
 public:
  explicit Locked(PyObject* self) : hasher_(Hasher::of(self)), state_(hasher_.state()) {
    if (PyThread_acquire_lock(hasher_.lock, NOWAIT_LOCK)) return;
    PyThreadState* const thread = PyEval_SaveThread();
    PyThread_acquire_lock(hasher_.lock, WAIT_LOCK);
    PyEval_RestoreThread(thread);
  }
  ~Locked() { PyThread_release_lock(hasher_.lock); }

  brwhash_status update(const Bytes& data) const {
    return update_state(hasher_.kind, state_, data);
  }
  brwhash_status next() const { return brwhash_next(hasher_.algorithm(), &state_); }

  void copy_to(void* bytes) const {
    std::memcpy(bytes, state_.bytes, brwhash_state_size(hasher_.algorithm(), &state_, 0));
  }

 private:
  Hasher& hasher_;
  const brwhash_state state_;
};

// Its state is not started.
inline PyObject* allocate_hasher(Kind kind) {
  Hasher* const self = PyObject_New(Hasher, Hasher::types[kind]);
  if (self == nullptr) return nullptr;
  self->kind = kind;
  self->lock = PyThread_allocate_lock();
  if (self->lock) return &self->base;
  free_object(&self->base);
  return PyErr_NoMemory();
}

inline void free_hasher(PyObject* self) {
  const brwhash_state state = Hasher::of(self).state();
  brwhash_wipe(state.bytes, brwhash_state_size(Hasher::of(self).algorithm(), &state, 0));
  PyThread_free_lock(Hasher::of(self).lock);
  free_object(self);
}

inline bool feed(PyObject* self, PyObject* object) {
  Bytes data;
  if (!data.take("data", object, kEncode)) return false;
  const brwhash_status status = Locked(self).update(data);
  return succeeded(status);
}

// `data` may be null.
inline PyObject* new_hasher(Kind kind, PyObject* key_object, PyObject* data) {
  KeyArgument key;
  if (!key.take(kind, key_object)) return nullptr;
  const Reference self{allocate_hasher(kind)};
  if (self.object == nullptr) return nullptr;
  const brwhash_state state = Hasher::of(self.object).state();
  const bool is_made = succeeded(brwhash_start(&algorithms[kind], &key.key, nullptr, &state)) &&
                       (data == nullptr || feed(self.object, data));
  return is_made ? Py_NewRef(self.object) : nullptr;
}

// Finishes a copy, so that the hasher can go on.
inline bool tag_so_far(PyObject* self, Tag& tag) {
  const size_t size = Hasher::of(self).state().capacity;
  const brwhash_state copy = {__builtin_alloca(size), size};
  Locked(self).copy_to(copy.bytes);
  return succeeded(brwhash_finish(Hasher::of(self).algorithm(), &copy, 0, tag.bytes));
}

namespace method {

inline PyObject* next(PyObject* self, PyObject*) {
  const brwhash_status status = Locked(self).next();
  return succeeded(status) ? Py_NewRef(Py_None) : nullptr;
}

inline PyObject* update(PyObject* self, PyObject* data) {
  return feed(self, data) ? Py_NewRef(Py_None) : nullptr;
}

inline PyObject* digest(PyObject* self, PyObject*) {
  Tag tag;
  return tag_so_far(self, tag) ? tag.to_bytes() : nullptr;
}

inline PyObject* hexdigest(PyObject* self, PyObject*) {
  const Reference tag{digest(self, nullptr)};
  const Reference hex{tag.object ? PyUnicode_InternFromString("hex") : nullptr};
  return hex.object ? PyObject_CallMethodObjArgs(tag.object, hex.object, nullptr) : nullptr;
}

inline PyObject* verify(PyObject* self, PyObject* given) {
  Tag tag;
  return tag_so_far(self, tag) ? tag.equals(given) : nullptr;
}

inline PyObject* copy(PyObject* self, PyObject*) {
  PyObject* const twin = allocate_hasher(Hasher::of(self).kind);
  if (twin) Locked(self).copy_to(Hasher::of(twin).state().bytes);
  return twin;
}

inline PyObject* name(PyObject* self, void*) {
  return PyUnicode_FromString(Hasher::of(self).kind == kMac ? "brwhash-mac" : "brwhash-mac-fields");
}

template <size_t kValue>
PyObject* constant(PyObject*, void*) {
  return PyLong_FromSize_t(kValue);
}

}  // namespace method

// A Hasher has all but the first.
inline PyMethodDef hasher_methods[] = {
    {"next", method::next, METH_NOARGS, "next($self, /)\n--\n\nEnds a field and starts another."},
    {"update", method::update, METH_O, "update($self, data, /)\n--\n\nTakes in more bytes."},
    {"digest", method::digest, METH_NOARGS,
     "digest($self, /)\n--\n\nReturns the tag of the message so far."},
    {"hexdigest", method::hexdigest, METH_NOARGS,
     "hexdigest($self, /)\n--\n\nReturns that tag in hex."},
    {"verify", method::verify, METH_O,
     "verify($self, tag, /)\n--\n\nTells in constant time whether that is the tag."},
    {"copy", method::copy, METH_NOARGS,
     "copy($self, /)\n--\n\nReturns a hasher that goes on from here by itself."},
    {},
};

inline PyGetSetDef hasher_attributes[] = {
    {"name", method::name, nullptr, nullptr, nullptr},
    {"digest_size", method::constant<kTagSize>, nullptr, nullptr, nullptr},
    {"block_size", method::constant<256>, nullptr, nullptr, nullptr},
    {},
};

inline PyObject* hasher_type(Kind kind) {
  PyType_Slot slots[] = {
      {Py_tp_dealloc, reinterpret_cast<void*>(free_hasher)},
      {Py_tp_methods, hasher_methods + (kind == kMac)},
      {Py_tp_getset, hasher_attributes},
      {Py_tp_doc, const_cast<char*>("Takes a message in pieces. See new and new_fields.")},
      {},
  };
  PyType_Spec spec = {kind == kMac ? "brwhash.Hasher" : "brwhash.FieldsHasher",
                      int(sizeof(Hasher) + algorithms[kind].max_state_size), 0,
                      Py_TPFLAGS_IMMUTABLETYPE | Py_TPFLAGS_DISALLOW_INSTANTIATION, slots};
  return PyType_FromSpec(&spec);
}
