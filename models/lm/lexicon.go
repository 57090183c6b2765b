package lm

import (
	"slices"
	"sort"
	"strings"
	"unicode"
	"unicode/utf8"

	"inkfit/models/ctc"
)

// InWord says whether a character is part of a word, rather than a break between two.
func InWord(r rune) bool {
	return unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.IsMark(r) || unicode.Is(unicode.Join_Control, r)
}

func betweenWords(r rune) bool { return !InWord(r) }

// Words splits text into its words.
func Words(text string) []string { return strings.FieldsFunc(text, betweenWords) }

// Lexicon is a writer's words, in ctc.Units, sorted.
type Lexicon []string

// NewLexicon takes the words of the texts. Each may also start with a capital.
// Single characters are left out: favouring them would favour stray marks.
func NewLexicon(texts []string) Lexicon {
	words := make([]string, 0, len(texts))
	for _, text := range texts {
		for word := range strings.FieldsFuncSeq(ctc.Units(text), betweenWords) {
			if _, size := utf8.DecodeRuneInString(word); size < len(word) {
				words = append(words, word)
			}
		}
	}
	// Capitals made from sorted words are all but sorted, which halves the work on a large lexicon.
	slices.Sort(words)
	capitals := make([]string, 0, len(words))
	for _, word := range words {
		if first, size := utf8.DecodeRuneInString(word); unicode.ToUpper(first) != first {
			capitals = append(capitals, string(unicode.ToUpper(first))+word[size:])
		}
	}
	slices.Sort(capitals)
	return slices.Compact(merged(words, capitals))
}

// merged joins two sorted lists.
func merged(a, b []string) []string {
	both := make([]string, 0, len(a)+len(b))
	for len(a) > 0 && len(b) > 0 {
		if b[0] < a[0] {
			a, b = b, a
		}
		both, a = append(both, a[0]), a[1:]
	}
	return append(append(both, a...), b...)
}

// matches are the words that begin with the same length bytes.
type matches struct{ first, end, length int32 }

func (l Lexicon) all() matches { return matches{end: int32(len(l))} }

// narrow keeps the matches that go on with a character.
func (l Lexicon) narrow(m matches, character string) matches {
	words := l[m.first:m.end]
	first := sort.Search(len(words), func(i int) bool { return words[i][m.length:] >= character })
	count := sort.Search(len(words)-first, func(i int) bool { return !strings.HasPrefix(words[first+i][m.length:], character) })
	return matches{m.first + int32(first), m.first + int32(first+count), m.length + int32(len(character))}
}

// complete says whether the shared beginning is itself a word.
func (l Lexicon) complete(m matches) bool { return m.first < m.end && len(l[m.first]) == int(m.length) }
