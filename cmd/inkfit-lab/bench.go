package main

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"slices"

	"github.com/klauspost/cpuid/v2"

	"inkfit/ink"
	"inkfit/ink/format"
	"inkfit/ink/synth"
	"inkfit/lab"
	"inkfit/models"
	"inkfit/personalize"
	"inkfit/personalize/report"
)

type benchCommand struct {
	lab.Lab
	Lines   string `help:"Labelled lines. Without them, the synthetic sample writer's."`
	Writer  string `help:"Whose lines are fine-tuned on; by default, those of the writer who has the most."`
	Tuning  bool   `default:"true" negatable:"" help:"Also time fine-tuning, which needs the trainer."`
	Program string `default:"bin/inkfit" help:"The program whose commands are timed on ten times the input."`
	Scale   string `default:"short" enum:"none,short,whole" help:"Whole takes a quarter of an hour."`
}

func (c benchCommand) Run() error {
	pack, err := models.OpenPack(c.Template)
	if err = cmp.Or(err, os.MkdirAll(c.Work, 0o755)); err != nil {
		return err
	}
	lines := synth.SampleLines(personalize.Prompts(models.DefaultLanguage), 1)
	if c.Lines != "" {
		if lines, err = format.ReadLines(c.Lines, format.LabelsRequired); err != nil {
			return err
		}
	}
	const mostRead = 350 // spread evenly; the BiLSTM would take minutes over more
	var sample []ink.Line
	for i := range lines {
		if lines[i].Language = models.DefaultLanguage; i%(len(lines)/mostRead+1) == 0 {
			sample = append(sample, lines[i])
		}
	}
	path := filepath.Join(c.Work, "bench.jsonl")
	if err := format.WriteFile(path, func(w io.Writer) error { return format.WriteLines(w, sample) }); err != nil {
		return err
	}
	races, err := lab.BenchReading(pack, path)
	var scaled []lab.Race
	if c.Scale != "none" && err == nil {
		scaled, err = lab.BenchScale(context.Background(), c.Program, lines, c.Scale == "whole")
	}
	writer := cmp.Or(c.Writer, slices.MaxFunc(personalize.ByWriter(lines), func(a, b []ink.Line) int { return len(a) - len(b) })[0].Writer)
	hand := slices.DeleteFunc(lines, func(line ink.Line) bool { return line.Writer != writer })
	if c.Tuning && len(hand) < personalize.UsualLines+personalize.MinTestLines {
		err = cmp.Or(err, fmt.Errorf("writer %q has too few lines to train and test on", writer))
	}
	for _, depth := range []personalize.Depth{personalize.Head, personalize.Full} {
		if c.Tuning && err == nil {
			races = append(races, lab.Race{})
			races[len(races)-1], err = c.BenchTuning(context.Background(), pack, hand, depth)
		}
	}
	if err != nil {
		return err
	}
	rows := [][]string{{"task", "inkfit", "baseline", "its time", "times as fast"}}
	for _, r := range append(races, scaled...) {
		rows = append(rows, []string{r.Task, fmt.Sprintf("%.2f s", r.Ours), r.Baseline, fmt.Sprintf("%.2f s", r.Theirs), fmt.Sprintf("%.1f", r.Theirs/r.Ours)})
	}
	fmt.Printf("%s, %d cores; reading uses one; %s\n%s", cpuid.CPU.BrandName, runtime.GOMAXPROCS(0), cmp.Or(c.Lines, "synthetic ink"), report.Columns(rows))
	return nil
}
