package dataset

import (
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"inkfit/ink"
	"inkfit/models/lm"
)

const (
	fewestUses  = 3 // of a unit, for it to join the alphabet
	rarestWords = 2 // uses, at most, of a word that may be kept for validation
	fewestWords = 1000
)

// Corpus is a language's text, cut down to its script. Validation words are in none of the rest.
// They are all rare ones, so that the language model can do without them too.
type Corpus struct {
	Sentences  []string // those that lost nothing
	running    []string // every token, in order, with its punctuation
	words      []string
	validation []string
	byTrigram  [][]string // the words that hold each run of three units
	units      []rune
	digits     []string // ASCII's, and any of the script's own
}

func newCorpus(text tokenized, more string, isHeldOut func(word string) bool) *Corpus {
	c, uses := &Corpus{digits: []string{sharedSigns[:10]}}, map[rune]int{}
	words := slices.Sorted(maps.Keys(text.counts))
	for _, r := range norm.NFD.String(strings.Join(slices.Concat(slices.Concat(text.sentences...), words), "") + strings.Repeat(more, fewestUses)) {
		if uses[r]++; uses[r] == fewestUses {
			c.units = append(c.units, r)
		}
	}
	if own := strings.Map(onlyDigits, more); own != "" {
		c.digits = append(c.digits, own)
	}
	unspellable := func(token string) bool {
		return token == "" || strings.ContainsFunc(norm.NFD.String(token), func(r rune) bool { return uses[r] < fewestUses })
	}
	for _, tokens := range text.sentences {
		kept := slices.DeleteFunc(tokens, func(token string) bool { return unspellable(token) || slices.ContainsFunc(lm.Words(token), isHeldOut) })
		if c.running = append(c.running, kept...); len(kept) == len(tokens) && len(kept) > 0 {
			c.Sentences = append(c.Sentences, strings.Join(kept, " "))
		}
	}
	for _, word := range words {
		switch {
		case unspellable(word) || strings.ContainsFunc(word, unicode.IsDigit):
		case isHeldOut(word):
			c.validation = append(c.validation, word)
		default:
			c.words = append(c.words, word)
		}
	}
	c.indexTrigrams()
	return c
}

func onlyDigits(r rune) rune {
	if unicode.IsDigit(r) {
		return r
	}
	return -1
}

func (c *Corpus) indexTrigrams() {
	places := map[string]int{}
	for _, word := range c.words {
		for units := []rune(" " + word + " "); len(units) >= 3; units = units[1:] {
			trigram := string(units[:3])
			if _, seen := places[trigram]; !seen {
				places[trigram], c.byTrigram = len(c.byTrigram), append(c.byTrigram, nil)
			}
			c.byTrigram[places[trigram]] = append(c.byTrigram[places[trigram]], word)
		}
	}
}

var scriptJottings = strings.Fields(`N N N NN NNN NNNN N.N N:NN NN/NN/NNNN NN-NN NN% N. N) (N) (w) "w" 'w' w: w; w! w? w, w. w-w w/w - L L L`)

// jotting is a number, a lone letter or a word among signs.
func (c *Corpus) jotting(word func() string, random *rand.Rand) string {
	digits, text := []rune(pick(c.digits, random)), ""
	for _, r := range pick(scriptJottings, random) {
		switch r {
		case 'N':
			text += string(pick(digits, random))
		case 'w':
			text += word()
		case 'L':
			for r = 0; !unicode.IsLetter(r); {
				r = pick(c.units, random)
			}
			text += string(r)
		default:
			text += string(r)
		}
	}
	return text
}

// Line has at least so many characters. A training line is running text, or words picked to show
// rare conjuncts; a validation line has held-out words alone. Both have some jottings.
func (c *Corpus) Line(length int, split Split, random *rand.Rand) string {
	next := random.IntN(len(c.running))
	word := pick([]func() string{
		func() string { next++; return c.running[next%len(c.running)] },
		func() string { return pick(c.words, random) },
		func() string { return pick(pick(c.byTrigram, random), random) },
	}, random)
	jottingShare := 0.1
	if split == Validation {
		word = func() string { return pick(c.validation, random) }
	} else if length == 1 {
		jottingShare = 0.5
	}
	line := ""
	for utf8.RuneCountInString(line) <= length {
		if random.Float64() < jottingShare {
			line += " " + c.jotting(word, random)
		} else {
			line += " " + word()
		}
	}
	return ink.CleanText(line)
}

// LanguageModelText is the running text, then every word once, with a few jottings.
func (c *Corpus) LanguageModelText() string {
	random := rand.New(rand.NewPCG(2, 2))
	words := slices.Clone(c.words)
	for range len(c.running) / 40 {
		words = append(words, c.jotting(func() string { return pick(c.words, random) }, random))
	}
	random.Shuffle(len(words), func(i, j int) { words[i], words[j] = words[j], words[i] })
	return strings.Join(slices.Concat(c.running, words), " ")
}
