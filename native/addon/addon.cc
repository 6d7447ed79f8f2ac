// The addon's exports: the C API as JavaScript functions. It keeps no state and no
// buffers, for JavaScript owns all memory that outlasts a call. src/backends/native/addon.ts has
// their types.
#include <napi.h>

#include <string>

#include "addon/cipher.h"
#include "addon/files.h"
#include "addon/hash.h"
#include "addon/state.h"
#include "addon/utf8.h"

namespace brwhash {
namespace {

// Equals ABI_VERSION in src/backends/native/addon.ts. Raise both when these exports change.
constexpr int kAbiVersion = 12;

// Empty for anything but a string.
std::string text_of(Napi::Value value) {
  return value.IsString() ? value.As<Napi::String>().Utf8Value() : "";
}

// The CPU's features, less those that the argument lists between commas or spaces. Throws and
// returns false if it lists anything else.
bool read_features(Napi::Value disabled, brwhash_features& features) {
  features = brwhash_cpu_features();
  const std::string list = text_of(disabled) + ",";
  for (size_t start = 0, end; start < list.size(); start = end + 1) {
    end = list.find_first_of(", ", start);
    if (end == start) continue;
    const std::string name = list.substr(start, end - start);
    std::string known;
    unsigned bit = 0;
    for (; brwhash_feature_name(bit) && name != brwhash_feature_name(bit); bit++) {
      known.append(" ").append(brwhash_feature_name(bit));
    }
    if (!brwhash_feature_name(bit)) {
      const std::string message = "brwhash: BRWHASH_DISABLE lists " + name + ", which is none of:";
      throw_error<Napi::Error>(disabled.Env(), "ERR_BRWHASH_NO_BACKEND", known.insert(0, message));
      return false;
    }
    features &= ~(brwhash_features{1} << bit);
  }
  return true;
}

// backends(disabled?): the names of those that can run without the listed CPU features, best first.
Napi::Value backends(const Napi::CallbackInfo& info) {
  brwhash_features features;
  if (!read_features(info[0], features)) return {};
  Napi::Array names = Napi::Array::New(info.Env());
  for (unsigned rank = 0; const char* name = brwhash_backend_name(features, rank); rank++) {
    names.Set(rank, name);
  }
  return names;
}

// features(disabled?): the CPU features that the library may use.
Napi::Value feature_names(const Napi::CallbackInfo& info) {
  brwhash_features features;
  if (!read_features(info[0], features)) return {};
  Napi::Array names = Napi::Array::New(info.Env());
  for (unsigned bit = 0, count = 0; const char *name = brwhash_feature_name(bit); bit++) {
    if (features >> bit & 1) names.Set(count++, name);
  }
  return names;
}

// A function of `kCount` arguments, with its own copy of the binding.
template <Napi::Value (*kRun)(Call&), size_t kCount>
Napi::Value bound(Napi::Env env, const Binding& binding) {
  static_assert(kCount <= Call::kMostArguments);
  const napi_callback run = [](napi_env caller, napi_callback_info info) -> napi_value {
    Call call(caller, info, kCount);
    return kRun(call);
  };
  const auto release = [](auto, void* data, void*) { delete static_cast<Binding*>(data); };
  Binding* own = new Binding(binding);
  napi_value function = nullptr;
  if (napi_create_function(env, nullptr, 0, run, own, &function) != napi_ok ||
      napi_add_finalizer(env, function, own, release, nullptr, nullptr) != napi_ok) {
    delete own;
    return env.Undefined();
  }
  return {env, function};
}

Napi::Value refuse_unknown(Napi::Env env) {
  throw_error<Napi::TypeError>(env, "ERR_BRWHASH_NO_BACKEND",
                               "brwhash: no such back end and algorithm");
  return {};
}

void define(Napi::Object members, const char* name, Napi::Value value) {
  members.DefineProperty(Napi::PropertyDescriptor::Value(name, value, napi_enumerable));
}

// bind(backend, algorithm, disabled?): that algorithm's functions and sizes.
Napi::Value bind(const Napi::CallbackInfo& info) {
  const Napi::Env env = info.Env();
  brwhash_features features;
  if (!read_features(info[2], features)) return {};
  Binding binding = {text_of(info[1])};
  const brwhash_algorithm& algorithm = binding.algorithm;
  if (brwhash_find_on(&binding.algorithm, binding.name.c_str(), text_of(info[0]).c_str(),
                      features)) {
    return refuse_unknown(env);
  }

  Napi::Object members = Napi::Object::New(env);
  const auto add = [&](const char* name, Napi::Value value) { define(members, name, value); };
  add("table", Napi::String::New(env, algorithm.table));
  add("preparedSize", Napi::Number::New(env, double(algorithm.prepared_size)));
  add("minStateSize", Napi::Number::New(env, double(algorithm.min_state_size)));
  add("maxStateSize", Napi::Number::New(env, double(algorithm.max_state_size)));
  add("hashArray", bound<hash<InArray>, 3>(env, binding));
  add("hashBuffer", bound<hash<InBuffer>, 5>(env, binding));
  add("hashWindow", bound<hash<InWindow>, 2>(env, binding));
  add("holdsReplacement", bound<holds_replacement, 3>(env, binding));
  add("batch", bound<batch, 3>(env, binding));
  add("prepare", bound<prepare, 3>(env, binding));
  add("start", bound<start, 3>(env, binding));
  add("updateArray", bound<update<InArray>, 3>(env, binding));
  add("updateWindow", bound<update<InWindow>, 2>(env, binding));
  add("next", bound<next, 1>(env, binding));
  add("finish", bound<finish, 3>(env, binding));
#if defined(__linux__)
  add("hashFiles", bound<hash_files, 6>(env, binding));
#endif
  if (algorithm.takes_threads) {
    add("share", bound<share, 4>(env, binding));
    add("shareFile", bound<share_file, 7>(env, binding));
  }
  return members;
}

// bindCipher(backend, cipher, disabled?): that cipher's functions and sizes.
Napi::Value bind_cipher(const Napi::CallbackInfo& info) {
  const Napi::Env env = info.Env();
  brwhash_features features;
  if (!read_features(info[2], features)) return {};
  Binding binding = {text_of(info[1])};
  if (brwhash_find_cipher_on(&binding.cipher, binding.name.c_str(), text_of(info[0]).c_str(),
                             features)) {
    return refuse_unknown(env);
  }
  Napi::Object members = Napi::Object::New(env);
  define(members, "table", Napi::String::New(env, binding.cipher.table));
  define(members, "keyLength", Napi::Number::New(env, double(binding.cipher.key_length)));
  define(members, "nonceLength", Napi::Number::New(env, double(binding.cipher.nonce_length)));
  define(members, "tagLength", Napi::Number::New(env, double(binding.cipher.tag_length)));
  define(members, "drawNonce", bound<draw_nonce, 1>(env, binding));
  define(members, "cryptWindow", bound<crypt_window, 1>(env, binding));
  define(members, "cryptArrays", bound<crypt_arrays, 4>(env, binding));
  return members;
}

}  // namespace

Napi::Object initialize(Napi::Env env, Napi::Object exports) {
  if (env.Global().Has("Bun")) is_bun = true;
  exports.Set("abiVersion", kAbiVersion);
  exports.Set("backends", Napi::Function::New<backends>(env));
  exports.Set("features", Napi::Function::New<feature_names>(env));
  exports.Set("bind", Napi::Function::New<bind>(env));
  exports.Set("bindCipher", Napi::Function::New<bind_cipher>(env));
  exports.Set("decodeWindow", bound<decode_window, 1>(env, {"brwhash"}));
  return exports;
}

}  // namespace brwhash

using brwhash::initialize;
NODE_API_MODULE(brwhash, initialize)
