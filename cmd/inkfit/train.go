package main

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"inkfit/ink"
	"inkfit/ink/format"
	"inkfit/ink/synth"
	"inkfit/personalize"
	"inkfit/personalize/export"
	"inkfit/personalize/report"
)

type trainFlags struct {
	Depth  personalize.Depth `default:"head" enum:"head,full" help:"head is quick; full tunes the whole network."`
	Report string            `placeholder:"FILE" help:"Also save the report: as CSV, JSON or text if the name ends in .csv, .json or .txt, else as HTML."`
}

// prepare checks the report's path before the work, rather than after it.
func (f trainFlags) prepare(e *environment, inputs ...string) (personalize.Options, error) {
	options := personalize.Options{Depth: f.Depth, Seed: e.seed, Progress: e.progress("Fine-tuning")}
	if f.Report == "" {
		return options, nil
	}
	if folder, err := os.Stat(filepath.Dir(f.Report)); err != nil || !folder.IsDir() {
		return options, fmt.Errorf("%s: its folder does not exist", f.Report)
	}
	if file, err := os.Stat(f.Report); err == nil && file.IsDir() {
		return options, fmt.Errorf("%s: this is a folder; name a file in it", f.Report)
	}
	return options, export.Spare(f.Report, inputs...)
}

func (f trainFlags) deliver(e *environment, document report.Document) error {
	if err := e.print(document, document.String()); err != nil || f.Report == "" {
		return err
	}
	return report.Save(f.Report, document)
}

// readLabelled reads lines files. Records that name no writer are given their file's name.
func (e *environment) readLabelled(paths []string, language string) (all []ink.Line, err error) {
	packs, err := e.packs()
	if err != nil {
		return nil, err
	}
	for _, path := range paths {
		lines, err := format.ReadLines(path, format.LabelsRequired)
		if err != nil {
			return nil, err
		}
		if err := personalize.CheckScript(packs, language, lines); err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
		for _, line := range lines {
			line.Writer, line.Language = cmp.Or(line.Writer, path), language
			all = append(all, line)
		}
	}
	return all, nil
}

type demoCommand struct {
	trainFlags
	readerFlags
	Lines string `arg:"" optional:"" help:"One writer's labelled lines. --writer picks one from a file of several."`
}

func (c demoCommand) Run(e *environment) error {
	options, err := c.prepare(e, c.Lines)
	if err != nil {
		return err
	}
	base, language, err := e.model(readerFlags{Lang: c.Lang})
	if err != nil {
		return err
	}
	name, lines := synth.SampleWriter, []ink.Line(nil)
	if c.Lines != "" {
		name, lines, err = c.oneWriter()
	} else if lines = personalize.SampleLines(language, e.seed); len(lines) == 0 {
		err = fmt.Errorf("the sample writer cannot write %s; give a file of labelled lines", language)
	}
	if err != nil {
		return err
	}
	r, err := personalize.Demo(e.ctx, base.Pack, name, language, lines, options)
	if err != nil {
		return err
	}
	return c.deliver(e, r)
}

func (c demoCommand) oneWriter() (name string, lines []ink.Line, err error) {
	if lines, err = format.ReadLines(c.Lines, format.LabelsRequired); err != nil {
		return "", nil, err
	}
	hands := personalize.ByWriter(lines)
	for _, hand := range hands {
		if len(hands) == 1 || hand[0].Writer == c.Writer {
			return cmp.Or(c.Writer, hand[0].Writer, filepath.Base(c.Lines)), hand, nil
		}
	}
	return "", nil, fmt.Errorf("%s: it holds %d writers; pick one, as with --writer %q, or run inkfit cohort on them all", c.Lines, len(hands), hands[0][0].Writer)
}

type personalizeCommand struct {
	trainFlags
	Writer string `required:"" placeholder:"W"`
	Lang   string `placeholder:"L" help:"The default is the writer's. Lines of all the languages that share its script train together."`
}

func (c personalizeCommand) Run(e *environment) error {
	options, err := c.prepare(e)
	if err != nil {
		return err
	}
	home, err := e.home()
	if err != nil {
		return err
	}
	writer, err := home.Writer(c.Writer)
	if err != nil {
		return err
	}
	r, err := home.Personalize(e.ctx, personalize.In(writer, c.Lang), options)
	if err != nil {
		return err
	}
	return c.deliver(e, r)
}

type evaluateCommand struct {
	readerFlags
	Lines []string `arg:"" help:"Labelled lines."`
}

func (c evaluateCommand) Run(e *environment) error {
	model, language, err := e.model(c.readerFlags)
	if err != nil {
		return err
	}
	lines, err := e.readLabelled(c.Lines, language)
	if err != nil {
		return err
	}
	evaluation, err := model.Evaluate(e.ctx, lines, e.seed)
	if err != nil {
		return fmt.Errorf("%s: %w", c.Lines[0], err)
	}
	return e.print(evaluation, evaluation.String())
}

type cohortCommand struct {
	trainFlags
	Writer     string   `placeholder:"W" help:"Only this writer of the files."`
	Lang       string   `placeholder:"L" help:"The language; en by default."`
	TrainLines int      `default:"30" help:"How many of each writer's lines train."`
	Lines      []string `arg:"" help:"Labelled lines that name their writers."`
}

func (c cohortCommand) Validate() error {
	if c.TrainLines < personalize.MinLines {
		return fmt.Errorf("--train-lines must be at least %d", personalize.MinLines)
	}
	return nil
}

func (c cohortCommand) Run(e *environment) error {
	options, err := c.prepare(e, c.Lines...)
	if err != nil {
		return err
	}
	model, language, err := e.model(readerFlags{Lang: c.Lang})
	if err != nil {
		return err
	}
	lines, err := e.readLabelled(c.Lines, language)
	if err != nil {
		return err
	}
	lines = slices.DeleteFunc(lines, func(line ink.Line) bool { return c.Writer != "" && line.Writer != c.Writer })
	cohort, err := personalize.Cohort(e.ctx, model.Pack, lines, c.TrainLines, options)
	if err != nil {
		return err
	}
	return c.deliver(e, cohort)
}
