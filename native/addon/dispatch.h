// Finds an algorithm's kernel from the names that JavaScript gives.
#pragma once

#include <napi.h>

#include <algorithm>
#include <iterator>
#include <string>

#include "lib/cpu.h"

namespace brwhash {

// Empty for anything but a string.
inline std::string text_of(Napi::Value value) {
  return value.IsString() ? value.As<Napi::String>().Utf8Value() : "";
}

// The CPU's features, less those that an argument lists between commas or spaces. Throws and
// returns false if it lists anything else.
inline bool read_features(const Napi::CallbackInfo& info, size_t index, Features& features) {
  features = cpu_features();
  const std::string list = text_of(info[index]) + ",";
  for (size_t start = 0, end; start < list.size(); start = end + 1) {
    end = list.find_first_of(", ", start);
    if (end == start) continue;
    const std::string name = list.substr(start, end - start);
    const auto found = std::find(std::begin(kFeatureNames), std::end(kFeatureNames), name);
    if (found == std::end(kFeatureNames)) {
      std::string message = "brwhash: BRWHASH_DISABLE lists " + name + ", which is none of:";
      for (const char* known : kFeatureNames) (message += " ") += known;
      Napi::Error::New(info.Env(), message).ThrowAsJavaScriptException();
      return false;
    }
    features &= ~(Features{1} << (found - kFeatureNames));
  }
  return true;
}

struct Kernel {
  const Table* table;
  const Algorithm* algorithm;
};

// Null if there is no such back end or algorithm.
inline Kernel find(Features features, const std::string& backend_name, const std::string& name) {
  for (const Backend& backend : backends_for(features)) {
    if (backend_name != backend.name) continue;
    for (const Table* table : backend.tables) {
      for (size_t i = 0; i < table->count; i++) {
        if (name == table->algorithms[i].name) return {table, &table->algorithms[i]};
      }
    }
  }
  return {};
}

}  // namespace brwhash
