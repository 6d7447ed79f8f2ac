package brwhash

import (
	"crypto/subtle"
	"encoding/binary"
)

// The labels give mac and macFields different subkeys.
const (
	macLabel    = "brwhash-mac1"
	fieldsLabel = "brwhash-vec1"
)

// This many levels are enough for a message of up to 31 rows, and few enough to set up on the stack
// for every message.
const shortLevels = 6

// subkeys are the two parts of D in the definition:
//
//	D   = block(key, 00 00 00 00 ‖ label)
//	tag = block(D[32..64], decbrwhash1305(D[0..16], message))[0..16]
type subkeys struct {
	tau element
	prf [8]uint32
}

func (s *subkeys) derive(key []byte, label string) error {
	if len(key) != KeySize {
		return KeySizeError(len(key))
	}
	var words [8]uint32
	var bits uint32
	for i := range words {
		words[i] = binary.LittleEndian.Uint32(key[4*i:])
		bits |= words[i]
	}
	if bits == 0 {
		return ErrZeroKey
	}
	var input [4]uint32
	for i := range 3 {
		input[i+1] = binary.LittleEndian.Uint32([]byte(label[4*i:]))
	}
	var d [16]uint32
	chacha(&d, &words, input)
	s.tau = element{uint64(d[0]) | uint64(d[1])<<32, uint64(d[2]) | uint64(d[3])<<32, 0}
	s.prf = [8]uint32(d[8:])
	wipe(&words)
	wipe(&d)
	return nil
}

// tag hides the hash with ChaCha20, because a few hash values would reveal τ.
func (s *subkeys) tag(h *brw) (tag [Size]byte) {
	lo, hi := digest(h.sum())
	var out [16]uint32
	chacha(&out, &s.prf, [4]uint32{uint32(lo), uint32(lo >> 32), uint32(hi), uint32(hi >> 32)})
	for i := range 4 {
		binary.LittleEndian.PutUint32(tag[4*i:], out[i])
	}
	wipe(&out)
	return tag
}

func (s *subkeys) sum(data []byte) [Size]byte {
	var storage [shortLevels]level
	h := newBRW(s.tau, storage[:])
	defer h.destroy()
	h.write(data)
	return s.tag(&h)
}

func (s *subkeys) sumFields(fields [][]byte) [Size]byte {
	var storage [shortLevels]level
	h := newBRW(s.tau, storage[:])
	defer h.destroy()
	for _, field := range fields {
		h.write(field)
		endField(&h, uint64(len(field)))
	}
	return s.tag(&h)
}

// endField writes what follows each field in the message of macFields: its length.
func endField(h *brw, length uint64) {
	var end [8]byte
	binary.LittleEndian.PutUint64(end[:], length)
	h.write(end[:])
}

// judge compares the tags and wipes the correct one, which is a secret if the message is forged.
func judge(right [Size]byte, given []byte) error {
	defer wipe(&right)
	if subtle.ConstantTimeCompare(right[:], given) != 1 {
		return ErrNotAuthentic
	}
	return nil
}

// If these functions were inlined, the compiler could drop their stores as dead.
//
//go:noinline
func wipe[T any](secret *T) { *secret = *new(T) }

//go:noinline
func wipeAll[T any](secrets []T) { clear(secrets) }
