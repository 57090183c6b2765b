package lm

import (
	"math"
	"slices"
	"unicode"

	"inkfit/models/ctc"
)

// Settings weigh language against ink.
type Settings struct {
	Weight float64 `json:"weight"` // of a log probability
	Bonus  float64 `json:"bonus"`  // for each character, so that the cost of text does not favour short readings
	// Ceiling is the most that one character can cost, in nats, so that names and numbers survive.
	Ceiling float64 `json:"ceiling"`
	// LexiconShare is the prior chance that a word comes from the writer's lexicon.
	LexiconShare float64 `json:"lexicon_share"`
}

// ownSymbolCost is what a character that the language never had costs, in nats. It is on the
// alphabet only because this writer uses it.
const ownSymbolCost = 4

// Scorer joins a language model and a lexicon for the beam search.
type Scorer struct {
	model      *Model
	lexicon    Lexicon
	settings   Settings
	characters []character // by class
	space      character
}

type character struct {
	text           string
	symbol         byte
	inWord, accent bool
	own            bool
}

// State is what a Scorer remembers of the text so far.
type State struct {
	context  Context
	matches  matches
	spelled  float32 // the language model's log probability of the word so far
	credited float32 // the log probability that the word has been given so far
}

// NewScorer scores the classes of an alphabet, whose last ownSymbols the writer added.
func NewScorer(model *Model, lexicon Lexicon, alphabet []rune, ownSymbols int, settings Settings) *Scorer {
	s := &Scorer{model: model, lexicon: lexicon, settings: settings, characters: make([]character, 1, len(alphabet)+1)}
	for i, r := range slices.Concat(alphabet, []rune{' '}) {
		own := i >= len(alphabet)-ownSymbols && r != ' '
		s.characters = append(s.characters, character{string(r), model.Symbol(r), InWord(r), unicode.IsMark(r) && !ctc.StandsFirst(r), own})
	}
	s.space = s.characters[len(alphabet)+1]
	return s
}

// Start is the state at the start of a line, which may well be in the middle of a sentence.
func (s *Scorer) Start() State {
	state, _ := s.next(State{}, s.space)
	return state
}

// Next is the log score of adding a class.
func (s *Scorer) Next(state State, class int) (State, float64) {
	c := s.characters[class]
	if c.accent && state.matches.length == 0 {
		return state, -40 // an accent needs a letter to stand on
	}
	state, logProbability := s.next(state, c)
	return state, s.settings.Weight*logProbability + s.settings.Bonus
}

// End is the log score of stopping, which ends a word as a space does.
func (s *Scorer) End(state State) float64 {
	_, logProbability := s.next(state, s.space)
	return s.settings.Weight * logProbability
}

// next treats each word as drawn either from the lexicon or, letter by letter, from the model.
func (s *Scorer) next(state State, c character) (State, float64) {
	context, logProbability := s.model.Next(state.context, c.symbol)
	switch {
	case c.own:
		logProbability = max(logProbability, -ownSymbolCost)
	case c.accent: // a stray mark should not put one where the language never does
		logProbability = max(logProbability, -2*s.settings.Ceiling)
	default:
		logProbability = max(logProbability, -s.settings.Ceiling)
	}
	spelled := float64(state.spelled) + logProbability
	next, listed := State{context: context, matches: s.lexicon.all()}, 0.0
	if c.inWord {
		next.matches = s.lexicon.narrow(state.matches, c.text)
		listed = float64(next.matches.end - next.matches.first)
	} else if s.lexicon.complete(state.matches) {
		listed = max(math.Exp(logProbability), 0.1) // a listed word may end where the model would not
	}
	total := spelled
	if listed > 0 {
		total = math.Log(math.Exp(spelled) + s.settings.LexiconShare*listed/float64(len(s.lexicon)))
	}
	if c.inWord {
		next.spelled, next.credited = float32(spelled), float32(total)
	}
	return next, total - float64(state.credited)
}

// Cost is the mean negative log probability of a label's characters and of its end.
func (s *Scorer) Cost(label []int) float64 {
	state, total := s.Start(), 0.0
	for _, class := range label {
		var logProbability float64
		state, logProbability = s.next(state, s.characters[class])
		total -= logProbability
	}
	_, end := s.next(state, s.space)
	return (total - end) / float64(len(label)+1)
}
