package main

import (
	"errors"
	"fmt"
	"strings"

	"inkfit/ink"
	"inkfit/ink/format"
	"inkfit/personalize"
	"inkfit/personalize/notes"
	"inkfit/personalize/report"
	"inkfit/store"
)

type importCommand struct {
	Writer string   `required:"" placeholder:"W" help:"Created if need be."`
	Lang   string   `placeholder:"L" help:"The lines' language. The default is the writer's, else en."`
	Text   string   `placeholder:"FILE" help:"For note files: the sentences that were copied, one a line, in any order."`
	Files  []string `arg:"" help:"Lines files or, with --text, note files."`
}

func (c importCommand) Run(e *environment) error {
	if _, err := store.CleanName(c.Writer); err != nil {
		return fmt.Errorf("--writer: %w", err)
	}
	var lines []ink.Line
	var unmatched []string
	for _, path := range c.Files {
		found, left, err := c.labelled(e, path)
		if err != nil {
			return err
		}
		lines, unmatched = append(lines, found...), append(unmatched, left...)
	}
	home, err := e.home()
	if err != nil {
		return err
	}
	result, err := home.Import(c.Writer, c.Lang, lines)
	if err != nil {
		return fmt.Errorf("%s: %w", strings.Join(c.Files, ", "), err)
	}
	text := fmt.Sprintf("Added %s in %s; %s now has %d.\n", report.Count(result.Added, "line"), result.Language, result.Writer, result.Lines)
	if result.Known > 0 {
		text += fmt.Sprintf("Already stored, and kept once under the newer label: %s.\n", report.Count(result.Known, "line"))
	}
	if result.Unspelled != "" {
		text += fmt.Sprintf("The base model cannot spell %s. Personalizing learns a character from about ten examples.\n", report.Spaced(result.Unspelled))
	}
	if unmatched != nil {
		text += "Left out, since they match no sentence:\n  " + strings.Join(unmatched, "\n  ") + "\n"
	}
	return e.print(struct {
		personalize.Imported
		Unmatched []string `json:"unmatched,omitempty"`
	}{result, unmatched}, text)
}

func (c importCommand) labelled(e *environment, path string) (lines []ink.Line, unmatched []string, err error) {
	if c.Text == "" {
		if format.IsNoteName(path) || format.IsBundle(path) {
			return nil, nil, fmt.Errorf("%s: a note file has no labels; give the sentences that it holds with --text FILE", path)
		}
		lines, err = format.ReadLines(path, format.LabelsRequired)
		return lines, nil, err
	}
	texts, err := notes.ReadSentences(c.Text)
	if err != nil {
		return nil, nil, err
	}
	flags := readerFlags{c.Writer, c.Lang}
	if _, _, err := e.writer(c.Writer); errors.Is(err, store.ErrNotFound) {
		flags.Writer = ""
	}
	pages, _, err := e.readFiles(flags, path)
	if err != nil {
		return nil, nil, err
	}
	if lines, unmatched = notes.Label(pages, texts); lines == nil {
		err = fmt.Errorf("%s: none of its lines says a sentence of %s", path, c.Text)
	}
	return lines, unmatched, err
}

type promptsCommand struct {
	Lang  string `placeholder:"L" help:"The language; en by default."`
	Count int    `default:"30"`
}

func (c promptsCommand) Run(e *environment) error {
	packs, err := e.packs()
	if err != nil {
		return err
	}
	language, err := packs.Language(c.Lang)
	if err != nil {
		return err
	}
	prompts := personalize.FirstPrompts(personalize.PromptsOf(language), c.Count)
	if len(prompts) == 0 && c.Count > 0 {
		return fmt.Errorf("the pack for %s brings no prompts; copy sentences of your own", language.Code)
	}
	if language.Prompts == nil {
		fmt.Fprintln(e.stderr, personalize.PromptsNotice)
	}
	return e.print(map[string]any{"prompts": prompts}, lineEach(prompts))
}

func lineEach(texts []string) string {
	if len(texts) == 0 {
		return ""
	}
	return strings.Join(texts, "\n") + "\n"
}
