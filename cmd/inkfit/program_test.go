package main

import (
	"os"
	"testing"
)

// TestMain lets the tests' binary stand in for the program, so that a test can kill or confine it.
func TestMain(m *testing.M) {
	if os.Getenv("INKFIT_TEST_AS_PROGRAM") != "" {
		main()
	}
	m.Run()
}
