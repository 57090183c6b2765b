// Command inkfit-lab makes training material and measures the recognizer.
package main

import "github.com/alecthomas/kong"

// dataFlag is shared by the commands that read public ink and text.
type dataFlag struct {
	Data string `default:"../shared/data" help:"Folder of public ink and text."`
}

var commands struct {
	PackInk     packInkCommand     `cmd:"" help:"Gather the real training ink into one small file."`
	Synth       synthCommand       `cmd:"" help:"Write labelled lines in handwriting fonts."`
	LM          lmCommand          `cmd:"" name:"lm" help:"Build a language model, and describe its corpora."`
	Adapt       adaptCommand       `cmd:"" help:"Try fine-tuning settings on the writers kept out of the base model."`
	Decode      decodeCommand      `cmd:"" help:"Try decoding settings, and calibrate confidence, on those writers."`
	Run         runCommand         `cmd:"" help:"Run experiments, and any controls that have no result yet."`
	Results     resultsCommand     `cmd:"" help:"Write the experiments' table and plots."`
	BuildPack   buildPackCommand   `cmd:"" help:"Build packs for described scripts, from fonts and text alone."`
	Scripts     scriptsCommand     `cmd:"" help:"Score such packs on validation lines, and on simulated writers."`
	Tasks       tasksCommand       `cmd:"" help:"Compare a model for each language with one encoder for all."`
	Glyphs      glyphsCommand      `cmd:"" help:"Score a pack on single glyphs drawn with a pen."`
	Pages       pagesCommand       `cmd:"" help:"Assemble lines into pages, and measure layout, orientation and search on them."`
	French      frenchCommand      `cmd:"" help:"Score French composed from real writers' letters with grafted accents."`
	Robust      robustCommand      `cmd:"" help:"Measure personalizing with wrong labels, a new symbol, its forecast and chosen prompts."`
	Bench       benchCommand       `cmd:"" help:"Time reading and fine-tuning beside their baselines."`
	Sheet       sheetCommand       `cmd:"" help:"Draw a contact sheet of training lines, of fonts or of a lines file."`
	TuningLines tuningLinesCommand `cmd:"" help:"Write the lines of the writers kept out of the base model."`
}

func main() {
	command := kong.Parse(&commands, kong.Description("Makes training material for inkfit, and measures it."))
	command.FatalIfErrorf(command.Run())
}
