package main

import (
	"context"
	"fmt"
	"io"
	"os"
	"slices"

	"inkfit/ink"
	"inkfit/ink/format"
	"inkfit/lab"
	"inkfit/models"
	"inkfit/personalize"
	"inkfit/personalize/notes"
)

type pagesCommand struct {
	linesFlag
	OnPage int       `default:"15" help:"Lines on a page."`
	Turns  []float64 `help:"Measure layout with the pages turned by each of these degrees."`
	Search bool      `help:"Measure search."`
	Output string    `short:"o" help:"Write the pages as a Xournal++ file."`
	Count  int       `default:"100" help:"Pages to write; they repeat if need be."`
}

func (c pagesCommand) Run() error {
	pack, lines, err := c.open()
	if err != nil {
		return err
	}
	pages := lab.Assemble(lines, c.OnPage, 1)
	if c.Output != "" {
		return format.WriteFile(c.Output, func(w io.Writer) error {
			return lab.WriteXournal(w, slices.Repeat(pages, c.Count/len(pages)+1)[:c.Count])
		})
	}
	reader, err := pack.NewReader(c.Lang, models.Personal{}, nil)
	if err != nil {
		return err
	}
	defer reader.Close()
	remembering := notes.NewLiveReader(reader)
	for _, degrees := range c.Turns {
		result, err := lab.MeasureLayout(context.Background(), remembering, pages, degrees)
		if err != nil {
			return err
		}
		fmt.Printf("turned %3.0f: %.1f%% of lines whole; CER %.2f, against %.2f read singly\n", degrees, result.Whole, result.CER, result.Alone)
	}
	if c.Search {
		return c.search(pack, lines)
	}
	return nil
}

func (c pagesCommand) search(pack *models.Pack, lines []ink.Line) error {
	folder, err := os.MkdirTemp("", "inkfit-search-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(folder)
	home, err := personalize.Open(folder)
	if err != nil {
		return err
	}
	defer home.Close()
	home.Packs.Prefer(pack)
	library := notes.Library{Home: home}
	defer library.Close()
	if _, _, err := library.Add(context.Background(), c.Lines, c.Lang); err != nil {
		return err
	}
	recall, precision, err := lab.MeasureSearch(home, lines)
	fmt.Printf("search: recall %.1f%%, precision %.1f%%\n", recall, precision)
	return err
}
