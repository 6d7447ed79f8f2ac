// Memcheck's requests as a Node addon, for a Node that runs under Valgrind.
//
//   hide(array)       marks its bytes as undefined
//   reveal(array)     marks them as defined, and returns whether any was not
//   reports()         the count of branches and addresses that have depended on undefined bytes

#include <node_api.h>
#include <valgrind/memcheck.h>

#include <utility>
#include <vector>

namespace {

std::pair<void*, size_t> array_of(napi_env env, napi_callback_info info) {
  napi_value argument;
  size_t count = 1, size = 0;
  void* data = nullptr;
  napi_get_cb_info(env, info, &count, &argument, nullptr, nullptr);
  napi_get_typedarray_info(env, argument, nullptr, &size, &data, nullptr, nullptr);
  return {data, size};
}

napi_value hide(napi_env env, napi_callback_info info) {
  const auto [data, size] = array_of(env, info);
  VALGRIND_MAKE_MEM_UNDEFINED(data, size);
  return nullptr;
}

napi_value reveal(napi_env env, napi_callback_info info) {
  const auto [data, size] = array_of(env, info);
  std::vector<unsigned char> undefined(size);
  const bool known = VALGRIND_GET_VBITS(data, undefined.data(), size) == 1;
  VALGRIND_MAKE_MEM_DEFINED(data, size);
  napi_value result;
  napi_get_boolean(env, known && undefined != std::vector<unsigned char>(size), &result);
  return result;
}

napi_value reports(napi_env env, napi_callback_info) {
  napi_value result;
  napi_create_uint32(env, VALGRIND_COUNT_ERRORS, &result);
  return result;
}

}  // namespace

NAPI_MODULE_INIT() {
  using Export = std::pair<const char*, napi_callback>;
  for (const auto& [name, call] :
       {Export{"hide", hide}, {"reveal", reveal}, {"reports", reports}}) {
    napi_value function;
    napi_create_function(env, name, NAPI_AUTO_LENGTH, call, nullptr, &function);
    napi_set_named_property(env, exports, name, function);
  }
  return exports;
}
