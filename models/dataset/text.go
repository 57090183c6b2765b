package dataset

import (
	"math/rand/v2"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"inkfit/ink"
	"inkfit/ink/format"
	"inkfit/ink/synth"
)

const largestCorpus = 1 << 30

// Text is English to write and to learn from.
type Text struct {
	Sentences []string
	Words     []string // a word list, with names
	names     []string
	common    []string // the words of the sentences, as often as they occur
}

var (
	keyboardSigns = strings.NewReplacer("‘", "'", "’", "'", "“", `"`, "”", `"`, "—", " - ", "–", "-")
	stockNames    = regexp.MustCompile(`\b(Tom|Mary)\b`)
	plainWord     = regexp.MustCompile(`^[a-z]+$`)
)

// ReadText reads the English corpora in the data folder.
func ReadText(data string) (*Text, error) {
	var corpora [3][]string
	for i, name := range []string{"scowl/american-english.gz", "commonvoice/en.txt.gz", "tatoeba/en.txt.gz"} {
		content, err := format.ReadText(filepath.Join(data, "text", name), largestCorpus)
		if err != nil {
			return nil, err
		}
		for row := range strings.Lines(keyboardSigns.Replace(content)) {
			if row = ink.CleanText(row); row != "" && isKeyboardText(row) {
				corpora[i] = append(corpora[i], row)
			}
		}
	}
	t := &Text{Sentences: corpora[1]}
	t.Words = slices.DeleteFunc(corpora[0], func(word string) bool { return strings.HasSuffix(word, "'s") })
	t.names = slices.DeleteFunc(slices.Clone(t.Words), func(word string) bool { return word[0] > 'Z' })
	random := rand.New(rand.NewPCG(1, 1))
	for _, sentence := range corpora[2] {
		// Tatoeba is mostly short dialogue between two people: keep more of its longer
		// sentences, and give its speakers other names.
		if random.IntN(60) < len(sentence) {
			t.Sentences = append(t.Sentences, stockNames.ReplaceAllStringFunc(sentence, func(string) string { return pick(t.names, random) }))
		}
	}
	for _, sentence := range corpora[1] {
		t.common = append(t.common, slices.DeleteFunc(strings.Fields(sentence), func(word string) bool { return !plainWord.MatchString(word) })...)
	}
	return t, nil
}

func pick[T any](from []T, random *rand.Rand) T { return from[random.IntN(len(from))] }

// NoteLine is a stretch of sentences of at least the given length, in which jottingShare of the
// words are replaced by numbers, names and signs, and as many by rare words.
func (t *Text) NoteLine(length int, jottingShare float64, random *rand.Rand) string {
	word := func() string {
		if random.IntN(3) == 0 {
			return pick(t.common, random)
		}
		return pick(t.Words, random)
	}
	words := strings.Fields(pick(t.Sentences, random))
	words = words[random.IntN(len(words))*random.IntN(2):]
	line := ""
	for len(line) < length {
		if len(words) == 0 {
			words = strings.Fields(pick(t.Sentences, random))
		}
		switch draw := random.Float64(); {
		case draw < jottingShare:
			words[0] = synth.Jotting(random, word)
		case draw < 2*jottingShare:
			words[0] = word()
		}
		line, words = line+" "+words[0], words[1:]
	}
	if random.Float64() < 0.07 {
		line = strings.ToUpper(line)
	}
	return line[1:]
}
