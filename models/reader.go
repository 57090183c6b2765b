package models

import (
	"runtime"
	"time"

	"golang.org/x/sync/errgroup"

	"inkfit/ink"
	"inkfit/models/ctc"
	"inkfit/models/lm"
	"inkfit/models/network"
)

const (
	beamWidth = 8
	// The least probability at which a class is tried: for a line, and for the other readings of a word.
	lineFloor, wordFloor = 3e-3, 5e-4
)

// Reader reads lines in one language. Several goroutines may use it at once.
type Reader struct {
	network     *network.Forward
	view        ink.View
	alphabet    ctc.Alphabet
	language    *lm.Scorer
	calibration Calibration
}

// NewReader joins the base, a writer's changes to it and their lexicon. Either may be empty.
func (p *Pack) NewReader(languageCode string, personal Personal, lexicon lm.Lexicon) (*Reader, error) {
	language, err := p.Language(languageCode)
	if err != nil {
		return nil, err
	}
	ngrams, err := p.ngrams[languageCode]()
	if err != nil {
		return nil, err
	}
	base, err := p.Weights()
	if err != nil {
		return nil, err
	}
	weights, alphabet := base.With(personal.Weights), ctc.Alphabet(p.Alphabet+personal.Symbols)
	if err := weights.Check(alphabet.Classes()); err != nil {
		return nil, err
	}
	scorer, err := network.NewScorer(weights, p.Quantized)
	if err != nil {
		return nil, err
	}
	return &Reader{scorer, p.View, alphabet, lm.NewScorer(ngrams, lexicon, alphabet, len([]rune(personal.Symbols)), language.Decoding), p.Calibration}, nil
}

// Close frees the reader. Its readings stay usable.
func (r *Reader) Close() { r.network.Close() }

// Reading is a line's text, with what is needed to say more about it.
type Reading struct {
	Text         string
	Milliseconds float64 // from raw strokes to text

	reader         *Reader
	normalized     ink.Strokes
	places, starts []float64 // as in ink.Features
	probabilities  []float32
	best           ctc.Hypothesis
}

// Read reads one line, in any unit of length.
func (r *Reader) Read(strokes ink.Strokes) (Reading, error) {
	started := time.Now()
	reading := Reading{reader: r, normalized: ink.Normalize(strokes)}
	features := r.view.Extract(reading.normalized, ink.Step)
	var err error
	if reading.probabilities, err = r.network.Run(features.Values); err != nil {
		return reading, err
	}
	reading.places, reading.starts = features.Places, features.Starts
	reading.best = r.search(reading.probabilities, r.language.Start(), lineFloor)[0]
	reading.Text = ink.CleanText(r.alphabet.Decode(reading.best.Label))
	reading.Milliseconds = float64(time.Since(started).Microseconds()) / 1000
	return reading, nil
}

func (r Reading) frames() int { return len(r.probabilities) / r.reader.alphabet.Classes() }

func (r *Reader) search(probabilities []float32, from lm.State, floor float64) []ctc.Hypothesis {
	return ctc.Beam[lm.State]{Language: r.language, Width: beamWidth, Floor: floor}.Search(probabilities, r.alphabet.Classes(), from)
}

// OnAllCores calls work with 0 to count - 1, a few at a time, and returns the first error.
func OnAllCores(count int, work func(i int) error) error {
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i := range count {
		group.Go(func() error { return work(i) })
	}
	return group.Wait()
}
