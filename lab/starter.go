package lab

import (
	"context"
	"encoding/json"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"unicode/utf8"

	"inkfit/ink"
	"inkfit/models"
	"inkfit/models/dataset"
	"inkfit/models/lm"
	"inkfit/personalize"
)

// A starter pack has no real ink to choose settings on, so it takes those chosen for French.
var (
	starterDecoding    = lm.Settings{Weight: 0.55, Bonus: 1.3, Ceiling: 7.5, LexiconShare: 0.05}
	starterCalibration = models.Calibration{Slope: 0.79, Offset: 0.41}
)

// Starter says how to build packs from fonts alone. Its tags make inkfit-lab's options.
type Starter struct {
	Output  string   `short:"o" required:"" help:"Folder to hold a pack for each script."`
	Encoder string   `help:"Keep the encoder once, in this folder beside the packs, and not in each."`
	Only    []string `help:"Use only these languages of the scripts."`
	Grams   int      `default:"130000" help:"N-grams in each language model, at 7 bytes each."`
}

// Describe writes all of each script's pack but its weights, and gives the packs' folders.
func (s Starter) Describe(sources []string, data string) (folders []string, err error) {
	const order = 6
	for _, source := range sources {
		script, err := dataset.Describe(source, data)
		if err == nil {
			err = script.ReadCorpora(s.Only)
		}
		folder := filepath.Join(s.Output, script.Name)
		if err == nil {
			err = os.MkdirAll(folder, 0o755)
		}
		if err != nil {
			return nil, err
		}
		pack := models.Pack{Name: script.Name, Alphabet: string(script.Alphabet()), Encoder: s.Encoder, View: ink.Picture, Starter: true, Quantized: true, Calibration: starterCalibration}
		for _, l := range script.Languages {
			language := models.Language{Code: l.Code, Name: l.Name, English: l.English, Decoding: starterDecoding}
			if !slices.Contains(dataset.BuiltInScripts(), source) {
				language.Prompts = choosePrompts(l.Corpus.Sentences)
			}
			pack.Languages = append(pack.Languages, language)
			if err := os.WriteFile(filepath.Join(folder, l.Code+".lm"), lm.Build(l.Corpus.LanguageModelText(), order, s.Grams), 0o644); err != nil {
				return nil, err
			}
		}
		description, err := json.MarshalIndent(pack, "", "  ")
		if err == nil {
			err = os.WriteFile(filepath.Join(folder, "pack.json"), append(description, '\n'), 0o644)
		}
		if folders = append(folders, folder); err != nil {
			return nil, err
		}
	}
	return folders, nil
}

// choosePrompts takes sentences of a line's length that between them show the most characters.
func choosePrompts(sentences []string) []string {
	const wanted, considered = 100, 2000
	fitting := slices.DeleteFunc(slices.Clone(sentences), func(s string) bool { return utf8.RuneCountInString(s) < 20 || utf8.RuneCountInString(s) > 45 })
	slices.Sort(fitting)
	fitting = slices.Compact(fitting)
	rand.New(rand.NewPCG(1, 1)).Shuffle(len(fitting), func(i, j int) { fitting[i], fitting[j] = fitting[j], fitting[i] })
	return personalize.FirstPrompts(fitting[:min(considered, len(fitting))], wanted)
}

// BuildStarter describes the scripts' packs, and trains one encoder with a head for each.
func (l Lab) BuildStarter(ctx context.Context, s Starter, sources []string, data string, options []string) ([]string, error) {
	folders, err := s.Describe(sources, data)
	if err != nil {
		return nil, err
	}
	options = append(slices.Clone(options), "--view", string(ink.Picture))
	for _, source := range sources {
		options = append(options, "--script", source)
	}
	for _, code := range s.Only {
		options = append(options, "--lang", code)
	}
	return folders, l.train(ctx, "starter", folders, data, options)
}
