package main

import (
	"fmt"
	"os"

	"inkfit/ink/format"
	"inkfit/lab"
	"inkfit/models"
	"inkfit/models/dataset"
)

type packInkCommand struct {
	dataFlag
	Output string `short:"o" default:"build/ink.gob.gz"`
}

func (c packInkCommand) Run() error {
	pack, err := models.OpenPack("")
	if err != nil {
		return err
	}
	reader, err := pack.NewReader(models.DefaultLanguage, models.Personal{}, nil)
	if err != nil {
		return err
	}
	defer reader.Close()
	packed, mislabelled, err := lab.PackInk(c.Data, reader)
	if err != nil {
		return err
	}
	fmt.Printf("%d lines, %d words and %d characters; %d left out as mislabelled\n", len(packed.Lines), len(packed.Words), len(packed.Characters), mislabelled)
	return format.WriteFile(c.Output, packed.Write)
}

type tuningLinesCommand struct{ dataFlag }

func (c tuningLinesCommand) Run() error {
	_, tuning, err := dataset.ReadTraining(c.Data, "lines")
	if err != nil {
		return err
	}
	return format.WriteLines(os.Stdout, tuning.All())
}
