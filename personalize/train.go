package personalize

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"unicode"

	"inkfit/ink"
	"inkfit/models"
	"inkfit/models/ctc"
	"inkfit/models/network"
	"inkfit/personalize/score"
	"inkfit/personalize/tune"
)

const (
	// MinLines is the fewest lines, with different texts, on which a model can be judged.
	MinLines = 8
	// SymbolExamples is how often a character that the base lacks must be written to be learned.
	SymbolExamples = 3
	// ShortestJudged is the fewest letters and digits by which a wrong label can be told from hard writing.
	ShortestJudged = 8
	// manyCharacters of labels, about 80 prompts, hold so much variety that each variant need go to
	// only one learner.
	manyCharacters = 2500
)

// ErrTooFewLines is wrapped by the errors of jobs that need more lines.
var ErrTooFewLines = errors.New("too few lines")

// Depth says how much of the network is tuned.
type Depth string

// The two depths, which the window calls Quick and Thorough.
const (
	Head Depth = "head"
	Full Depth = "full"
)

// Settings are those of the depth.
func (d Depth) Settings() tune.Settings {
	if d == Full {
		return tune.Full
	}
	return tune.Head
}

// Options steer a fine-tuning.
type Options struct {
	Depth    Depth
	Seed     uint64
	Progress func(share float64) // may be nil
	Settings *tune.Settings      // for experiments, which score even a refused model; nil gives the depth's own
}

// training is a finished fine-tuning.
type training struct {
	lines   []ink.Line
	symbols string
	folds   []int  // by line
	leftOut []bool // by line: its ink plainly does not say its label
	tuned   tune.Result
}

// train fine-tunes the base on lines, given what the base reads in each.
func train(ctx context.Context, pack *models.Pack, lines []ink.Line, readings []string, options Options) (t training, err error) {
	base, err := pack.Weights()
	if err != nil {
		return t, err
	}
	t = training{lines: lines, folds: assignFolds(lines, options.Seed), leftOut: findMismatches(lines, readings)}
	t.symbols = newSymbols(ctc.Alphabet(pack.Alphabet), t.texts(-1))
	job := tune.Job{Start: base.WithSymbols(len([]rune(t.symbols))), View: pack.View, Quantized: pack.Quantized, Seed: options.Seed, Progress: options.Progress}
	characters := 0
	for i, line := range lines {
		if !t.leftOut[i] {
			label, _ := ctc.Alphabet(pack.Alphabet + t.symbols).Encode(line.Text)
			job.Examples = append(job.Examples, tune.Example{Normalized: ink.Normalize(line.Strokes), Label: label, Fold: t.folds[i]})
			characters += len(label)
		}
	}
	if job.Settings = options.Depth.Settings(); options.Settings != nil {
		job.Settings = *options.Settings
	} else if characters > manyCharacters {
		job.Uses = 1
	}
	t.tuned, err = job.Run(ctx)
	return t, err
}

// texts are the labels that were trained on, without those of one fold.
func (t training) texts(withoutFold int) (texts []string) {
	for i, line := range t.lines {
		if !t.leftOut[i] && t.folds[i] != withoutFold {
			texts = append(texts, line.Text)
		}
	}
	return texts
}

// model is the writer's model as it will be once stored, in half precision.
func (t training) model() (models.Personal, []byte, error) {
	encoded, err := t.tuned.Mean.Encode()
	if err != nil {
		return models.Personal{}, nil, err
	}
	weights, err := network.Decode(encoded)
	return models.Personal{Symbols: t.symbols, Weights: weights}, encoded, err
}

// TextKey is the same for labels that say the same, whatever their case and spacing.
func TextKey(text string) string { return strings.ToLower(score.Tidy(text)) }

func checkEnough(lines []ink.Line) error {
	texts := map[string]bool{}
	for _, line := range lines {
		texts[TextKey(line.Text)] = true
	}
	if len(texts) < MinLines {
		return fmt.Errorf("%w: personalizing needs at least %d copied or imported lines with different texts, and has %d; about 30 work best", ErrTooFewLines, MinLines, len(texts))
	}
	return nil
}

// assignFolds balances the folds by characters. Lines with the same text share a fold, or each
// would give the other away.
func assignFolds(lines []ink.Line, seed uint64) []int {
	folds, byText, sizes := make([]int, len(lines)), map[string]int{}, make([]int, tune.Folds)
	for _, i := range rand.New(rand.NewPCG(seed, 2)).Perm(len(lines)) {
		key := TextKey(lines[i].Text)
		if _, placed := byText[key]; !placed {
			byText[key] = slices.Index(sizes, slices.Min(sizes))
		}
		folds[i] = byText[key]
		sizes[folds[i]] += len(key)
	}
	return folds
}

// Mismatched says whether ink that was read as reading plainly does not say label: most of it
// differs, or much is missing. usual is the share of characters that this writer's better lines lose.
func Mismatched(label, reading string, usual float64) bool {
	bare := func(text string) string {
		return strings.Map(func(r rune) rune {
			// Each script that is not Latin keeps to a block of 128 code points, or nearly.
			known := unicode.Is(unicode.Latin, r) || strings.ContainsFunc(reading, func(read rune) bool { return read/128 == r/128 })
			if !unicode.IsDigit(r) && (!known || !unicode.In(r, unicode.Letter, unicode.Mark)) {
				return -1 // signs are often misread, and other scripts may be new symbols
			}
			return unicode.ToLower(r)
		}, text)
	}
	label, reading = bare(label), bare(reading)
	written, read := float64(score.Length(label)), float64(score.Length(reading))
	if written < ShortestJudged {
		return false
	}
	return score.Rate(label, reading) > 0.6+usual || read < (0.68-usual)*written || read > (1.5+usual)*written
}

func findMismatches(lines []ink.Line, readings []string) []bool {
	rates := make([]float64, len(lines))
	for i, line := range lines {
		rates[i] = score.Rate(line.Text, readings[i])
	}
	slices.Sort(rates)
	mismatched := make([]bool, len(lines))
	for i, line := range lines {
		mismatched[i] = Mismatched(line.Text, readings[i], rates[len(rates)/4])
	}
	return mismatched
}

// newSymbols are the characters outside the alphabet that the texts show often enough to learn.
func newSymbols(alphabet ctc.Alphabet, texts []string) string {
	_, unknown := alphabet.Encode(strings.Join(texts, " "))
	counts := map[rune]int{}
	var symbols []rune
	for _, r := range unknown {
		if counts[r]++; counts[r] == SymbolExamples {
			symbols = append(symbols, r)
		}
	}
	slices.Sort(symbols)
	return string(symbols)
}

// unspelled are the characters of the lines' labels that an alphabet lacks.
func unspelled(alphabet string, lines []ink.Line) string {
	var missing []rune
	for _, line := range lines {
		for _, r := range line.Text {
			if _, unknown := ctc.Alphabet(alphabet).Encode(string(r)); unknown != nil && !slices.Contains(missing, r) {
				missing = append(missing, r)
			}
		}
	}
	return string(missing)
}
