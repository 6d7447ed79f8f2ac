// What is known of an integer that depends on the key and the message: its least and its greatest
// value, and the polynomial that it equals.
//
// Intervals alone cannot see that the negative terms of Karatsuba's rule cancel, or that two words
// are the halves of one product. The polynomial can. Its unknowns are numbers that came from
// memory, a mask or a shift, each with an interval of its own.
//
// Nothing here wraps. Machine arithmetic gives the same bits wherever the true value fits, so that
// is demanded of a value whenever its bits are looked at.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <utility>
#include <vector>

namespace limbs {

__extension__ typedef _BitInt(384) Big;

// A place in `ranges`.
using Id = uint32_t;
constexpr Id kOne = 0;

// times·x·y
struct Monomial {
  std::pair<Id, Id> unknowns;
  Big times;
};

struct Range {
  Big least, most;
  std::vector<Monomial> terms;  // In the order of their unknowns, which are never negative.
  Id quotient = kOne;           // By 2^64, once `split` has made it.
};

inline std::vector<Range> ranges;

// Names the run in a failure.
inline char scenario[200];

// The largest value that a carry of 26-bit limbs has been taken from.
inline Big fullest;

inline Big power_of_two(unsigned bits) { return Big(1) << bits; }

inline double log2_of(Big x) {
  unsigned dropped = 0;
  for (x = x < 0 ? -x : x; x >> 63 != 0; x >>= 1) dropped++;
  return dropped + std::log2(double(uint64_t(x)));
}

[[noreturn]] inline void fail(const char* problem, Big value) {
  std::printf("%s: %s, at %s2^%.4f\n", scenario, problem, value < 0 ? "-" : "", log2_of(value));
  std::exit(1);
}

inline Id remember(Range range) {
  ranges.push_back(std::move(range));
  return Id(ranges.size() - 1);
}

inline Id constant(Big value) { return remember({value, value, {{{kOne, kOne}, value}}}); }

// Makes every Id invalid.
inline void forget_all() {
  ranges.clear();
  constant(1);
}

inline Id unknown(Big least, Big most) {
  return remember({least, most, {{{kOne, Id(ranges.size())}, 1}}});
}

inline Big most(Id x) { return ranges[x].most; }

// Narrows the interval to what the polynomial allows.
inline void tighten(Range& range) {
  Big low = 0, high = 0;
  for (const auto& [unknowns, times] : range.terms) {
    const Range &x = ranges[unknowns.first], &y = ranges[unknowns.second];
    (times > 0 ? low : high) += times * x.least * y.least;
    (times > 0 ? high : low) += times * x.most * y.most;
  }
  range.least = std::max(range.least, low);
  range.most = std::min(range.most, high);
}

inline Id collected(Range range) {
  std::vector<Monomial> all = std::exchange(range.terms, {});
  std::sort(all.begin(), all.end(), [](auto& a, auto& b) { return a.unknowns < b.unknowns; });
  range.terms.reserve(all.size());
  for (const Monomial& term : all) {
    if (range.terms.empty() || range.terms.back().unknowns != term.unknowns)
      range.terms.push_back(term);
    else
      range.terms.back().times += term.times;
    if (range.terms.back().times == 0) range.terms.pop_back();
  }
  if (range.least < 0) tighten(range);
  return remember(std::move(range));
}

inline Id add(Id a, Id b) {
  Range sum = {ranges[a].least + ranges[b].least, most(a) + most(b), ranges[a].terms};
  sum.terms.insert(sum.terms.end(), ranges[b].terms.begin(), ranges[b].terms.end());
  return collected(std::move(sum));
}

inline Id scale(Id a, Big factor) {
  Range result = {ranges[a].least * factor, most(a) * factor, ranges[a].terms};
  if (factor < 0) std::swap(result.least, result.most);
  for (Monomial& term : result.terms) term.times *= factor;
  return remember(std::move(result));
}

// Demands that the value lies in [least, limit).
inline Id within(Id a, Big least, Big limit, const char* problem) {
  if (most(a) >= limit) tighten(ranges[a]);
  if (ranges[a].least < least) fail(problem, ranges[a].least);
  if (most(a) >= limit) fail(problem, most(a));
  return a;
}

inline Id fitting(Id a, unsigned bits, const char* problem = "a limb overflows") {
  return within(a, 0, power_of_two(bits), problem);
}

// The same interval, as an unknown of its own.
inline Id opaque(Id a) { return unknown(ranges[fitting(a, 128)].least, most(a)); }

inline Id multiply(Id a, Id b) {
  if (ranges[a].least == most(a)) return scale(b, most(a));
  if (ranges[b].least == most(b)) return scale(a, most(b));
  for (Id* operand : {&a, &b}) {
    const std::vector<Monomial>& terms = ranges[*operand].terms;
    if (terms.back().unknowns.first != kOne) *operand = opaque(*operand);
  }
  const Range &x = ranges[a], &y = ranges[b];
  const auto [low, high] =
      std::minmax({x.least * y.least, x.least * y.most, x.most * y.least, x.most * y.most});
  Range product = {low, high, {}};
  for (const Monomial& s : x.terms) {
    for (const Monomial& t : y.terms) {
      product.terms.push_back(
          {std::minmax(s.unknowns.second, t.unknowns.second), s.times * t.times});
    }
  }
  return collected(std::move(product));
}

// Bits from 0 up that are always zeros.
inline unsigned trailing_zeros(Id a) {
  Big all = power_of_two(64);
  for (const Monomial& term : ranges[a].terms) all |= term.times;
  return uint64_t(all) == 0 ? 64 : unsigned(__builtin_ctzll(uint64_t(all)));
}

struct Halves {
  Id low, high;
};

// a = low + high·2^64, which their polynomials go on saying.
inline Halves split(Id a) {
  if (most(fitting(a, 128, "a double word overflows")) >> 64 == 0) return {a, constant(0)};
  if (ranges[a].quotient == kOne) {
    const Id quotient = unknown(ranges[a].least >> 64, most(a) >> 64);
    ranges[a].quotient = quotient;
  }
  const Id low = add(a, scale(ranges[a].quotient, -power_of_two(64)));
  ranges[low].least = 0;
  ranges[low].most = power_of_two(64) - 1;
  return {low, ranges[a].quotient};
}

}  // namespace limbs
