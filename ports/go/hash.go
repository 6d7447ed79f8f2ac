package brwhash

import (
	"fmt"
	"hash"
)

// A Hash takes a message in pieces. As for any [hash.Hash], Write never fails and Sum lets the
// message go on. It serves one goroutine at a time.
type Hash interface {
	hash.Hash
	// Verify returns nil if tag is that of the message so far, and else [ErrNotAuthentic]. It
	// compares in constant time.
	Verify(tag []byte) error
	// Destroy wipes the key and the message. To write, sum or verify after that panics.
	Destroy()
}

// A FieldsHash takes fields in pieces. It starts inside the first, so it always has one or more.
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
	room    [3]level // For three rows. More would slow down New.
}

func (h *hasher) start(keys *subkeys) *hasher {
	h.keys = *keys
	h.message = newBRW(keys.tau, h.room[:])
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
	fieldStart uint64 // In the message, which has the earlier fields' lengths too.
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

// tag ends the last field in a copy, so that this one can go on.
func (h *fieldsHasher) tag() [Size]byte {
	var room [shortLevels]level
	twin := *h.live()
	twin.levels = append(room[:0], twin.levels...)
	defer twin.destroy()
	endField(&twin, twin.length-h.fieldStart)
	return h.keys.tag(&twin)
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
