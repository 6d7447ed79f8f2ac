package brwhash

import (
	"bytes"
	"errors"
	"fmt"
	"strings"
	"sync"
	"testing"
)

var raw = bytes.Repeat([]byte{7}, KeySize)

func errorOf[T any](_ T, err error) error { return err }

func TestKeyOfAnotherSizeIsAnError(t *testing.T) {
	for _, size := range []int{0, 31, 33, 64, 65} {
		key, zeros := make([]byte, size), make([]byte, Size)
		for i, err := range []error{
			errorOf(Sum(key, nil)), errorOf(SumFields(key, nil)), errorOf(NewKey(key)),
			errorOf(New(key)), errorOf(NewFields(key)),
			Verify(key, nil, zeros), VerifyFields(key, nil, zeros),
		} {
			if !errors.Is(err, KeySizeError(size)) || strings.Contains(err.Error(), "hex") != (size >= 64) {
				t.Errorf("call %d with %d bytes gives %v", i, size, err)
			}
		}
	}
}

func TestKeyOfZerosIsAnError(t *testing.T) {
	key, tag := make([]byte, KeySize), make([]byte, Size)
	for i, err := range []error{
		errorOf(Sum(key, nil)), errorOf(SumFields(key, nil)), errorOf(NewKey(key)),
		errorOf(New(key)), errorOf(NewFields(key)),
		Verify(key, nil, tag), VerifyFields(key, nil, tag),
	} {
		if err != ErrZeroKey {
			t.Errorf("call %d gives %v", i, err)
		}
	}
	for i := range key {
		key[i] = 1
		must(Sum(key, nil))
		key[i] = 0
	}
}

func TestTagOfAnotherSizeIsNotAuthentic(t *testing.T) {
	tag := must(Sum(raw, nil))
	for _, given := range [][]byte{nil, tag[:1], tag[:Size-1], append(tag[:], 0)} {
		if err := Verify(raw, nil, given); err != ErrNotAuthentic {
			t.Errorf("%d bytes give %v", len(given), err)
		}
	}
}

func TestWhatHasNoKeyPanics(t *testing.T) {
	key, h, fields := must(NewKey(raw)), must(New(raw)), must(NewFields(raw))
	key.Destroy()
	h.Destroy()
	h.Destroy()
	fields.Destroy()
	for i, call := range []func(){
		func() { key.Sum(nil) }, func() { key.VerifyFields(nil, nil) }, func() { key.New() },
		func() { new(Key).Verify(nil, nil) }, func() { new(Key).NewFields() },
		func() { h.Write(nil) }, func() { h.Sum(nil) }, func() { h.Verify(nil) }, h.Reset,
		func() { fields.Sum(nil) }, func() { fields.Verify(nil) }, fields.Next,
	} {
		func() {
			defer func() {
				if text, _ := recover().(string); !strings.Contains(text, "destroyed") {
					t.Errorf("call %d did not panic as it should", i)
				}
			}()
			call()
		}()
	}
}

func TestDestroyWipesAllLevels(t *testing.T) {
	key := must(NewKey(raw))
	h := key.New().(*hasher)
	h.Write(bytes.Repeat(raw, 100))
	outgrown := h.message.levels
	h.Write(bytes.Repeat(raw, 10_001))
	last := h.message.levels
	h.Destroy()
	key.Destroy()
	for _, each := range append(append(outgrown, last...), h.storage[:]...) {
		if each != (level{}) {
			t.Fatal("a level is left")
		}
	}
	if *key != (Key{}) || h.keys != (subkeys{}) || h.message.pending != [groupSize]byte{} {
		t.Fatal("a key or the message is left")
	}
}

func TestHashOutlivesItsKey(t *testing.T) {
	key := must(NewKey(raw))
	h, tag := key.New(), key.Sum(nil)
	key.Destroy()
	if err := h.Verify(tag[:]); err != nil {
		t.Fatal(err)
	}
}

func TestPrintingShowsNoSecret(t *testing.T) {
	key := must(NewKey(raw))
	got := fmt.Sprintf("%v %#v %x %+v", key, *key, key.New(), key.NewFields())
	if got != "brwhash.Key brwhash.Key brwhash.Hash brwhash.Hash" {
		t.Fatal(got)
	}
}

func TestGoroutinesShareAKey(t *testing.T) {
	key := must(NewKey(raw))
	var group sync.WaitGroup
	for i := range 64 {
		group.Add(1)
		go func() {
			defer group.Done()
			if data := bytes.Repeat(raw, 1000*i); key.Sum(data) != must(Sum(raw, data)) {
				t.Errorf("wrong for %d bytes", len(data))
			}
		}()
	}
	group.Wait()
}
