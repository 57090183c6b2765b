package main

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"inkfit/ink"
	"inkfit/lab"
	"inkfit/models"
	"inkfit/models/ctc"
	"inkfit/models/dataset"
	"inkfit/personalize"
	"inkfit/personalize/report"
	"inkfit/personalize/score"
)

// scriptsFlag is shared by the commands that work on described scripts.
type scriptsFlag struct {
	dataFlag
	Script []string `help:"Descriptions: .toml files, or names of built-in ones. All the built-in ones by default."`
}

func (f scriptsFlag) sources() []string {
	if f.Script == nil {
		return dataset.BuiltInScripts()
	}
	return f.Script
}

// eachLanguage visits every language with its validation writer.
func (f scriptsFlag) eachLanguage(visit func(source string, script dataset.Script, writer dataset.ScriptWriter) error) error {
	for _, source := range f.sources() {
		described, err := dataset.Describe(source, f.Data)
		if err != nil {
			return err
		}
		for _, language := range described.Languages {
			script, writer, err := dataset.FindLanguage(language.Code, f.Data, []string{source}, dataset.Validation)
			if err == nil {
				err = visit(source, script, writer)
			}
			if err != nil {
				return err
			}
		}
	}
	return nil
}

type buildPackCommand struct {
	scriptsFlag
	lab.Lab
	lab.Starter
	Train   bool     `default:"true" negatable:"" help:"Without this, write all but the weights."`
	Options []string `arg:"" optional:"" help:"For the trainer, after --."`
}

func (c buildPackCommand) Run() (err error) {
	if c.Train {
		_, err = c.BuildStarter(context.Background(), c.Starter, c.sources(), c.Data, c.Options)
	} else {
		_, err = c.Describe(c.sources(), c.Data)
	}
	return err
}

func interval(e score.Estimate) string {
	return fmt.Sprintf("%.2f (%.2f to %.2f)", e.CER, e.Low, e.High)
}

type scriptsCommand struct {
	scriptsFlag
	Packs   string            `default:"assets/packs" help:"Folder that holds a pack for each script."`
	Lines   int               `default:"500" help:"Validation lines in each language."`
	Writers int               `default:"2" help:"Simulated writers in each language."`
	Quirks  float64           `default:"2" help:"How far their letters are from the font's; training goes up to 1.6."`
	Depth   personalize.Depth `default:"full" enum:"head,full"`
}

func (c scriptsCommand) Run() error {
	ctx, rows := context.Background(), [][]string{{"language", "validation CER %", "simulated writers' CER %", "errors cut, each"}}
	var everyone []score.Unit
	err := c.eachLanguage(func(_ string, script dataset.Script, writer dataset.ScriptWriter) error {
		pack, err := models.OpenPack(filepath.Join(c.Packs, script.Name))
		if err != nil {
			return err
		}
		language, err := pack.Language(script.Languages[0].Code)
		if err != nil {
			return err
		}
		scored, _, err := personalize.Model{Pack: pack}.Compare(ctx, pack, lab.ValidationLines(writer, language.Code, c.Lines))
		if err != nil {
			return err
		}
		row, cuts := []string{language.Code, interval(score.Compare(score.EachLine(scored), 1).After), "", ""}, []string{}
		for seed := range c.Writers {
			enrolment, test := lab.SimulatedWriter(writer, language, c.Quirks, uint64(seed))
			trial, err := personalize.Trial(ctx, pack, enrolment, test, personalize.Options{Depth: c.Depth, Seed: 1})
			if err != nil {
				return err
			}
			unit := score.Count(trial.Lines...)
			everyone, cuts = append(everyone, unit), append(cuts, fmt.Sprintf("%.0f%%", 100-100*float64(unit.After)/float64(unit.Before)))
			own := score.Compare(everyone[len(everyone)-seed-1:], 1)
			row[2], row[3] = fmt.Sprintf("%.2f to %.2f", own.Before.CER, own.After.CER), strings.Join(cuts, ", ")
		}
		rows = append(rows, row)
		return nil
	})
	if fmt.Print(report.Columns(rows)); len(everyone) > 0 {
		all := score.Compare(everyone, 1)
		fmt.Printf("all %d writers: %s to %s\n", len(everyone), interval(all.Before), interval(all.After))
	}
	return err
}

