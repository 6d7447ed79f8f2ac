// Finds a table's row by its name. It needs no C library, since the Wasm modules have none.
#pragma once

#include "lib/implementation.h"

namespace brwhash {

// What follows the prefix in the text, or null if the text does not start with it.
inline const char* after(const char* prefix, const char* text) {
  while (*prefix != '\0') {
    if (*prefix++ != *text++) return nullptr;
  }
  return text;
}

// The row for which `name` is the row's name and then `suffix`, or null.
template <class Row>
const Row* find_row(const Rows<Row>& rows, const char* name, const char* suffix = "") {
  for (const Row& row : rows) {
    const char* rest = after(row.name, name);
    if (rest != nullptr && (rest = after(suffix, rest)) != nullptr && *rest == '\0') return &row;
  }
  return nullptr;
}

}  // namespace brwhash
