package main

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"inkfit/ink/format"
	"inkfit/ink/synth"
	"inkfit/models/dataset"
	"inkfit/models/lm"
)

type lmCommand struct {
	dataFlag
	Lang    string `default:"en" enum:"en,fr"`
	Wordnet string `default:"/usr/share/wordnet" help:"WordNet's folder, whose definitions are prose for English."`
	Order   int    `default:"7"`
	Size    int    `default:"500000" help:"N-grams to keep, at 7 bytes each."`
	Pack    string `default:"assets/packs/latin"`
}

func (c lmCommand) Run() error {
	if c.Order < 2 || c.Order > lm.MaxOrder {
		return fmt.Errorf("the order must be from 2 to %d", lm.MaxOrder)
	}
	for _, path := range dataset.Corpora(c.Data, c.Lang) {
		raw, err := format.ReadText(path, 1<<30)
		if err != nil {
			return err
		}
		describeCorpus(path, raw)
	}
	text, err := dataset.ReadText(c.Data, c.Lang)
	if err != nil {
		return err
	}
	var prose []string
	if c.Lang == "en" {
		if prose, err = dataset.ReadDefinitions(c.Wordnet); err != nil {
			return err
		}
	}
	mixed, err := text.LanguageModelText(c.Data, prose)
	if err != nil {
		return err
	}
	describeCorpus("all, cleaned", mixed)
	return os.WriteFile(filepath.Join(c.Pack, c.Lang+".lm"), lm.Build(mixed, c.Order, c.Size), 0o644)
}

func describeCorpus(name, text string) {
	characters := map[rune]int{}
	for _, r := range text {
		characters[r]++
	}
	odd := slices.DeleteFunc(dataset.Commonest(characters), func(r rune) bool { return r == '\n' || synth.CanWrite(string(r)) })
	words := dataset.Commonest(dataset.CountWords([]string{text}))
	fmt.Printf("%s: %d bytes\n  commonest words: %v\n  odd characters: %q\n", name, len(text), words[:min(20, len(words))], string(odd[:min(20, len(odd))]))
}
