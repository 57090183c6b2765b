package main

import (
	"context"

	"inkfit/lab"
)

type runCommand struct {
	dataFlag
	linesFlag
	lab.Lab
	Names []string `arg:"" help:"Experiments, by their files' names without .toml."`
}

func (c runCommand) Run() error {
	_, lines, err := c.open()
	for i := 0; err == nil && i < len(c.Names); i++ {
		err = c.Lab.Run(context.Background(), c.Names[i], c.Data, lines)
	}
	return err
}

type resultsCommand struct {
	lab.Lab
	Output string `short:"o" default:"docs/lab"`
}

func (c resultsCommand) Run() error { return c.WriteResults(c.Output) }
