// An integer type that holds either a plain value or a Range. It has the size of the machine's
// type, so the library can store and copy it as it does that.
//
// Counts and lengths stay plain. Only they may be compared, divided or made into an index.
#pragma once

#include <type_traits>

#include "range.h"

namespace limbs {

template <class T, class Result = int>
using IfInteger = std::enable_if_t<std::is_integral_v<T>, Result>;

template <class Machine>
class Tracked {
  using Bits = std::make_unsigned_t<Machine>;
  static constexpr unsigned kBits = 8 * sizeof(Machine);

 public:
  Tracked() = default;

  template <class T, IfInteger<T> = 0>
  constexpr Tracked(T value) : bits_(Bits(value)) {}

  // A change of width needs the value to fit both.
  template <class Other>
  constexpr Tracked(Tracked<Other> other)
      : bits_(other.is_plain() ? Bits(other.plain()) : converted(other.seen()).bits_) {}

  static Tracked of(Id id) {
    if (ranges[id].least == most(id)) return Machine(most(fit(id)));
    if (id >> 28 != 0) fail("the run has too many values", id);
    return Bits(mark(id) | id);
  }

  static Tracked up_to(Big greatest) { return of(unknown(0, greatest)); }
  static Tracked any() { return up_to(Bits(~Bits{0})); }

  constexpr bool is_plain() const { return (bits_ & ~kIdMask) != mark(Id(bits_ & kIdMask)); }

  constexpr Machine plain() const {
    if (!is_plain()) fail("a secret decides a branch or an address", most(id()));
    return Machine(bits_);
  }

  Id id() const { return is_plain() ? constant(plain()) : Id(bits_ & kIdMask); }

  // For an operation that looks at the bits.
  Id seen() const { return fit(id()); }

  // Only a length's own type converts by itself, so that `?:` can mix this type with a literal.
  template <class T, std::enable_if_t<std::is_unsigned_v<T> && sizeof(T) == 8, int> = 0>
  constexpr operator T() const {
    return T(plain());
  }

  template <class T, std::enable_if_t<std::is_integral_v<T> && sizeof(T) < 8, long> = 0>
  constexpr explicit operator T() const {
    return T(plain());
  }

  constexpr Tracked operator~() const { return ~plain(); }
  constexpr Tracked operator++(int) { return Machine(bits_++); }

  template <class Count>
  constexpr Tracked operator<<(Count count) const {
    return is_plain() ? Tracked(plain() << count) : of(scale(id(), power_of_two(unsigned(count))));
  }

  template <class Count>
  constexpr Tracked operator>>(Count count) const {
    if (is_plain()) return plain() >> count;
    if (count == 26) fullest = std::max(fullest, most(seen()));
    return of(unknown(ranges[seen()].least >> count, most(id()) >> count));
  }

  static Tracked plus(Tracked a, Tracked b) { return of(add(a.id(), b.id())); }
  static Tracked minus(Tracked a, Tracked b) { return of(add(a.id(), scale(b.id(), -1))); }
  static Tracked times(Tracked a, Tracked b) { return of(multiply(a.id(), b.id())); }

  static Tracked masked(Tracked a, Tracked mask) {
    return up_to(std::min(most(a.seen()), Big(mask.plain())));
  }

  // Two pieces of a number, which must not overlap. A piece that was shifted up may lose bits,
  // which the next word then takes.
  static Tracked joined(Tracked a, Tracked b) {
    Id low = a.id(), high = b.id();
    if (most(low) == 0 || most(high) == 0) return most(low) == 0 ? clipped(high) : clipped(low);
    if (trailing_zeros(high) < trailing_zeros(low)) std::swap(low, high);
    fitting(low, trailing_zeros(high), "two pieces of a word overlap");
    return up_to(most(low) + most(clipped(high).id()));
  }

 private:
  static constexpr Bits kIdMask = 0x0fffffff;

  // The wide mark depends on the Id, so that one of which a part was overwritten is none.
  static constexpr Bits mark(Id id) {
    return Bits(kBits == 64 ? uint64_t{id * 0x9e3779b1 | 0x80000000} << 32 | 0xa0000000
                            : 0xa0000000);
  }

  static Id fit(Id id) {
    if (std::is_unsigned_v<Machine>) return fitting(id, kBits);
    return within(id, -power_of_two(kBits - 1), power_of_two(kBits - 1), "a limb overflows");
  }

  // A signed factor that is widened wraps, and so do the sums that it enters, until they are seen.
  static Tracked converted(Id id) { return of(kBits < 64 ? fit(id) : id); }

  static Tracked clipped(Id piece) {
    const unsigned zeros = trailing_zeros(piece);
    if (zeros == 0) fit(piece);
    return up_to(std::min(most(piece), power_of_two(kBits) - power_of_two(zeros)));
  }

  Bits bits_;
};

template <class T, IfInteger<T> = 0>
T machine_of(T);
template <class T>
T machine_of(Tracked<T>);

// The type that the machine would give to a + b.
template <class A, class B>
using Common = std::enable_if_t<
    !std::is_integral_v<A> || !std::is_integral_v<B>,
    Tracked<decltype(machine_of(std::declval<A>()) + machine_of(std::declval<B>()))>>;

#define LIMBS_OPERATOR(op, otherwise)                                            \
  template <class A, class B, class T = Common<A, B>>                            \
  constexpr T operator op(A a, B b) {                                            \
    const T x = a, y = b;                                                        \
    return x.is_plain() && y.is_plain() ? T(x.plain() op y.plain()) : otherwise; \
  }                                                                              \
  template <class A, class B, class = Common<Tracked<A>, B>>                     \
  constexpr Tracked<A>& operator op## = (Tracked<A> & a, B b) {                  \
    return a = a op b;                                                           \
  }
LIMBS_OPERATOR(+, T::plus(x, y))
LIMBS_OPERATOR(-, T::minus(x, y))
LIMBS_OPERATOR(*, T::times(x, y))
LIMBS_OPERATOR(&, T::masked(x, y))
LIMBS_OPERATOR(|, T::joined(x, y))

#define LIMBS_PLAIN_OPERATOR(op, Result)              \
  template <class A, class B, class T = Common<A, B>> \
  constexpr Result operator op(A a, B b) {            \
    return T(a).plain() op T(b).plain();              \
  }
LIMBS_PLAIN_OPERATOR(/, T)
LIMBS_PLAIN_OPERATOR(%, T)
LIMBS_PLAIN_OPERATOR(==, bool)
LIMBS_PLAIN_OPERATOR(!=, bool)
LIMBS_PLAIN_OPERATOR(<, bool)
LIMBS_PLAIN_OPERATOR(<=, bool)
LIMBS_PLAIN_OPERATOR(>, bool)
LIMBS_PLAIN_OPERATOR(>=, bool)

template <class T, class Machine>
T* operator+(T* pointer, Tracked<Machine> count) {
  return pointer + count.plain();
}

template <class T, class Machine>
void operator+=(T*& pointer, Tracked<Machine> count) {
  pointer += count.plain();
}

}  // namespace limbs
