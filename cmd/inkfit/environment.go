package main

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"strings"
	"sync"
	"time"
	"unicode"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"

	"inkfit/models"
	"inkfit/personalize"
	"inkfit/personalize/notes"
	"inkfit/store"
)

// environment is what every command runs in.
type environment struct {
	ctx            context.Context
	folder         string
	json           bool
	seed           uint64
	stdout, stderr io.Writer
	opened         *personalize.Home
	warned         bool
}

// home is opened only by the commands that need it.
func (e *environment) home() (home *personalize.Home, err error) {
	if e.opened == nil {
		if home, err = personalize.Open(e.folder); err != nil {
			return nil, err
		}
		e.opened = home
	}
	return e.opened, nil
}

func (e *environment) close() {
	if e.opened != nil {
		_ = e.opened.Close() // everything is committed by now
	}
}

// writer finds a writer by name. No name gives the zero writer.
func (e *environment) writer(name string) (home *personalize.Home, writer store.Writer, err error) {
	if home, err = e.home(); err == nil && name != "" {
		writer, err = home.Writer(name)
	}
	return home, writer, err
}

// readerFlags choose the model and the language.
type readerFlags struct {
	Writer string `placeholder:"W" help:"Read as this writer's model does; without it, the base reads."`
	Lang   string `placeholder:"L" help:"The language. The default is the writer's, else en."`
}

// packs leaves the home untouched.
func (e *environment) packs() (*models.Packs, error) { return personalize.OpenPacks(e.folder) }

// writerOrBase is writer, but with no name it leaves the database unopened: the home has only packs.
func (e *environment) writerOrBase(name string) (*personalize.Home, store.Writer, error) {
	if name != "" {
		return e.writer(name)
	}
	packs, err := e.packs()
	return &personalize.Home{Packs: packs}, store.Writer{}, err
}

func (e *environment) library(name string) (*notes.Library, error) {
	home, writer, err := e.writerOrBase(name)
	return &notes.Library{Home: home, Writer: writer, Progress: e.progress(rebuilding)}, err
}

const rebuilding = "Rebuilding the personal model"

func (e *environment) model(flags readerFlags) (model personalize.Model, language string, err error) {
	home, writer, err := e.writerOrBase(flags.Writer)
	if writer = personalize.In(writer, flags.Lang); err == nil {
		model, err = home.Model(e.ctx, writer, e.progress(rebuilding))
	}
	return model, writer.Language, err
}

// warnOfStarter speaks once, when a starter model reads for someone who has not enrolled.
func (e *environment) warnOfStarter(model personalize.Model) {
	if model.Untaught() && !e.warned {
		fmt.Fprintln(e.stderr, "inkfit:", personalize.StarterNotice, enrolAdvice)
		e.warned = true
	}
}

const enrolAdvice = "To enrol, copy 30 lines under Teach in the window, or use inkfit prompts, import and personalize with --lang."

// print gives the result as JSON, or else as text.
func (e *environment) print(result any, text string) error {
	if e.json {
		encoder := json.NewEncoder(e.stdout)
		encoder.SetEscapeHTML(false)
		return encoder.Encode(result)
	}
	_, err := io.WriteString(e.stdout, printable(text))
	return err
}

func (e *environment) complain(err error) {
	for line := range strings.Lines(err.Error() + "\n") {
		fmt.Fprint(e.stderr, "inkfit: ", printable(line))
	}
}

// printable keeps labels and file names from steering the terminal.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) && r != '\n' {
			return unicode.ReplacementChar
		}
		return r
	}, text)
}

// progress draws a bar on a terminal. Elsewhere it prints a line every few seconds.
func (e *environment) progress(task string) func(share float64) {
	const steps = 1000
	if file, ok := e.stderr.(*os.File); ok && term.IsTerminal(int(file.Fd())) {
		bar := progressbar.NewOptions(steps, progressbar.OptionSetDescription(task), progressbar.OptionSetWriter(file), progressbar.OptionClearOnFinish())
		return func(share float64) { _ = bar.Set(int(share * steps)) }
	}
	var printing sync.Mutex
	last := time.Now()
	return func(share float64) {
		printing.Lock()
		defer printing.Unlock()
		if time.Since(last) > 5*time.Second {
			fmt.Fprintf(e.stderr, "%s: %.0f%%\n", task, 100*share)
			last = time.Now()
		}
	}
}
