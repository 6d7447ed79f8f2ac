package brwhash

import "fmt"

// A Key is a prepared key, which makes short messages faster. Its methods behave like the functions
// of the same names. All of them except Destroy are safe for concurrent use.
//
// Create a Key with [NewKey]. The methods of any other Key panic, since anyone could forge its
// tags.
type Key struct {
	mac, fields subkeys
	isLive      bool
}

// NewKey prepares a key. It keeps no reference to the bytes.
func NewKey(key []byte) (*Key, error) {
	k := &Key{isLive: true}
	if err := k.mac.derive(key, macLabel); err != nil {
		return nil, err
	}
	return k, k.fields.derive(key, fieldsLabel)
}

func (k *Key) live() *Key {
	if !k.isLive {
		panic("brwhash: the Key has been destroyed, or is not from NewKey")
	}
	return k
}

// Sum returns the tag of data.
func (k *Key) Sum(data []byte) [Size]byte { return k.live().mac.sum(data) }

// Verify returns nil if tag is the tag of data, and otherwise [ErrNotAuthentic].
func (k *Key) Verify(data, tag []byte) error { return judge(k.Sum(data), tag) }

// SumFields returns the tag of the fields.
func (k *Key) SumFields(fields [][]byte) [Size]byte { return k.live().fields.sumFields(fields) }

// VerifyFields returns nil if tag is the tag of the fields, and otherwise [ErrNotAuthentic].
func (k *Key) VerifyFields(fields [][]byte, tag []byte) error {
	return judge(k.SumFields(fields), tag)
}

// New returns a hash for Sum's tags.
func (k *Key) New() Hash { return new(hasher).start(&k.live().mac) }

// NewFields returns a hash for SumFields's tags.
func (k *Key) NewFields() FieldsHash { return newFieldsHasher(&k.live().fields) }

// Destroy wipes the key. Hashes that were created from it have their own copies.
func (k *Key) Destroy() { wipe(k) }

// Format prints no secret. The fmt package does not call it for a Key in an unexported field.
func (Key) Format(f fmt.State, _ rune) { fmt.Fprint(f, "brwhash.Key") }
