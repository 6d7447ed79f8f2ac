package brwhash

import (
	"crypto/hmac"
	"crypto/sha256"
	"fmt"
	"hash"
	"slices"
	"testing"
	"time"
)

// BenchmarkAgainstHMAC times each way to get a tag, alternating with the same use of crypto/hmac,
// and reports the medians.
func BenchmarkAgainstHMAC(b *testing.B) {
	out := make([]byte, 0, sha256.Size)
	key, _ := NewKey(raw)
	sum := func(h hash.Hash, data []byte) {
		h.Write(data)
		h.Sum(out)
	}
	ours, theirs := key.New(), hmac.New(sha256.New, raw)
	newHMAC := func(data []byte) { sum(hmac.New(sha256.New, raw), data) }
	resetHMAC := func(data []byte) { theirs.Reset(); sum(theirs, data) }

	for _, size := range []int{64, 1 << 20} {
		for _, pair := range []struct {
			name       string
			ours, hmac func([]byte)
		}{
			{"Sum", func(data []byte) { Sum(raw, data) }, newHMAC},
			{"New", func(data []byte) { h, _ := New(raw); sum(h, data) }, newHMAC},
			{"Key.Sum", func(data []byte) { key.Sum(data) }, resetHMAC},
			{"Reset", func(data []byte) { ours.Reset(); sum(ours, data) }, resetHMAC},
		} {
			b.Run(fmt.Sprint(size, "B/", pair.name), func(b *testing.B) {
				data := slices.Repeat([]byte{0xa5}, size)
				var ours, theirs []float64
				for b.Loop() {
					ours = append(ours, nanoseconds(pair.ours, data))
					theirs = append(theirs, nanoseconds(pair.hmac, data))
				}
				b.ReportMetric(median(ours), "ns/op")
				b.ReportMetric(median(theirs), "hmac-ns/op")
				b.ReportMetric(median(theirs)/median(ours), "times-hmac")
			})
		}
	}
}

// A round is long enough to include the cost of collecting its own garbage.
func nanoseconds(call func([]byte), data []byte) float64 {
	calls := 10 + 2_000_000/len(data)
	start := time.Now()
	for range calls {
		call(data)
	}
	return float64(time.Since(start).Nanoseconds()) / float64(calls)
}

func median(values []float64) float64 {
	slices.Sort(values)
	return values[len(values)/2]
}
