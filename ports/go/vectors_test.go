package brwhash

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"encoding/hex"
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"testing"
)

type hexBytes []byte

func (b *hexBytes) UnmarshalText(text []byte) (err error) {
	*b, err = hex.AppendDecode(nil, text)
	return err
}

// A vector is a case as in test/vectors/README.md.
type vector struct {
	Key, Digest  hexBytes
	Pattern      string
	Length, Bits int
	Parts        []int
	Seed         uint32
}

func (v vector) bytes(length int) []byte {
	data, x := make([]byte, length), v.Seed+uint32(length)
	for i := range data {
		x = x*1664525 + 1013904223
		switch v.Pattern {
		case "ones":
			data[i] = 0xff
		case "count":
			data[i] = byte(i % 251)
		case "lcg":
			data[i] = byte(x >> 24)
		}
	}
	return data
}

// The environment variable VECTORS can name another folder of vectors.
func vectors(t *testing.T, name string) (all []vector) {
	folder := cmp.Or(os.Getenv("VECTORS"), "../../test/vectors")
	text := must(os.ReadFile(filepath.Join(folder, name+".json")))
	if err := json.Unmarshal(text, &all); err != nil || len(all) == 0 {
		t.Fatal("no vectors in", name, err)
	}
	t.Log(len(all), "cases of", name)
	return all
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// inPieces also calls Sum between writes, which must change nothing.
func inPieces(h Hash, data []byte, turn int) {
	sizes := []int{1, 63, 0, 256, 191, 1000, 17, 70_001}
	for ; len(data) > 0; turn++ {
		data = data[must(h.Write(data[:min(len(data), sizes[turn%len(sizes)])])):]
		h.Sum(nil)
	}
}

func (v vector) check(t *testing.T, tags [][Size]byte, verifiers ...func(tag []byte) error) {
	t.Helper()
	for way, tag := range tags {
		if !bytes.Equal(tag[:], v.Digest) {
			t.Fatalf("way %d gives %x for %+v", way, tag, v)
		}
	}
	flipped := slices.Clone(v.Digest)
	flipped[v.Key[0]%Size] ^= 1 << (v.Key[1] % 8)
	for way, verify := range verifiers {
		if verify(v.Digest) != nil || verify(flipped) != ErrNotAuthentic {
			t.Fatalf("verifier %d is wrong for %+v", way, v)
		}
	}
}

func TestMac(t *testing.T) {
	for i, v := range vectors(t, "mac") {
		data, key := v.bytes(v.Length), must(NewKey(v.Key))
		fresh, used := must(New(v.Key)), key.New()
		inPieces(fresh, data, i)
		used.Write(make([]byte, 3*i))
		used.Reset()
		used.Write(data)
		v.check(t,
			[][Size]byte{
				must(Sum(v.Key, data)), key.Sum(data),
				[Size]byte(fresh.Sum(nil)), [Size]byte(used.Sum([]byte("ab"))[2:]),
			},
			func(tag []byte) error { return Verify(v.Key, data, tag) },
			func(tag []byte) error { return key.Verify(data, tag) },
			fresh.Verify)
	}
}

func TestMacFields(t *testing.T) {
	for i, v := range vectors(t, "macFields") {
		key := must(NewKey(v.Key))
		fresh, used := must(NewFields(v.Key)), key.NewFields()
		used.Write(make([]byte, i))
		used.Next()
		used.Reset()
		var fields [][]byte
		for at, length := range v.Parts {
			fields = append(fields, v.bytes(length))
			for _, h := range []FieldsHash{fresh, used} {
				if at > 0 {
					h.Next()
				}
				inPieces(h, fields[at], i+at)
			}
		}
		v.check(t, [][Size]byte{must(SumFields(v.Key, fields)), key.SumFields(fields)},
			func(tag []byte) error { return VerifyFields(v.Key, fields, tag) },
			func(tag []byte) error { return key.VerifyFields(fields, tag) })
		if len(fields) > 0 {
			v.check(t, [][Size]byte{[Size]byte(fresh.Sum(nil)), [Size]byte(used.Sum(nil))}, used.Verify)
		}
	}
}

// In mac, ChaCha20 derives τ, so only this test can make it all ones.
func TestUniversalHash(t *testing.T) {
	for _, v := range vectors(t, "decbrwhash1305") {
		if v.Bits != 0 {
			continue // A message of mac has whole bytes.
		}
		h := newBRW(load(v.Key), make([]level, 1))
		h.write(v.bytes(v.Length))
		lo, hi := digest(h.sum())
		got := binary.LittleEndian.AppendUint64(binary.LittleEndian.AppendUint64(nil, lo), hi)
		v.check(t, [][Size]byte{[Size]byte(got)})
	}
}
