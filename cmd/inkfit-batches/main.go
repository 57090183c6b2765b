// Command inkfit-batches streams finished batches to the trainer. It links no C, so one static file
// can be carried to a machine that has a GPU and no Go.
package main

import (
	"os"
	"runtime/debug"

	"github.com/alecthomas/kong"

	"inkfit/ink"
	"inkfit/ink/format"
	"inkfit/models/ctc"
	"inkfit/models/dataset"
)

type command struct {
	dataset.Recipe
	Data     string   `default:"../shared/data" help:"Folder of public fonts and text."`
	Alphabet []string `required:"" sep:"none" help:"The characters of classes 1 and up, once for each head."`
	Frames   int      `default:"4096" help:"Frames in a batch."`
	Seed     uint64   `default:"1"`
	From     uint64   `help:"The step to start at."`
	To       uint64   `help:"The step to stop before."`
	Workers  int      `default:"1" help:"Batches made at once."`
	Lines    string   `help:"Send these labelled lines once, unvaried, in place of training lines."`
}

func main() {
	parsed := kong.Parse(new(command), kong.Description("Streams batches to inkfit's trainer."))
	parsed.FatalIfErrorf(parsed.Run())
}

func (c *command) Run() error {
	var alphabets []ctc.Alphabet
	for _, characters := range c.Alphabet {
		alphabets = append(alphabets, ctc.Alphabet(characters))
	}
	if c.Lines != "" {
		return c.sendLines(alphabets[0])
	}
	sampler, err := dataset.NewSampler(c.Data, c.Recipe)
	if err != nil {
		return err
	}
	debug.SetGCPercent(400) // the ink never dies, and marking it is most of a collection
	inOrder := make(chan chan []byte, c.Workers)
	go func() {
		defer close(inOrder)
		for step := c.From; step < c.To; step++ {
			done := make(chan []byte, 1)
			inOrder <- done
			go func() { done <- sampler.Batch(alphabets, c.Frames, c.Seed, step).Bytes() }()
		}
	}()
	for done := range inOrder {
		if _, err := os.Stdout.Write(<-done); err != nil {
			return err
		}
	}
	return nil
}

func (c *command) sendLines(alphabet ctc.Alphabet) error {
	batch := dataset.NewBatch(c.Frames)
	for line, err := range format.Lines(c.Lines, format.LabelsRequired) {
		if err != nil {
			return err
		}
		features := c.View.Extract(ink.Normalize(line.Strokes), ink.Step)
		label, _ := alphabet.Encode(line.Text)
		if batch.Add(features, label, 0) {
			continue
		}
		if _, err := os.Stdout.Write(batch.Bytes()); err != nil {
			return err
		}
		batch = dataset.NewBatch(max(c.Frames, features.Frames()))
		batch.Add(features, label, 0)
	}
	_, err := os.Stdout.Write(batch.Bytes())
	return err
}
