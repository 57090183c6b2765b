package main

import (
	"context"
	"fmt"
	"io"
	"math/rand/v2"

	"inkfit/ink"
	"inkfit/ink/format"
	"inkfit/lab"
	"inkfit/models"
	"inkfit/personalize"
	"inkfit/personalize/score"
)

type frenchCommand struct {
	linesFlag
	Output string `short:"o" help:"Also write the composed lines, which are synthetic."`
}

// Run writes inkfit's own French prompts, rather than sentences of the corpora behind the models.
func (c frenchCommand) Run() error {
	pack, lines, err := c.open()
	if err != nil {
		return err
	}
	reader, err := pack.NewReader(c.Lang, models.Personal{}, nil)
	if err != nil {
		return err
	}
	defer reader.Close()
	var all []ink.Line
	var units []score.Unit
	var accents, right int
	for i, hand := range personalize.ByWriter(lines) {
		letters, err := lab.Letters(reader, hand)
		if err != nil {
			return err
		}
		composed := lab.ComposeFrench(letters, personalize.Prompts("fr"), 60, rand.New(rand.NewPCG(1, uint64(i))))
		read, err := personalize.Model{Pack: pack}.Transcribe(context.Background(), composed)
		if err != nil {
			return err
		}
		var scored []score.Line
		for k, line := range composed {
			written, kept := lab.Accents(line.Text, read.Texts[k])
			accents, right, scored = accents+written, right+kept, append(scored, score.Line{Truth: line.Text, After: read.Texts[k]})
		}
		if scored != nil {
			all, units = append(all, composed...), append(units, score.Count(scored...))
		}
	}
	fmt.Printf("synthetic French, %d lines from %d writers' letters: CER %+v; %d of %d accented letters right\n", len(all), len(units), score.Compare(units, 1).After, right, accents)
	if c.Output == "" {
		return nil
	}
	return format.WriteFile(c.Output, func(w io.Writer) error { return format.WriteLines(w, all) })
}
