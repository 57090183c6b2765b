package lm

import (
	"math"
	"strings"
	"testing"
)

const (
	alphabet = " abcdehkmnorstzZ"
	corpus   = "the cat sat on the mat and the cat ate the rat then the rat bade his sad mother a short note "
)

func model(t testing.TB, size int) *Model {
	m, err := Parse(Build(strings.Repeat(corpus, 5), 5, size))
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func TestProbabilitiesSumToOneAfterPruning(t *testing.T) {
	for _, size := range []int{40, 10000} {
		m, context := model(t, size), Context{}
		for _, r := range "the mother tat" {
			sum := 0.0
			for _, symbol := range m.alphabet {
				_, logProbability := m.Next(context, symbol)
				sum += math.Exp(logProbability)
			}
			if math.Abs(sum-1) > 0.08 { // costs are stored in steps of 1/16 nat
				t.Errorf("size %d, before %q: the sum is %g", size, r, sum)
			}
			context, _ = m.Next(context, m.Symbol(r))
		}
	}
}

func cost(t *testing.T, text string, words ...string) float64 {
	s := NewScorer(model(t, 10000), NewLexicon(words), []rune(alphabet), 0, Settings{Weight: 1, Ceiling: 6, LexiconShare: 0.1})
	var label []int
	for _, r := range text {
		label = append(label, strings.IndexRune(alphabet, r)+1)
	}
	return s.Cost(label) * float64(len(text)+1)
}

func TestKnownTextCostsLessAndNoCharacterPassesTheCeiling(t *testing.T) {
	if known, odd, alien := cost(t, "the cat"), cost(t, "hte cta"), cost(t, "zzkZzkz"); known > odd/3 || alien > 6*8+1e-3 {
		t.Errorf("costs: %g, %g, %g", known, odd, alien)
	}
}

func TestTheLexiconFavoursOnlyWholeWords(t *testing.T) {
	for text, favoured := range map[string]bool{"the zorbek sat": true, "Zorbek": true, "the zorbe sat": false, "zorbeks": false} {
		if gain := cost(t, text) - cost(t, text, "zorbek, ok"); gain > 5 != favoured || gain < -1e-3 {
			t.Errorf("%q gains %g", text, gain)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add(Build(corpus, 3, 30))
	f.Fuzz(func(t *testing.T, data []byte) {
		m, err := Parse(data)
		for i, context := 0, (Context{}); err == nil && i < 20; i++ {
			var logProbability float64
			if context, logProbability = m.Next(context, byte(i%5)); math.IsNaN(logProbability) {
				t.Fatal("not a number")
			}
		}
	})
}
