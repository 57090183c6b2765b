// Package ort builds and runs ONNX graphs. It is the only importer of ONNX Runtime.
package ort

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"

	onnx "github.com/yalue/onnxruntime_go"
)

// LibraryVariable names the environment variable that gives the runtime library's path.
const LibraryVariable = "INKFIT_ONNXRUNTIME"

var libraryNames = map[string]string{"linux": "libonnxruntime.so.1", "darwin": "libonnxruntime.1.dylib", "windows": "onnxruntime.dll"}

// Start loads the runtime library, once. NewSession calls it.
var Start = sync.OnceValue(func() error {
	path, err := findLibrary()
	if err != nil {
		return err
	}
	// The library starts its telemetry as it initializes, before DisableTelemetry can be called.
	if err := os.Setenv("ORT_DISABLE_TELEMETRY", "1"); err != nil {
		return err
	}
	onnx.SetSharedLibraryPath(path)
	if err := onnx.InitializeEnvironment(onnx.WithLogLevelFatal()); err != nil {
		return fmt.Errorf("%s: cannot load the ONNX Runtime library; install inkfit again (%w)", path, err)
	}
	return onnx.DisableTelemetry()
})

// findLibrary never looks in the working folder, where anyone's file may lie.
func findLibrary() (string, error) {
	places := []string{os.Getenv(LibraryVariable)}
	if places[0] == "" {
		program, err := os.Executable()
		if err == nil {
			program, err = filepath.EvalSymlinks(program)
		}
		if err != nil {
			return "", err
		}
		folder, name := filepath.Dir(program), libraryNames[runtime.GOOS]
		places = []string{filepath.Join(folder, name), filepath.Join(folder, "..", "lib", "inkfit", name)}
	}
	for _, place := range places {
		if _, err := os.Stat(place); err == nil {
			return filepath.Abs(place)
		}
	}
	return "", fmt.Errorf("the ONNX Runtime library is missing: it is not at %s; install inkfit again, or set %s to its path",
		strings.Join(places, " or "), LibraryVariable)
}
