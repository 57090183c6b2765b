package dataset

import (
	"math/rand/v2"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"inkfit/ink/format"
	"inkfit/models/lm"
)

// definition is the start of a WordNet gloss. The quoted examples after it are left out, since
// some come from the Brown corpus, as do the prompts of handwriting collections.
var definition = regexp.MustCompile(`\| ([^";]+)`)

// ReadDefinitions reads WordNet's definitions: varied prose, with the words of every field.
func ReadDefinitions(wordnet string) (definitions []string, err error) {
	for _, part := range []string{"noun", "verb", "adj", "adv"} {
		rows, err := readRows(filepath.Join(wordnet, "data."+part))
		if err != nil {
			return nil, err
		}
		for _, row := range rows {
			if match := definition.FindStringSubmatch(row); match != nil {
				definitions = append(definitions, strings.ReplaceAll(strings.TrimSpace(match[1]), "`", "'"))
			}
		}
	}
	return definitions, nil
}

// LanguageModelText mixes sentences, other prose, the word list and the numbers and names that
// corpora lack. No sentence in it shares five words in a row with a line that is scored.
func (t *Text) LanguageModelText(data string, prose []string) (string, error) {
	scored := map[string]bool{}
	_, tuning, err := ReadTraining(data, "lines")
	if err != nil {
		return "", err
	}
	lines, err := format.ReadLines(DevLines(data), format.LabelsRequired)
	if err != nil {
		return "", err
	}
	for _, line := range append(lines, tuning.All()...) {
		for _, phrase := range phrases(line.Text) {
			scored[phrase] = true
		}
	}
	random := rand.New(rand.NewPCG(2, 2))
	parts := slices.DeleteFunc(slices.Concat(t.Sentences, prose), func(sentence string) bool {
		return slices.ContainsFunc(phrases(sentence), func(phrase string) bool { return scored[phrase] })
	})
	for _, sentence := range parts {
		switch random.IntN(25) {
		case 0:
			parts = append(parts, strings.ToUpper(sentence))
		case 1, 2, 3, 4, 5, 6, 7, 8:
			parts = append(parts, t.jottings(random, func() string { return pick(t.common, random) }))
		}
	}
	parts = append(parts, t.Words...)
	random.Shuffle(len(parts), func(i, j int) { parts[i], parts[j] = parts[j], parts[i] })
	return strings.Join(parts, " "), nil
}

func phrases(text string) (phrases []string) {
	words := lm.Words(strings.ToLower(text))
	for i := 5; i <= len(words); i++ {
		phrases = append(phrases, strings.Join(words[i-5:i], " "))
	}
	return phrases
}
