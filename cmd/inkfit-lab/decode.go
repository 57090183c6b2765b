package main

import (
	"context"
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"strings"

	"gonum.org/v1/gonum/optimize"

	"inkfit/ink"
	"inkfit/lab"
	"inkfit/models"
	"inkfit/personalize"
	"inkfit/personalize/score"
)

type decodeCommand struct {
	linesFlag
	Calibrate bool     `help:"Fit the pack's calibration, and show how well the present one holds."`
	Changes   []string `arg:"" optional:"" help:"One run for each: JSON laid over the language's decoding, such as {\"weight\":0.4,\"quantized\":false}."`
}

func (c decodeCommand) Run() error {
	pack, lines, err := c.open()
	if err != nil {
		return err
	}
	for _, change := range c.Changes {
		changed := *pack
		changed.Languages = slices.Clone(pack.Languages)
		targets := []any{&changed}
		for i := range changed.Languages {
			targets = append(targets, &changed.Languages[i].Decoding)
		}
		for _, target := range targets {
			if err := json.Unmarshal([]byte(change), target); err != nil {
				return err
			}
		}
		read, err := personalize.Model{Pack: &changed}.Transcribe(context.Background(), lines)
		if err != nil {
			return err
		}
		var scored []score.Line
		for i, line := range lines {
			scored = append(scored, score.Line{Truth: line.Text, After: read.Texts[i]})
		}
		cer := func(u score.Unit) float64 { return 100 * float64(u.After) / float64(u.Characters) }
		fmt.Printf("%s: CER %.2f, tidy %.2f, ms %+v\n", change, cer(score.Count(scored...)), cer(score.Count(lab.Tidied(scored)...)), score.LatencyOf(read.Milliseconds))
	}
	if c.Calibrate {
		return c.calibrate(*pack, lines)
	}
	return nil
}

// calibrate fits a logistic curve from words' shares of the beam to whether they are right.
func (c decodeCommand) calibrate(pack models.Pack, lines []ink.Line) error {
	present := pack.Calibration
	pack.Calibration = models.Calibration{Slope: 1}
	reader, err := pack.NewReader(c.Lang, models.Personal{}, nil)
	if err != nil {
		return err
	}
	defer reader.Close()
	var shares, right []float64
	for _, line := range lines {
		reading, err := reader.Read(line.Strokes)
		if err != nil {
			return err
		}
		truth := " " + strings.Join(strings.Fields(spacedSigns.Replace(line.Text)), " ") + " "
		for _, word := range reading.Words() {
			shares, right = append(shares, word.Confidence), append(right, 0)
			if strings.Contains(truth, " "+ink.CleanText(spacedSigns.Replace(word.Text))+" ") {
				right[len(right)-1] = 1
			}
		}
	}
	fit, err := optimize.Minimize(optimize.Problem{Func: func(x []float64) (loss float64) {
		for i, share := range shares {
			loss -= math.Log(math.Abs(1 - right[i] - models.Calibration{Slope: x[0], Offset: x[1]}.Apply(share)))
		}
		return loss
	}}, []float64{1, 0}, nil, nil)
	if err != nil {
		return err
	}
	fmt.Printf("best fit: slope %.2f, offset %.2f\nthe pack's own:\n", fit.X[0], fit.X[1])
	for edges := []float64{0, 0.25, 0.5, 0.7, 0.9, 0.97, 1.01}; len(edges) > 1; edges = edges[1:] {
		var words, promised, kept float64
		for i, share := range shares {
			if p := present.Apply(share); p >= edges[0] && p < edges[1] {
				words, promised, kept = words+1, promised+p, kept+right[i]
			}
		}
		fmt.Printf("  %5.0f words, mean confidence %.2f, right %.2f\n", words, promised/words, kept/words)
	}
	return nil
}

// spacedSigns makes words comparable however a transcriber spaced the punctuation.
var spacedSigns = strings.NewReplacer(".", " . ", ",", " , ", ";", " ; ", ":", " : ", "!", " ! ", "?", " ? ", `"`, ` " `, "(", " ( ", ")", " ) ", "-", " - ", "'", " ' ")
