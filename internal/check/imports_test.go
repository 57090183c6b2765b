package check

import (
	"os/exec"
	"slices"
	"strings"
	"testing"
)

func TestImportsPointDownTheLayers(t *testing.T) {
	layers := []string{"e2e", "cmd", "ui", "lab", "personalize", "store", "models", "ink", "assets", "internal"}
	layer := func(path string) int { return slices.Index(layers, strings.Split(path, "/")[1]) }
	listing := Must(exec.Command("go", "list", "-f", `{{.ImportPath}} {{join .Imports " "}}`, "inkfit/...").Output())
	for row := range strings.Lines(string(listing)) {
		from, imports := strings.Fields(row)[0], strings.Fields(row)[1:]
		for _, to := range imports {
			switch {
			case strings.HasPrefix(to, "inkfit/") && (layer(to) < layer(from) || layer(from) < 0):
				t.Errorf("%s imports %s, which is above it", from, to)
			case strings.Contains(to, "onnxruntime") && from != "inkfit/models/ort", to == "net" || strings.HasPrefix(to, "net/http"):
				t.Errorf("%s imports %s", from, to)
			}
		}
	}
}
