package brwhash

import (
	"fmt"
	"hash"
)

// A Hash computes a tag incrementally. As for any [hash.Hash], Write never fails and Sum does not
// change the state. It is not safe for concurrent use.
type Hash interface {
	hash.Hash
	// Verify returns nil if tag is the tag of the message so far, and otherwise [ErrNotAuthentic]. It
	// compares in constant time.
	Verify(tag []byte) error
	// Destroy wipes the key and the message. Write, Sum and Verify panic after that.
	Destroy()
}

// A FieldsHash takes fields incrementally. It starts in the first field, so it always has at least
// one.
type FieldsHash interface {
	Hash
	// Next ends a field and starts another.
	Next()
}

// New returns a hash for the tags of [Sum].
func New(key []byte) (Hash, error) {
	var s subkeys
	defer wipe(&s)
	if err := s.derive(key, macLabel); err != nil {
		return nil, err
	}
	return new(hasher).start(&s), nil
}

// NewFields returns a hash for the tags of [SumFields].
func NewFields(key []byte) (FieldsHash, error) {
	var s subkeys
	defer wipe(&s)
	if err := s.derive(key, fieldsLabel); err != nil {
		return nil, err
	}
	return newFieldsHasher(&s), nil
}

type hasher struct {
	keys    subkeys
	message brw
	storage [3]level // Enough for three rows. More would slow down New.
}

func (h *hasher) start(keys *subkeys) *hasher {
	h.keys = *keys
	h.message = newBRW(keys.tau, h.storage[:])
	return h
}

func (h *hasher) live() *brw {
	if h.message.levels == nil {
		panic("brwhash: the Hash has been destroyed")
	}
	return &h.message
}

func (h *hasher) Write(data []byte) (int, error) {
	h.live().write(data)
	return len(data), nil
}

func (h *hasher) Sum(b []byte) []byte {
	tag := h.keys.tag(h.live())
	return append(b, tag[:]...)
}

func (h *hasher) Verify(tag []byte) error    { return judge(h.keys.tag(h.live()), tag) }
func (h *hasher) Reset()                     { h.live().reset() }
func (h *hasher) Size() int                  { return Size }
func (h *hasher) BlockSize() int             { return groupSize }
func (h *hasher) Format(f fmt.State, _ rune) { fmt.Fprint(f, "brwhash.Hash") }

func (h *hasher) Destroy() {
	h.message.destroy()
	wipe(h)
}

type fieldsHasher struct {
	hasher
	fieldStart uint64 // An offset in the message, which includes the earlier fields' lengths.
}

func newFieldsHasher(keys *subkeys) *fieldsHasher {
	h := new(fieldsHasher)
	h.start(keys)
	return h
}

func (h *fieldsHasher) Next() {
	endField(h.live(), h.message.length-h.fieldStart)
	h.fieldStart = h.message.length
}

// tag ends the last field in a copy of the state, so that the caller can keep writing.
func (h *fieldsHasher) tag() [Size]byte {
	var storage [shortLevels]level
	clone := *h.live()
	clone.levels = append(storage[:0], clone.levels...)
	defer clone.destroy()
	endField(&clone, clone.length-h.fieldStart)
	return h.keys.tag(&clone)
}

func (h *fieldsHasher) Sum(b []byte) []byte {
	tag := h.tag()
	return append(b, tag[:]...)
}

func (h *fieldsHasher) Verify(tag []byte) error { return judge(h.tag(), tag) }

func (h *fieldsHasher) Reset() {
	h.hasher.Reset()
	h.fieldStart = 0
}