type tasksCommand struct {
	scriptsFlag
	lab.Lab
	Steps int `default:"600" help:"For each language; the shared encoder takes those of all."`
	Lines int `default:"300" help:"Validation lines in each language."`
}

// Run gives both sides as many lines. The lone models are narrower, as they would have to be to ship.
func (c tasksCommand) Run() error {
	const loneWidth, sharedWidth = 96, 144
	type task struct {
		source, script string
		lines          []ink.Line
	}
	var tasks []task
	err := c.eachLanguage(func(source string, script dataset.Script, writer dataset.ScriptWriter) error {
		tasks = append(tasks, task{source, script.Name, lab.ValidationLines(writer, script.Languages[0].Code, c.Lines)})
		return nil
	})
	ctx := context.Background()
	build := func(name string, sources, only []string, width, steps int) error {
		options := slices.Concat(strings.Fields("--depth 4 --frames 2048 --rate 0.006"), []string{"--width", strconv.Itoa(width), "--steps", strconv.Itoa(steps)})
		_, err := c.BuildStarter(ctx, lab.Starter{Output: filepath.Join(c.Work, name), Only: only, Grams: 130000}, sources, c.Data, options)
		return err
	}
	if err == nil {
		err = build("shared", c.sources(), nil, sharedWidth, c.Steps*len(tasks))
	}
	rows := [][]string{{"language", "alone, CER %", "shared encoder", "difference"}}
	for i := 0; err == nil && i < len(tasks); i++ {
		t, code := tasks[i], tasks[i].lines[0].Language
		if err := build(code, []string{t.source}, []string{code}, loneWidth, c.Steps); err != nil {
			return err
		}
		var packs [2]*models.Pack
		for side, name := range []string{code, "shared"} {
			if packs[side], err = models.OpenPack(filepath.Join(c.Work, name, t.script)); err != nil {
				return err
			}
		}
		var scored []score.Line
		scored, _, err = personalize.Model{Pack: packs[1]}.Compare(ctx, packs[0], t.lines)
		both := score.Compare(score.EachLine(scored), 1)
		rows = append(rows, []string{code, fmt.Sprintf("%.2f", both.Before.CER), fmt.Sprintf("%.2f", both.After.CER), interval(both.Difference)})
	}
	fmt.Print(report.Columns(rows))
	return err
}

type glyphsCommand struct {
	Pack      string `default:"assets/packs/malayalam"`
	Templates string `default:"../shared/data/glyphs/malayalam/malayalam.json"`
}

func (c glyphsCommand) Run() error {
	glyphs, err := lab.ReadTemplates(c.Templates)
	if err != nil {
		return err
	}
	pack, err := models.OpenPack(c.Pack)
	if err != nil {
		return err
	}
	reader, err := pack.NewReader(pack.Languages[0].Code, models.Personal{}, nil)
	if err != nil {
		return err
	}
	defer reader.Close()
	glyphs = slices.DeleteFunc(glyphs, func(glyph ink.Line) bool {
		_, unknown := ctc.Alphabet(pack.Alphabet).Encode(glyph.Text)
		return unknown != nil // such as a Latin letter
	})
	r, err := lab.RecognizeGlyphs(reader, glyphs)
	percent := func(count int) float64 { return 100 * float64(count) / float64(r.Glyphs) }
	fmt.Printf("%d glyphs with %d labels: %.1f%% read exactly; %.1f%% chosen right among the labels, where chance is %.1f%%\n",
		r.Glyphs, r.Labels, percent(r.Read), percent(r.Chosen), 100/float64(r.Labels))
	return err
}
