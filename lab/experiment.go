// Package lab runs experiments on the base recognizer, and compares each with its control.
package lab

import (
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/BurntSushi/toml"
)

// Experiment is one file of an experiments folder. The root has settings and no control; every
// other has a control, one change and a prediction.
type Experiment struct {
	Name       string         `toml:"-"`
	Control    string         `toml:"control"`
	Prediction string         `toml:"prediction"`
	Change     map[string]any `toml:"change"`
	// Settings are options of the trainer. Load fills them in from the controls.
	Settings map[string]any `toml:"settings"`
}

// Load reads an experiment and, through its controls, its settings.
func Load(folder, name string) (Experiment, error) { return load(folder, name, nil) }

func load(folder, name string, descendants []string) (e Experiment, err error) {
	path := filepath.Join(folder, name+".toml")
	metadata, err := toml.DecodeFile(path, &e)
	switch e.Name = name; {
	case err != nil:
		return e, fmt.Errorf("%s: %w", path, err)
	case len(metadata.Undecoded()) > 0:
		return e, fmt.Errorf("%s: unknown key %s", path, metadata.Undecoded()[0])
	case e.Control == "" && e.Change == nil && e.Settings != nil:
		return e, nil
	case e.Control == "" || slices.Contains(descendants, name):
		return e, fmt.Errorf("%s: an experiment needs a control that does not depend on it", path)
	case len(e.Change) != 1 || e.Settings != nil:
		return e, fmt.Errorf("%s: an experiment makes exactly one change, and this makes %d", path, len(e.Change)+len(e.Settings))
	case strings.TrimSpace(e.Prediction) == "":
		return e, fmt.Errorf("%s: write a prediction before the run", path)
	}
	control, err := load(folder, e.Control, append(descendants, name))
	if err != nil {
		return e, err
	}
	if option, value := e.Changed(); fmt.Sprint(control.Settings[option]) == fmt.Sprint(value) {
		return e, fmt.Errorf("%s: %s is the same in the control", path, option)
	}
	e.Settings = control.Settings
	maps.Copy(e.Settings, e.Change)
	return e, nil
}

// Changed is the one change; for the root, nothing.
func (e Experiment) Changed() (option string, value any) {
	for option, value = range e.Change {
		break
	}
	return option, value
}

// Options are the settings as a command line.
func (e Experiment) Options() (options []string) {
	for _, option := range slices.Sorted(maps.Keys(e.Settings)) {
		switch value := e.Settings[option]; value {
		case true:
			options = append(options, "--"+option)
		case false:
			options = append(options, "--no-"+option)
		default:
			options = append(options, fmt.Sprintf("--%s=%v", option, value))
		}
	}
	return options
}
