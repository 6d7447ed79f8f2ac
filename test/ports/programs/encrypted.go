// Runs the recipe of docs/encrypted-data.md, for ../encrypted.test.js.
package main

import "os"

func main() {
	key, err := os.ReadFile(os.Args[2])
	if err != nil {
		panic(err)
	}
	if decryptStream(key, os.Args[3], os.Stdin, os.Stdout) != nil {
		os.Exit(3)
	}
}
