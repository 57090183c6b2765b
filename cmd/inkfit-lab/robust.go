package main

import (
	"fmt"

	"inkfit/lab"
	"inkfit/personalize"
)

type robustCommand struct {
	linesFlag
	Depth  personalize.Depth `default:"head" enum:"head,full"`
	Every  int               `default:"1" help:"Take only every nth writer."`
	Checks []string          `arg:"" enum:"labels,symbols,forecast,prompts"`
}

func (c robustCommand) Run() error {
	pack, lines, err := c.open()
	r := lab.Robustness{Pack: pack, Depth: c.Depth}
	for i, hand := range personalize.ByWriter(lines) {
		if i%max(c.Every, 1) == 0 {
			r.Hands = append(r.Hands, hand)
		}
	}
	checks := map[string]func() (string, error){"labels": r.WrongLabels, "symbols": r.NewSymbols, "forecast": r.Forecasts, "prompts": r.ChosenPrompts}
	for i := 0; err == nil && i < len(c.Checks); i++ {
		var findings string
		if findings, err = checks[c.Checks[i]](); err == nil {
			fmt.Printf("%s: %s\n", c.Checks[i], findings)
		}
	}
	return err
}
