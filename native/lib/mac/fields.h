// macFields: `mac` under another label, of F1 ‖ u64(|F1|) ‖ … ‖ Fk ‖ u64(|Fk|).
//
// A whole message arrives already in that form, so only incremental hashing has to add the lengths.
#pragma once

#include "lib/mac/mac.h"

namespace brwhash::BRWHASH_ISA {

inline constexpr char kFieldsLabel[] = "\0\0\0\0brwhash-vec1";

class MacFields : public LabelledMac<kFieldsLabel> {
  using Whole = LabelledMac<kFieldsLabel>;

 public:
  struct State {
    u64 field_start;  // An offset in the message, which includes the earlier fields' lengths.
    Whole::State whole;
  };
  static constexpr size_t kMinStateSize = offsetof(State, whole) + Whole::kMinStateSize;
  static constexpr size_t kAbsorberOffset = offsetof(State, whole) + Whole::kAbsorberOffset;

  static void start(State& state, const u8* key) {
    state.field_start = 0;
    Whole::start(state.whole, key);
  }

  static void start_prepared(State& state, const Prepared& prepared) {
    state.field_start = 0;
    Whole::start_prepared(state.whole, prepared);
  }

  // `update` and `next` both reserve space for the length that ends the last field.
  static bool update(State& state, const u8* data, size_t size) {
    return size <= remaining(state) && Whole::update(state.whole, data, size);
  }

  static bool next(State& state) {
    if (remaining(state) < kFrameEnd) return false;
    end_field(state);
    return true;
  }

  static void finish(State& state, u8* tag) {
    end_field(state);
    Whole::finish(state.whole, tag);
    wipe(&state.field_start, sizeof state.field_start);
  }

  // Includes space for two lengths: one written by `next`, and one by the `finish` after it.
  static size_t state_size(const State& state, size_t more) {
    const size_t taken = more <= remaining(state) ? more : 0;
    return offsetof(State, whole) + Whole::state_size(state.whole, taken + 2 * kFrameEnd);
  }

 private:
  static u64 length(const State& state) { return state.whole.hash.length & kMaxLength; }
  static u64 remaining(const State& state) {
    return kMaxLength - smaller(length(state) + kFrameEnd, kMaxLength);
  }

  static void end_field(State& state) {
    u8 end[kFrameEnd];
    store(end, length(state) - state.field_start);
    Whole::update(state.whole, end, kFrameEnd);
    state.field_start = length(state);
  }
};

}  // namespace brwhash::BRWHASH_ISA
