package main

import (
	"os"
	"runtime/debug"

	"inkfit/ink"
	"inkfit/ink/format"
	"inkfit/models/ctc"
	"inkfit/models/dataset"
)

type batchesCommand struct {
	dataFlag
	dataset.Recipe
	Alphabet string `required:"" help:"The characters of classes 1 and up."`
	Frames   int    `default:"4096" help:"Frames in a batch."`
	Seed     uint64 `default:"1"`
	From     uint64 `help:"The step to start at."`
	To       uint64 `help:"The step to stop before."`
	Lines    string `help:"Send these labelled lines once, unvaried, in place of training lines."`
}

func (c batchesCommand) Run() error {
	alphabet := ctc.Alphabet(c.Alphabet)
	if c.Lines != "" {
		return c.sendLines(alphabet)
	}
	sampler, err := dataset.NewSampler(c.Data, c.Recipe)
	if err != nil {
		return err
	}
	debug.SetGCPercent(200) // the ink never dies, and marking it is most of a collection
	for step := c.From; step < c.To; step++ {
		if err := sampler.Batch(alphabet, c.Frames, c.Seed, step).Write(os.Stdout); err != nil {
			return err
		}
	}
	return nil
}

func (c batchesCommand) sendLines(alphabet ctc.Alphabet) error {
	batch := dataset.NewBatch(c.Frames)
	for line, err := range format.Lines(c.Lines, format.LabelsRequired) {
		if err != nil {
			return err
		}
		features := ink.Extract(ink.Normalize(line.Strokes), ink.Step)
		label, _ := alphabet.Encode(line.Text)
		if batch.Add(features, label) {
			continue
		}
		if err := batch.Write(os.Stdout); err != nil {
			return err
		}
		batch = dataset.NewBatch(max(c.Frames, features.Frames()))
		batch.Add(features, label)
	}
	return batch.Write(os.Stdout)
}

type tuningLinesCommand struct{ dataFlag }

func (c tuningLinesCommand) Run() error {
	_, tuning, err := dataset.ReadTraining(c.Data, "lines")
	if err != nil {
		return err
	}
	return format.WriteLines(os.Stdout, tuning.All())
}
