package brwhash

import (
	"encoding/binary"
	"math/bits"
)

// An element is lo + mid·2^64 + hi·2^128, modulo p = 2^130 − 5. The two lower limbs may hold
// anything, so all bounds are on hi:
//
//	a block or τ    hi = 0
//	a product       hi ≤ 4
//	a sum           hi ≤ its terms' hi, added up, plus 1 for each addition
//	a factor        hi < 2^16, which any sum of under 13,000 products meets
//
// Nothing here branches, and math/bits promises constant time for Add64 and Mul64.
type element struct{ lo, mid, hi uint64 }

// load reads a block of 16 bytes.
func load(block []byte) element {
	return element{binary.LittleEndian.Uint64(block), binary.LittleEndian.Uint64(block[8:]), 0}
}

func add(a, b element) element {
	lo, carry := bits.Add64(a.lo, b.lo, 0)
	mid, carry := bits.Add64(a.mid, b.mid, carry)
	hi, _ := bits.Add64(a.hi, b.hi, carry)
	return element{lo, mid, hi}
}

// times returns a·w in the words t0 to t3, where t3 < 2^16.
func times(a element, w uint64) (t0, t1, t2, t3 uint64) {
	over0, t0 := bits.Mul64(a.lo, w)
	over1, t1 := bits.Mul64(a.mid, w)
	t3, t2 = bits.Mul64(a.hi, w)
	t1, carry := bits.Add64(t1, over0, 0)
	t2, carry = bits.Add64(t2, over1, carry)
	t3, _ = bits.Add64(t3, 0, carry)
	return
}

// mul takes two factors and returns a product.
func mul(a, b element) element {
	// t = a·b < 2^288, in the words t0 to t4. So t4 < 2^32.
	t0, t1, t2, t3 := times(a, b.lo)

	u1, u2, u3, t4 := times(a, b.mid)
	t1, carry := bits.Add64(t1, u1, 0)
	t2, carry = bits.Add64(t2, u2, carry)
	t3, carry = bits.Add64(t3, u3, carry)
	t4, _ = bits.Add64(t4, 0, carry)

	v2, v3, v4, _ := times(a, b.hi)
	t2, carry = bits.Add64(t2, v2, 0)
	t3, carry = bits.Add64(t3, v3, carry)
	t4, _ = bits.Add64(t4, v4, carry)

	// With t = r + q·2^130, t ≡ r + 4q + q. That is below 2^130 + 5·2^158, so hi < 2^33.
	r := element{t0, t1, t2 & 3}
	q4 := element{t2 &^ 3, t3, t4}
	q := element{t2>>2 | t3<<62, t3>>2 | t4<<62, t4 >> 2}
	return shrink(add(add(r, q4), q))
}

// shrink moves the bits from 2^130 up to the bottom, times 5. It takes hi < 2^63 and leaves a value
// below 2^130 + 2^64, so hi ≤ 4.
func shrink(a element) element {
	return add(element{a.lo, a.mid, a.hi & 3}, element{lo: 5 * (a.hi >> 2)})
}

// digest returns (a mod p) mod 2^128, for a product. Since that is below 2p, a mod p is a − p if
// a + 5 reaches 2^130, and else a.
func digest(a element) (lo, hi uint64) {
	wrapped := add(a, element{lo: 5})
	mask := -(wrapped.hi >> 2)
	return a.lo&^mask | wrapped.lo&mask, a.mid&^mask | wrapped.mid&mask
}
