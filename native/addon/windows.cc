// Finds Node-API in whichever program loaded the addon. An import library would name node.exe, and
// so shut out Electron, Bun, Deno and a renamed Node.
//
// A call to a dllimport function goes through the pointer __imp_NAME, so these are defined here.
// If the addon uses a function that is not listed, it fails to link.

#include <windows.h>

namespace {

bool all_found = true;

FARPROC find(const char* name) {
  FARPROC function = GetProcAddress(GetModuleHandleW(nullptr), name);
  // A program that embeds Node may have it as a library.
  const HMODULE library = GetModuleHandleW(L"libnode.dll");
  if (function == nullptr && library != nullptr) function = GetProcAddress(library, name);
  if (function == nullptr) all_found = false;
  return function;
}

}  // namespace

#define BRWHASH_IMPORT(name) FARPROC __imp_##name = find(#name)

extern "C" {

BRWHASH_IMPORT(napi_add_finalizer);
BRWHASH_IMPORT(napi_close_handle_scope);
BRWHASH_IMPORT(napi_create_array);
BRWHASH_IMPORT(napi_create_double);
BRWHASH_IMPORT(napi_create_error);
BRWHASH_IMPORT(napi_create_function);
BRWHASH_IMPORT(napi_create_object);
BRWHASH_IMPORT(napi_create_range_error);
BRWHASH_IMPORT(napi_create_reference);
BRWHASH_IMPORT(napi_create_string_latin1);
BRWHASH_IMPORT(napi_create_string_utf16);
BRWHASH_IMPORT(napi_create_string_utf8);
BRWHASH_IMPORT(napi_create_type_error);
BRWHASH_IMPORT(napi_create_uint32);
BRWHASH_IMPORT(napi_define_properties);
BRWHASH_IMPORT(napi_delete_reference);
BRWHASH_IMPORT(napi_fatal_error);
BRWHASH_IMPORT(napi_get_and_clear_last_exception);
BRWHASH_IMPORT(napi_get_arraybuffer_info);
BRWHASH_IMPORT(napi_get_cb_info);
BRWHASH_IMPORT(napi_get_global);
BRWHASH_IMPORT(napi_get_last_error_info);
BRWHASH_IMPORT(napi_get_property);
BRWHASH_IMPORT(napi_get_reference_value);
BRWHASH_IMPORT(napi_get_typedarray_info);
BRWHASH_IMPORT(napi_get_undefined);
BRWHASH_IMPORT(napi_get_value_bigint_uint64);
BRWHASH_IMPORT(napi_get_value_int64);
BRWHASH_IMPORT(napi_get_value_string_utf8);
BRWHASH_IMPORT(napi_has_named_property);
BRWHASH_IMPORT(napi_has_property);
BRWHASH_IMPORT(napi_is_arraybuffer);
BRWHASH_IMPORT(napi_is_exception_pending);
BRWHASH_IMPORT(napi_is_typedarray);
BRWHASH_IMPORT(napi_open_handle_scope);
BRWHASH_IMPORT(napi_set_element);
BRWHASH_IMPORT(napi_set_named_property);
BRWHASH_IMPORT(napi_throw);
BRWHASH_IMPORT(napi_typeof);

// Runs after the initializers above. A refusal makes the package fall back to Wasm.
BOOL WINAPI DllMain(HINSTANCE, DWORD, LPVOID) { return all_found; }
}
