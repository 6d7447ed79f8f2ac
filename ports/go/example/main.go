// This command prints the tag of a file in hex, under a key file of 32 raw bytes.
package main

import (
	"fmt"
	"io"
	"os"

	"example.com/brwhash"
)

func main() {
	if len(os.Args) != 3 {
		fmt.Fprintln(os.Stderr, "usage: example KEYFILE FILE\nKEYFILE holds 32 raw bytes.")
		os.Exit(2)
	}
	if err := printTag(os.Args[1], os.Args[2]); err != nil {
		if failed, ok := err.(*os.PathError); ok {
			failed.Path = fmt.Sprintf("%q", failed.Path) // A name may hold control characters.
		}
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func printTag(keyPath, path string) error {
	key, err := readKey(keyPath)
	defer clear(key)
	if err != nil {
		return err
	}
	h, err := brwhash.New(key)
	if err != nil {
		return fmt.Errorf("KEYFILE %q must hold raw bytes, with no line ending: %w", keyPath, err)
	}
	defer h.Destroy()

	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	if _, err := io.Copy(h, file); err != nil {
		return err
	}
	_, err = fmt.Printf("%x\n", h.Sum(nil))
	return err
}

// readKey stops early on a long file, which is what swapped arguments give it.
func readKey(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	key := make([]byte, 1024)
	switch count, err := io.ReadFull(file, key); err {
	case nil:
		return key, fmt.Errorf("KEYFILE %q is far too long: are the arguments swapped?", path)
	case io.EOF, io.ErrUnexpectedEOF:
		return key[:count], nil
	default:
		return key, err
	}
}
