package brwhash

import (
	"math/big"
	"math/rand/v2"
	"testing"
)

func valueOf(a element) *big.Int {
	value := new(big.Int)
	for _, limb := range []uint64{a.hi, a.mid, a.lo} {
		value.Lsh(value, 64).Or(value, new(big.Int).SetUint64(limb))
	}
	return value
}

// Limbs at their bounds produce carries and values near p that random limbs never reach.
func TestProductsKeepTheirValueAndBound(t *testing.T) {
	const ones = 1<<64 - 1
	random := rand.New(rand.NewPCG(1, 2))
	var factors []element
	for _, lo := range []uint64{0, 1, ones - 5, ones - 4, ones, random.Uint64()} {
		for _, mid := range []uint64{0, 1 << 63, ones, random.Uint64()} {
			for _, hi := range []uint64{0, 3, 4, 1<<16 - 1, random.Uint64N(1 << 16)} {
				factors = append(factors, element{lo, mid, hi})
			}
		}
	}
	p, limit := valueOf(element{ones - 4, ones, 3}), valueOf(element{0, 1, 4})
	for _, a := range factors {
		for _, b := range factors {
			product := mul(a, b)
			want := new(big.Int).Mul(valueOf(a), valueOf(b))
			want.Mod(want, p)
			if got := valueOf(product); got.Cmp(limit) >= 0 || got.Mod(got, p).Cmp(want) != 0 {
				t.Fatalf("mul(%x, %x) = %x, want %x", a, b, product, want)
			}
			want.And(want, valueOf(element{ones, ones, 0}))
			if lo, hi := digest(product); valueOf(element{lo, hi, 0}).Cmp(want) != 0 {
				t.Fatalf("digest(%x) = %x %x, want %x", product, hi, lo, want)
			}
		}
	}
}
