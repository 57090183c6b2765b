// Package e2e drives the real window under Xvfb with xdotool. `make e2e` runs it.
package e2e
