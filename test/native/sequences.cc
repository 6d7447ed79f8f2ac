// sequences SEED RUNS [SECONDS]
//
// Gives the same random sequence of updates, clones and digests to every implementation of an
// algorithm. Each digest must be what the portable implementation makes of those bytes in one call.
// It goes on until it has both made the runs and used the seconds.

#include <ctime>
#include <random>

#include "compare.h"
#include "subjects.h"

namespace {

std::mt19937_64 generator;

size_t below(size_t limit) { return size_t(generator() % limit); }

// Near a multiple of some kernel's unit, or anywhere on a logarithmic scale.
size_t any_length() {
  constexpr size_t kUnits[] = {15, 16, 32, 60, 64, 128, 240, 256, 496, 992, 3840, 4096};
  if (below(2) == 0) return below(size_t{2} << below(below(20) == 0 ? 19 : 12));
  return kUnits[below(std::size(kUnits))] * (1 + below(size_t{1} << below(6))) + below(3) - 1;
}

// Runs of set and of clear bits make the longest carries.
Bytes any_bytes(size_t size) {
  Bytes bytes(size);
  const size_t style = below(5);
  uint64_t word = 0;
  for (size_t i = 0; i < size; i++, word >>= 8) {
    if (i % 8 == 0) word = generator();
    const uint8_t byte = uint8_t(word);
    bytes[i] = style == 0 ? 0xff : style == 1 ? 0 : style > 2 ? byte : byte < 24 ? 0 : 0xff;
  }
  return bytes;
}

enum Action { kUpdate, kPieces, kNext, kClone, kDigest };

struct Step {
  Action action;
  size_t hasher;
  Bytes bytes;  // The data, or the digest to expect.
};

struct Sequence {
  Bytes key;
  bool prepared;
  std::vector<Step> steps;
};

Bytes expected(const Implementation& model, const Bytes& key, const std::vector<Bytes>& parts) {
  Bytes message, digest(model.output_length);
  for (const Bytes& part : parts) {
    message.insert(message.end(), part.begin(), part.end());
    const uint64_t size = part.size();
    for (size_t i = 0; model.next && i < 8; i++) message.push_back(uint8_t(size >> 8 * i));
  }
  model.hash(key.data(), message.data(), message.size(), digest.data());
  return digest;
}

Sequence any_sequence(const Implementation& model) {
  Sequence sequence = {any_bytes(model.key_length), model.prepare && below(2) == 0, {}};
  std::vector<std::vector<Bytes>> hashers = {{Bytes()}};
  for (size_t left = below(24); !hashers.empty(); left -= left > 0) {
    const size_t i = below(hashers.size()), choice = left == 0 ? 0 : below(100);
    Step step = {kUpdate, i, {}};
    if (left == 0 || (choice < 8 && hashers.size() > 1)) {
      step = {kDigest, i, expected(model, sequence.key, hashers[i])};
      hashers.erase(hashers.begin() + long(i));
    } else if (choice < 20) {
      step.action = kClone;
      hashers.push_back(hashers[i]);
    } else if (choice < 35 && model.next) {
      step.action = kNext;
      hashers[i].emplace_back();
    } else {
      if (choice == 99 && model.summarize) step.action = kPieces;
      step.bytes = any_bytes(step.action == kPieces ? below(4 * model.piece_size) : any_length());
      hashers[i].back().insert(hashers[i].back().end(), step.bytes.begin(), step.bytes.end());
    }
    sequence.steps.push_back(std::move(step));
  }
  return sequence;
}

// Returns the count of bytes that it took.
size_t take_pieces(const Implementation& algorithm, void* state, const Bytes& data) {
  size_t at = algorithm.expect_pieces(state, data.size());
  if (at > data.size()) return 0;
  algorithm.update(state, data.data(), at);
  Words summary(algorithm.summary_size / 8 + 1);
  for (; data.size() - at >= algorithm.piece_size; at += algorithm.piece_size) {
    algorithm.summarize(state, data.data() + at, summary.data());
    algorithm.take_piece(state, summary.data());
  }
  return at;
}

bool agrees(const Implementation& algorithm, const Sequence& sequence) {
  // No kernel may count on zeros in memory that it has not written.
  constexpr uint64_t kStale = 0xa5a5a5a5a5a5a5a5;
  std::vector<Words> states = {Words(algorithm.min_state_size / 8, kStale)};
  if (sequence.prepared) {
    Words prepared(algorithm.prepared_size / 8 + 1, kStale);
    algorithm.prepare(prepared.data(), sequence.key.data());
    algorithm.start_prepared(states[0].data(), prepared.data());
  } else {
    algorithm.start(states[0].data(), sequence.key.data());
  }

  for (const auto& [action, hasher, bytes] : sequence.steps) {
    Words& state = states[hasher];
    if (action == kDigest) {
      Bytes digest(algorithm.output_length);
      algorithm.finish(state.data(), digest.data());
      if (digest != bytes) return false;
      states.erase(states.begin() + long(hasher));
    } else if (action == kClone) {
      states.push_back(Words(state));
    } else if (action == kNext) {
      state.resize(algorithm.state_size(state.data(), 0) / 8, kStale);
      algorithm.next(state.data());
    } else {
      state.resize(algorithm.state_size(state.data(), bytes.size()) / 8, kStale);
      const size_t taken = action == kPieces ? take_pieces(algorithm, state.data(), bytes) : 0;
      algorithm.update(state.data(), bytes.data() + taken, bytes.size() - taken);
    }
  }
  return true;
}

}  // namespace

int main(int count, char** arguments) {
  const auto number = [&](int i, unsigned long otherwise) {
    return count > i ? std::strtoul(arguments[i], nullptr, 10) : otherwise;
  };
  const unsigned long first = number(1, 1), runs = number(2, 1000);
  const std::time_t end = std::time(nullptr) + std::time_t(number(3, 0));
  const std::vector<Subject> subjects = all_subjects();

  unsigned long seed = first;
  for (; seed - first < runs || std::time(nullptr) < end; seed++) {
    generator.seed(seed);
    const Implementation& model =
        brwhash::kPortableTable.hashes.first[seed % brwhash::kPortableTable.hashes.count];
    const Sequence sequence = any_sequence(model);
    for (const Subject& subject : subjects) {
      if (std::strcmp(subject.algorithm.name, model.name) != 0) continue;
      if (agrees(subject.select(), sequence)) continue;
      std::printf("%s differs with the seed %lu\n", subject.title().c_str(), seed);
      return 1;
    }
  }
  std::printf("%lu sequences agree on %zu implementations\n", seed - first, subjects.size());
}
