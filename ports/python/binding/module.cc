// brwhash._native: the functions. It keeps to Python's stable ABI, where the interpreter has one.
#include "hasher.h"

namespace {

bool tag_of_data(PyObject* key_object, PyObject* object, Tag& tag) {
  KeyArgument key;
  Bytes data;
  return key.take(kMac, key_object) && data.take("data", object, kEncode) &&
         succeeded(run(data.size(), [&] {
           return brwhash_hash(&algorithms[kMac], &key.key, nullptr, data.data(), data.size(),
                               tag.bytes);
         }));
}

// Takes the fields one at a time, so that it holds one buffer however many there are.
bool finish_fields(const brwhash_state& state, PyObject* fields, Py_ssize_t count, Tag& tag) {
  const brwhash_algorithm* const algorithm = &algorithms[kFields];
  for (Py_ssize_t i = 0; i < count; i++) {
    PyObject* const item = PyTuple_GetItem(fields, i);
    if (!is_buffer(item)) {
      char argument[32];
      PyOS_snprintf(argument, sizeof argument, "fields[%zd]", i);
      return refuse_buffer(argument, item, kEncode);
    }
    Bytes field;
    const bool is_taken = field.take("each of fields", item, kEncode) &&
                          (i == 0 || succeeded(brwhash_next(algorithm, &state))) &&
                          succeeded(update_state(kFields, state, field));
    if (!is_taken) return false;
  }
  return succeeded(brwhash_finish(algorithm, &state, 0, tag.bytes));
}

bool tag_of_fields(PyObject* key_object, PyObject* object, Tag& tag) {
  KeyArgument key;
  if (!key.take(kFields, key_object)) return false;
  // A set has no order, a dict would give only its keys, and an iterator may be used up.
  if (!PySequence_Check(object) || PyObject_CheckBuffer(object) || PyUnicode_Check(object)) {
    return refuse_type("fields", "a sequence of bytes-like objects", object);
  }
  // Another thread could change a list.
  const Reference fields{PySequence_Tuple(object)};
  if (fields.object == nullptr) return false;
  const Py_ssize_t count = PyTuple_Size(fields.object);
  const brwhash_algorithm* const algorithm = &algorithms[kFields];
  if (count == 0)
    return succeeded(brwhash_hash_parts(algorithm, &key.key, nullptr, nullptr, 0, tag.bytes));

  const brwhash_state state = {__builtin_alloca(algorithm->max_state_size),
                               algorithm->max_state_size};
  const bool is_done = succeeded(brwhash_start(algorithm, &key.key, nullptr, &state)) &&
                       finish_fields(state, fields.object, count, tag);
  if (!is_done) brwhash_wipe(state.bytes, state.capacity);
  return is_done;
}

PyObject* mac(PyObject*, PyObject* args, PyObject* named) {
  PyObject *key, *data;
  Tag tag;
  if (!parse(args, named, "OO:mac", {"key", "data", nullptr}, &key, &data)) return nullptr;
  return tag_of_data(key, data, tag) ? tag.to_bytes() : nullptr;
}

PyObject* verify(PyObject*, PyObject* args, PyObject* named) {
  PyObject *key, *data, *given;
  Tag tag;
  if (!parse(args, named, "OOO:verify", {"key", "data", "tag", nullptr}, &key, &data, &given)) {
    return nullptr;
  }
  return tag_of_data(key, data, tag) ? tag.equals(given) : nullptr;
}

PyObject* mac_fields(PyObject*, PyObject* args, PyObject* named) {
  PyObject *key, *fields;
  Tag tag;
  if (!parse(args, named, "OO:mac_fields", {"key", "fields", nullptr}, &key, &fields)) {
    return nullptr;
  }
  return tag_of_fields(key, fields, tag) ? tag.to_bytes() : nullptr;
}

PyObject* verify_fields(PyObject*, PyObject* args, PyObject* named) {
  PyObject *key, *fields, *given;
  Tag tag;
  if (!parse(args, named, "OOO:verify_fields", {"key", "fields", "tag", nullptr}, &key, &fields,
             &given)) {
    return nullptr;
  }
  return tag_of_fields(key, fields, tag) ? tag.equals(given) : nullptr;
}

template <Kind kKind>
PyObject* start(PyObject*, PyObject* args, PyObject* named) {
  PyObject *key, *data = nullptr;
  const char* const format = kKind == kMac ? "O|O:new" : "O|O:new_fields";
  if (!parse(args, named, format, {"key", "data", nullptr}, &key, &data)) return nullptr;
  return new_hasher(kKind, key, data);
}

PyMethodDef function(const char* name, PyCFunctionWithKeywords call, const char* doc) {
  // Python casts it back. The step between tells the compiler that this is meant.
  const auto cast = reinterpret_cast<PyCFunction>(reinterpret_cast<void (*)()>(call));
  return {name, cast, METH_VARARGS | METH_KEYWORDS, doc};
}

PyMethodDef functions[] = {
    function("mac", mac,
             "mac(key, data)\n--\n\nReturns the 16-byte tag of data under a 32-byte key."),
    function("verify", verify,
             "verify(key, data, tag)\n--\n\nTells in constant time whether tag is mac(key, data)."),
    function("new", start<kMac>,
             "new(key, data=b'')\n--\n\nReturns a Hasher, which computes mac of data in pieces."),
    function("mac_fields", mac_fields,
             "mac_fields(key, fields)\n--\n\nReturns the tag of a sequence of fields, whose "
             "boundaries count."),
    function("verify_fields", verify_fields,
             "verify_fields(key, fields, tag)\n--\n\nTells in constant time whether tag is "
             "mac_fields(key, fields)."),
    function("new_fields", start<kFields>,
             "new_fields(key, data=b'')\n--\n\nReturns a FieldsHasher, which stands inside its "
             "first field."),
    {},
};

PyModuleDef definition = {PyModuleDef_HEAD_INIT,
                          "brwhash._native",
                          nullptr,
                          -1,
                          functions,
                          nullptr,
                          nullptr,
                          nullptr,
                          nullptr};

// `kept` holds its reference for good.
bool add_type(PyObject* module, PyTypeObject*& kept, PyObject* type) {
  kept = reinterpret_cast<PyTypeObject*>(type);
  return type && PyModule_AddType(module, kept) == 0;
}

}  // namespace

PyMODINIT_FUNC PyInit__native() {
  const Reference module{PyModule_Create(&definition)};
  const bool is_made =
      module.object && succeeded(brwhash_find(&algorithms[kMac], "mac")) &&
      succeeded(brwhash_find(&algorithms[kFields], "macFields")) &&
      add_type(module.object, Key::type, PyType_FromSpec(&key_spec)) &&
      add_type(module.object, Hasher::types[kMac], hasher_type(kMac)) &&
      add_type(module.object, Hasher::types[kFields], hasher_type(kFields)) &&
      PyModule_AddIntConstant(module.object, "KEY_SIZE", kKeySize) == 0 &&
      PyModule_AddIntConstant(module.object, "TAG_SIZE", kTagSize) == 0 &&
      PyModule_AddStringConstant(module.object, "backend", brwhash_backend_name(~0u, 0)) == 0;
  if (!is_made) return nullptr;
#ifdef Py_GIL_DISABLED
  // The globals are written only above, a Key never changes, and each hasher has its own lock.
  if (PyUnstable_Module_SetGIL(module.object, Py_MOD_GIL_NOT_USED) < 0) return nullptr;
#endif
  return Py_NewRef(module.object);
}
