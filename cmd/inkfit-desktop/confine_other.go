//go:build !linux

package main

// confine does nothing here, where Fyne's folder can be moved only by moving the user's whole profile.
func confine(string) error { return nil }
