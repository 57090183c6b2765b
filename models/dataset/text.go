package dataset

import (
	"cmp"
	"hash/crc32"
	"maps"
	"math"
	"math/rand/v2"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"inkfit/ink"
	"inkfit/ink/format"
	"inkfit/ink/synth"
	"inkfit/models/lm"
)

const (
	largestCorpus = 1 << 30
	commonWords   = 5000
)

// Text is one language's sentences and words, to write and to learn from.
type Text struct {
	Sentences []string
	Words     []string // every word, with names
	common    []string // the commonest words, each repeated by the square root of its count
	jottings  func(*rand.Rand, func() string) string
}

var (
	// Common Voice has typeset quotes and dashes, and marks gender with a middle dot.
	keyboardSigns = strings.NewReplacer("‘", "'", "’", "'", "ʼ", "'", "“", `"`, "”", `"`, "—", " - ", "–", "-", "…", "...")
	stockNames    = regexp.MustCompile(`\b(Tom|Mary|Marie)\b`)
)

// Corpora lists a language's files of sentences, within the data folder.
func Corpora(data, language string) []string {
	return []string{filepath.Join(data, "text", "commonvoice", language+".txt.gz"), filepath.Join(data, "text", "tatoeba", language+".txt.gz")}
}

// readRows gives a file's rows, cleaned, without those that no font could write.
func readRows(path string) (rows []string, err error) {
	content, err := format.ReadText(path, largestCorpus)
	for row := range strings.Lines(keyboardSigns.Replace(content)) {
		if row = ink.CleanText(row); row != "" && synth.CanWrite(row) {
			rows = append(rows, row)
		}
	}
	return rows, err
}

// ReadText reads a language's corpora in the data folder.
func ReadText(data, language string) (*Text, error) {
	var corpora [3][]string
	for i, path := range append(Corpora(data, language), filepath.Join(data, "text", "scowl", "american-english.gz")) {
		var err error
		if corpora[i], err = readRows(path); err != nil {
			return nil, err
		}
	}
	wordList := slices.DeleteFunc(corpora[2], func(word string) bool { return strings.HasSuffix(word, "'s") })
	names := slices.DeleteFunc(slices.Clone(wordList), func(word string) bool { return word[0] > 'Z' })
	t, random := &Text{Sentences: corpora[0], Words: wordList, jottings: synth.Jotting}, rand.New(rand.NewPCG(1, 1))
	for _, sentence := range corpora[1] {
		// Tatoeba is mostly short dialogue between two people: keep more of its longer
		// sentences, and give its speakers other names.
		if random.IntN(60) < len(sentence) {
			t.Sentences = append(t.Sentences, stockNames.ReplaceAllStringFunc(sentence, func(string) string { return pick(names, random) }))
		}
	}
	counts := CountWords(t.Sentences)
	byCount := Commonest(counts)
	for _, word := range byCount[:min(commonWords, len(byCount))] {
		t.common = append(t.common, slices.Repeat([]string{word}, int(math.Sqrt(float64(counts[word]))))...)
	}
	if language != "en" {
		t.Words, t.jottings = byCount, synth.FrenchJotting
	}
	return t, nil
}

// CountWords counts the words of some sentences.
func CountWords(sentences []string) map[string]int {
	counts := map[string]int{}
	for _, sentence := range sentences {
		for _, word := range lm.Words(sentence) {
			counts[word]++
		}
	}
	return counts
}

// Commonest lists what was counted, the commonest first.
func Commonest[T cmp.Ordered](counts map[T]int) []T {
	return slices.SortedFunc(maps.Keys(counts), func(a, b T) int { return cmp.Or(counts[b]-counts[a], cmp.Compare(a, b)) })
}

// Split is one side of the line between training and validation.
type Split string

// The two sides.
const (
	Training   Split = "train"
	Validation Split = "val"
)

// Holds says whether a word or a font is on this side. One in ten is kept for validation.
func (s Split) Holds(name string) bool {
	return (crc32.ChecksumIEEE([]byte(strings.ToLower(name)))%10 == 0) == (s == Validation)
}

func pick[T any](from []T, random *rand.Rand) T { return from[random.IntN(len(from))] }

// WordLine is a line of common words or, one time in four, of numbers, names and signs. All
// its words are from one side of the split.
func (t *Text) WordLine(length int, split Split, random *rand.Rand) string {
	word := func() string {
		for {
			if word := pick(t.common, random); split.Holds(word) {
				return word
			}
		}
	}
	jottings, line := random.IntN(4) == 0, ""
	for len(line) < length {
		if jottings {
			line += " " + t.jottings(random, word)
		} else {
			line += " " + word() + pick(afterWord, random)
		}
	}
	return sometimesCapitals(line[1:], random)
}

var afterWord = append(make([]string, 22), ",", ",", ".", ".", "?", "'s")

// NoteLine is a stretch of sentences of at least the given length, in which jottingShare of the
// words are replaced by numbers, names and signs, and as many by rare words.
func (t *Text) NoteLine(length int, jottingShare float64, random *rand.Rand) string {
	word := func() string { return pick(pick([][]string{t.common, t.Words, t.Words}, random), random) }
	words := strings.Fields(pick(t.Sentences, random))
	words = words[random.IntN(len(words))*random.IntN(2):]
	line := ""
	for len(line) < length {
		if len(words) == 0 {
			words = strings.Fields(pick(t.Sentences, random))
		}
		switch draw := random.Float64(); {
		case draw < jottingShare:
			words[0] = t.jottings(random, word)
		case draw < 2*jottingShare:
			words[0] = word()
		}
		line, words = line+" "+words[0], words[1:]
	}
	return sometimesCapitals(line[1:], random)
}

func sometimesCapitals(line string, random *rand.Rand) string {
	if random.Float64() < 0.07 {
		return strings.ToUpper(line)
	}
	return line
}

// scrambled replaces each letter with one drawn at random, keeping its case.
func scrambled(text string, random *rand.Rand) string {
	return strings.Map(func(r rune) rune {
		switch {
		case unicode.IsLower(r):
			return 'a' + random.Int32N(26)
		case unicode.IsUpper(r):
			return 'A' + random.Int32N(26)
		}
		return r
	}, text)
}
