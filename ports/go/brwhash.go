// Package brwhash computes mac and macFields of the npm package brwhash, in pure Go.
//
// Both are message authentication codes: a 32-byte secret key and a message give a 16-byte tag.
// They need no nonce. The code has not been audited.
package brwhash

import (
	"errors"
	"fmt"
)

const (
	// KeySize is the length of a key in bytes, all of which must be random.
	KeySize = 32
	// Size is the length of a tag in bytes.
	Size = 16
)

// ErrNotAuthentic is the error for a tag whose bytes or length are wrong.
var ErrNotAuthentic = errors.New("brwhash: the message is not authentic")

// ErrZeroKey is the error for a key of all zeros, under which anyone could make tags.
var ErrZeroKey = errors.New("brwhash: key must not be all zeros (was it wiped, or never filled?)")

// A KeySizeError is the length of a key that does not have [KeySize] bytes.
type KeySizeError int

func (length KeySizeError) Error() string {
	text := fmt.Sprintf("brwhash: key must be %d bytes, got %d", KeySize, int(length))
	if length >= 2*KeySize && int(length) <= 2*KeySize+len("\r\n") {
		text += " (is it still hex text?)"
	}
	return text
}

// Sum returns the tag of data.
func Sum(key, data []byte) ([Size]byte, error) {
	var s subkeys
	defer wipe(&s)
	if err := s.derive(key, macLabel); err != nil {
		return [Size]byte{}, err
	}
	return s.sum(data), nil
}

// Verify returns nil if and only if tag is the tag of data. It compares in constant time.
func Verify(key, data, tag []byte) error {
	right, err := Sum(key, data)
	if err != nil {
		return err
	}
	defer wipe(&right)
	return judge(right, tag)
}

// SumFields returns the tag of any number of fields. Their boundaries matter: "ab", "c" and "a",
// "bc" are different messages. A tag from [Sum] is not valid for SumFields.
func SumFields(key []byte, fields [][]byte) ([Size]byte, error) {
	var s subkeys
	defer wipe(&s)
	if err := s.derive(key, fieldsLabel); err != nil {
		return [Size]byte{}, err
	}
	return s.sumFields(fields), nil
}

// VerifyFields is [Verify] for a tag of [SumFields].
func VerifyFields(key []byte, fields [][]byte, tag []byte) error {
	right, err := SumFields(key, fields)
	if err != nil {
		return err
	}
	defer wipe(&right)
	return judge(right, tag)
}
