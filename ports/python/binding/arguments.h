// Python's objects as the library takes them. A function that gives false or null has raised.
#pragma once

#define PY_SSIZE_T_CLEAN
#include <Python.h>
#include <brwhash.h>

#include <cstring>

constexpr size_t kKeySize = 32, kTagSize = 16;

// Releasing the GIL can cost the caller a wait of milliseconds, so short input keeps it.
constexpr size_t kLongInput = 64 << 10;

enum Kind { kMac, kFields };
inline brwhash_algorithm algorithms[2];  // By kind.

// Owns one reference.
struct Reference {
  PyObject* const object;
  ~Reference() { Py_XDECREF(object); }
};

inline bool refuse_type(const char* argument, const char* expected, PyObject* given,
                        const char* hint = "") {
  const Reference name{PyType_GetName(Py_TYPE(given))};
  if (name.object) {
    PyErr_Format(PyExc_TypeError, "%s must be %s, not %U%s", argument, expected, name.object, hint);
  }
  return false;
}

inline bool succeeded(brwhash_status status) {
  if (status != BRWHASH_OK) PyErr_SetString(PyExc_ValueError, brwhash_explain(status));
  return status == BRWHASH_OK;
}

// Runs a call of the library on so many bytes, and lets other threads run if that is long.
template <class Call>
brwhash_status run(size_t length, Call call) {
  if (length < kLongInput) return call();
  PyThreadState* const thread = PyEval_SaveThread();
  const brwhash_status status = call();
  PyEval_RestoreThread(thread);
  return status;
}

constexpr char kEncode[] = " (encode it first)";
constexpr char kDecode[] = " (decode hex text with bytes.fromhex)";

// NumPy has a str that is also a buffer, of UTF-32.
inline bool is_buffer(PyObject* object) {
  return PyObject_CheckBuffer(object) && !PyUnicode_Check(object);
}

// In the format of a buffer's items, a field's name stands between colons.
inline bool holds_objects(const char* format) {
  for (bool is_name = false; format && *format; format++) {
    if (*format == ':') is_name = !is_name;
    if (*format == 'O' && !is_name) return true;
  }
  return false;
}

// The hint is for one who gives a str.
inline bool refuse_buffer(const char* argument, PyObject* given, const char* hint) {
  return refuse_type(argument, "a bytes-like object", given, PyUnicode_Check(given) ? hint : "");
}

// The bytes of any buffer, as bytes() would give them. Its owner cannot resize it meanwhile.
class Bytes {
 public:
  Bytes() = default;
  Bytes(const Bytes&) = delete;
  ~Bytes() {
    if (copy_) brwhash_wipe(copy_, size());
    PyMem_Free(copy_);
    PyBuffer_Release(&view_);
  }

  bool take(const char* argument, PyObject* object, const char* hint) {
    if (!is_buffer(object)) return refuse_buffer(argument, object, hint);
    if (PyObject_GetBuffer(object, &view_, PyBUF_FULL_RO) < 0) return false;
    if (holds_objects(view_.format)) {
      PyErr_Format(PyExc_TypeError, "%s must hold data, not references to objects", argument);
      return false;
    }
    if (PyBuffer_IsContiguous(&view_, 'C')) return true;
    copy_ = PyMem_Malloc(size());
    if (copy_ == nullptr) return PyErr_NoMemory();
    return PyBuffer_ToContiguous(copy_, &view_, view_.len, 'C') == 0;
  }

  const uint8_t* data() const { return static_cast<const uint8_t*>(copy_ ? copy_ : view_.buf); }
  size_t size() const { return size_t(view_.len); }

 private:
  Py_buffer view_ = {};
  void* copy_ = nullptr;
};

// A tag on its way to the caller, or to a comparison. That of a forged message is a secret.
struct Tag {
  uint8_t bytes[kTagSize];
  ~Tag() { brwhash_wipe(bytes, sizeof bytes); }

  PyObject* to_bytes() const {
    return PyBytes_FromStringAndSize(reinterpret_cast<const char*>(bytes), kTagSize);
  }

  PyObject* equals(PyObject* object) const {
    Bytes given;
    if (!given.take("tag", object, kDecode)) return nullptr;
    return PyBool_FromLong(given.size() == kTagSize &&
                           brwhash_equal(bytes, given.data(), kTagSize));
  }
};

// Reads arguments by position or by name. Before 3.13, Python's header has the names as char*.
template <size_t kCount, class... Objects>
bool parse(PyObject* args, PyObject* named, const char* format, const char* const (&names)[kCount],
           Objects*... objects) {
  return PyArg_ParseTupleAndKeywords(args, named, format, const_cast<char**>(names), objects...);
}

// Frees an object of one of the module's types, which holds a reference to that.
inline void free_object(PyObject* object) {
  PyTypeObject* const type = Py_TYPE(object);
  PyObject_Free(object);
  Py_DECREF(type);
}
