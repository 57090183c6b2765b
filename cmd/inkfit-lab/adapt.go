package main

import (
	"context"
	"encoding/json"
	"fmt"
	"time"

	"inkfit/ink"
	"inkfit/ink/format"
	"inkfit/lab"
	"inkfit/models"
	"inkfit/personalize"
	"inkfit/personalize/score"
)

// linesFlag is shared by the commands that score a pack on labelled lines.
type linesFlag struct {
	Lines string `default:"build/tuning.jsonl" help:"Labelled lines, such as those of tuning-lines."`
	Pack  string `help:"A pack's folder; the built-in pack by default."`
	Lang  string `default:"en"`
}

func (f linesFlag) open() (*models.Pack, []ink.Line, error) {
	lines, err := format.ReadLines(f.Lines, format.LabelsRequired)
	if err != nil {
		return nil, nil, err
	}
	for i := range lines {
		lines[i].Language = f.Lang
	}
	pack, err := models.OpenPack(f.Pack)
	return pack, lines, err
}

type adaptCommand struct {
	linesFlag
	Depth      personalize.Depth `default:"head" enum:"head,full"`
	TrainLines int               `default:"30"`
	TestLines  int               `default:"80" help:"At most so many for each writer."`
	Changes    []string          `arg:"" help:"One run for each: JSON laid over the depth's settings, such as {\"HeadRate\":0.01}."`
}

func (c adaptCommand) Run() error {
	pack, lines, err := c.open()
	if err != nil {
		return err
	}
	for _, change := range c.Changes {
		settings := c.Depth.Settings()
		if err := json.Unmarshal([]byte(change), &settings); err != nil {
			return err
		}
		var units []score.Unit
		started, each := time.Now(), ""
		for _, hand := range personalize.ByWriter(lines) {
			test := hand[min(len(hand), max(30, c.TrainLines)):min(len(hand), max(30, c.TrainLines)+c.TestLines)]
			if len(test) == 0 {
				continue
			}
			trial, err := personalize.Trial(context.Background(), pack, hand[:c.TrainLines], test, personalize.Options{Depth: c.Depth, Seed: 1, Settings: &settings})
			if err != nil {
				return err
			}
			unit := score.Count(lab.Tidied(trial.Lines)...)
			units, each = append(units, unit), each+fmt.Sprintf(" %d>%d", unit.Before, unit.After)
			if !trial.Activated {
				each += "(refused)"
			}
		}
		result := score.Compare(units, 1)
		fmt.Printf("%s: %.2f to %.2f, cut %.1f%%, %.1f s a writer; edits%s\n", change, result.Before.CER, result.After.CER,
			-100*result.Difference.CER/result.Before.CER, time.Since(started).Seconds()/float64(len(units)), each)
	}
	return nil
}
