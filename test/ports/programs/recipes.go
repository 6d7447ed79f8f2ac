// Runs the recipes of the page, for testRecipes in ../support.js.
package main

import (
	"fmt"
	"os"
)

func main() {
	secret, err := os.ReadFile(os.Args[2])
	if err != nil {
		panic(err)
	}
	value := ""
	if os.Args[1] == "stream" {
		err = verifyStream(secret, os.Args[3], os.Stdin, os.Stdout)
	} else {
		var bind [][]byte
		for _, field := range os.Args[5:] {
			bind = append(bind, []byte(field))
		}
		value, err = verifyToken(secret, os.Args[3], os.Args[4], bind...)
	}
	fmt.Print(value)
	if err != nil {
		os.Exit(3)
	}
}
