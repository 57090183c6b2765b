package main

import (
	"errors"
	"fmt"
	"strings"

	"inkfit/ink/format"
	"inkfit/personalize"
	"inkfit/personalize/report"
	"inkfit/store"
)

type writersCommand struct {
	List    listWritersCommand   `cmd:"" default:"1" help:"List the writers."`
	Rename  renameWriterCommand  `cmd:"" help:"Give a writer another name."`
	Export  exportWriterCommand  `cmd:"" help:"Save a writer's lines, lexicon, models and notes to one file."`
	Restore restoreWriterCommand `cmd:"" help:"Add a writer from an exported file."`
	Delete  deleteWriterCommand  `cmd:"" help:"Erase a writer and all that is theirs, for good."`
}

type listWritersCommand struct{}

func (listWritersCommand) Run(e *environment) error {
	home, err := e.home()
	if err != nil {
		return err
	}
	writers, err := home.Writers()
	if err != nil {
		return err
	}
	rows := [][]string{{"writer", "language", "lines"}}
	for _, w := range writers {
		rows = append(rows, []string{w.Name, w.Language, fmt.Sprint(w.Lines)})
	}
	return e.print(map[string]any{"writers": writers}, report.Columns(rows))
}

// writerFlag names a writer who must exist.
type writerFlag struct {
	Writer string `required:"" placeholder:"W"`
}

// with runs a change on the writer and, if it works, prints its result.
func (f writerFlag) with(e *environment, change func(*personalize.Home, store.Writer) (result any, text string, err error)) error {
	home, err := e.home()
	if err != nil {
		return err
	}
	writer, err := home.Writer(f.Writer)
	if err != nil {
		return err
	}
	result, text, err := change(home, writer)
	if err != nil {
		return err
	}
	return e.print(result, text)
}

type renameWriterCommand struct {
	writerFlag
	Name string `arg:"" help:"The new name."`
}

func (c renameWriterCommand) Run(e *environment) error {
	return c.with(e, func(home *personalize.Home, w store.Writer) (any, string, error) {
		return map[string]any{"name": c.Name}, fmt.Sprintf("%s is now %s.\n", w.Name, c.Name), home.RenameWriter(w.ID, c.Name)
	})
}

type exportWriterCommand struct {
	writerFlag
	Output string `short:"o" required:"" placeholder:"FILE"`
}

func (c exportWriterCommand) Run(e *environment) error {
	return c.with(e, func(home *personalize.Home, w store.Writer) (any, string, error) {
		return map[string]any{"output": c.Output}, fmt.Sprintf("Saved %s to %s.\n", w.Name, c.Output), home.ExportWriter(w, c.Output)
	})
}

type deleteWriterCommand struct{ writerFlag }

func (c deleteWriterCommand) Run(e *environment) error {
	return c.with(e, func(home *personalize.Home, w store.Writer) (any, string, error) {
		return map[string]any{"deleted": w.Name}, fmt.Sprintf("Erased %s.\n", w.Name), home.DeleteWriter(w.ID)
	})
}

type restoreWriterCommand struct {
	Writer string `placeholder:"W" help:"Restore under this name."`
	File   string `arg:""`
}

func (c restoreWriterCommand) Run(e *environment) error {
	home, err := e.home()
	if err != nil {
		return err
	}
	w, err := home.RestoreWriter(c.File, c.Writer)
	if err != nil {
		return err
	}
	return e.print(w, fmt.Sprintf("Restored %s, with %s.\n", w.Name, report.Count(w.Lines, "line")))
}

type lexiconCommand struct {
	Writer string             `required:"" placeholder:"W"`
	List   listWordsCommand   `cmd:"" default:"1" help:"List the words."`
	Add    addWordsCommand    `cmd:"" help:"Add names and jargon."`
	Remove removeWordsCommand `cmd:"" help:"Remove words."`
}

type listWordsCommand struct{}

func (listWordsCommand) Run(e *environment, lexicon *lexiconCommand) error {
	return writerFlag{lexicon.Writer}.with(e, func(home *personalize.Home, w store.Writer) (any, string, error) {
		words, err := home.Lexicon(w.ID)
		return map[string]any{"words": words}, lineEach(words), err
	})
}

type wordArguments struct {
	File  string   `placeholder:"FILE" help:"Take the words of a text file."`
	Words []string `arg:"" optional:""`
}

func (a wordArguments) edit(e *environment, name string, change func(s *store.Store, writer int64, words []string) error) error {
	return writerFlag{name}.with(e, func(home *personalize.Home, w store.Writer) (_ any, text string, err error) {
		if a.File != "" {
			if text, err = format.ReadText(a.File, personalize.MaxLexiconBytes); err != nil {
				return nil, "", err
			}
		}
		words := personalize.LexiconWords(text + " " + strings.Join(a.Words, " "))
		if len(words) == 0 {
			return nil, "", errors.New(strings.TrimPrefix(a.File+": no words of two characters or more were given", ": "))
		}
		if err := change(home.Store, w.ID, words); err != nil {
			return nil, "", err
		}
		words, err = home.Lexicon(w.ID)
		return map[string]any{"words": words}, fmt.Sprintf("The lexicon now has %s.\n", report.Count(len(words), "word")), err
	})
}

type addWordsCommand struct{ wordArguments }

func (c addWordsCommand) Run(e *environment, lexicon *lexiconCommand) error {
	return c.edit(e, lexicon.Writer, (*store.Store).AddWords)
}

type removeWordsCommand struct{ wordArguments }

func (c removeWordsCommand) Run(e *environment, lexicon *lexiconCommand) error {
	return c.edit(e, lexicon.Writer, (*store.Store).RemoveWords)
}
