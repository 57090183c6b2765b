package lab

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"inkfit/internal/check"
)

func TestAnExperimentIsItsControlWithExactlyOneChange(t *testing.T) {
	folder := t.TempDir()
	write := func(name, text string) {
		check.OK(t, os.WriteFile(filepath.Join(folder, name+".toml"), []byte(text), 0o600))
	}
	write("root", "[settings]\nwidth = 8\nsteps = 5")
	const head = "control = 'root'\nprediction = 'worse'\n[change]\n"
	write("good", head+"augment = false")
	if got := strings.Join(check.Must(Load(folder, "good")).Options(), " "); got != "--no-augment --steps=5 --width=8" {
		t.Error(got)
	}
	for text, want := range map[string]string{
		head + "width = 4\nsteps = 9":                            "exactly one change",
		head + "width = 4\n[settings]\nsteps = 9":                "exactly one change",
		head + "width = 8":                                       "the same in the control",
		"control = 'root'\n[change]\nwidth = 4":                  "prediction",
		"control = 'bad'\nprediction = 'x'\n[change]\nwidth = 4": "control",
	} {
		write("bad", text)
		if _, err := Load(folder, "bad"); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v", text, err)
		}
	}
}

func TestPublishedResultsBelongToTheExperimentsAsTheyStand(t *testing.T) {
	folder := t.TempDir()
	check.OK(t, Lab{Experiments: "experiments"}.WriteResults(folder))
	if string(check.Must(os.ReadFile(filepath.Join(folder, "results.md")))) != string(check.Must(os.ReadFile("../docs/lab/results.md"))) {
		t.Error("docs/lab is out of date; run inkfit-lab results")
	}
}
