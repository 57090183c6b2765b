package dataset

import (
	"math"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"inkfit/ink"
	"inkfit/ink/format"
	"inkfit/models/ctc"
)

const (
	// sharedSigns are written in every script.
	sharedSigns = `0123456789.,?!:;-()"'/%`
	// borrowedSigns belong to no one script, and are kept where a corpus uses them: the dandas and the joiners.
	borrowedSigns = "।॥\u200c\u200d"
)

var (
	usualSpelling = strings.NewReplacer(slices.Concat(ink.Chillus, []string{"||", "॥", "|", "।", "।।", "॥", "«", `"`, "»", `"`, "\u200b", "", "\ufeff", "", "\u00ad", ""})...)
	joiners       = regexp.MustCompile(`[\x{200c}\x{200d}]+`)
	// A sign needs a letter to stand on, and a letter takes one vowel.
	straySign = regexp.MustCompile(`(^|[^\pL\pM\x{200c}\x{200d}])\pM|\p{Mc}\p{Mc}\pM\pM`)
)

func isVirama(r rune) bool { return norm.NFD.PropertiesString(string(r)).CCC() == 9 }

// withoutIdleJoiners keeps a joiner only beside a virama and inside a word, where it changes the shape.
func withoutIdleJoiners(token string) string {
	for _, at := range slices.Backward(joiners.FindAllStringIndex(token, -1)) {
		before, _ := utf8.DecodeLastRuneInString(token[:at[0]])
		after, _ := utf8.DecodeRuneInString(token[at[1]:])
		if isVirama(before) && unicode.IsLetter(after) || unicode.IsLetter(before) && isVirama(after) {
			at[0] += len("\u200c")
		}
		token = token[:at[0]] + token[at[1]:]
	}
	return token
}

// clean gives "" for a token with another script's letters, or with signs that no hand would write.
func (s Script) clean(token string) string {
	token = norm.NFC.String(withoutIdleJoiners(token))
	foreign := func(r rune) bool {
		return !unicode.Is(unicode.Scripts[s.Unicode], r) && !strings.ContainsRune(sharedSigns+borrowedSigns, r)
	}
	// The last test fails a second vowel sign, which would be read back onto the next letter.
	if strings.ContainsFunc(token, foreign) || straySign.MatchString(token) || ctc.Text(ctc.Units(token+"क")) != token+"क" {
		return ""
	}
	return token
}

// readTokens cleans the rows of some files, and keeps so many tokens of each.
func (s Script) readTokens(paths []string, most int) (rows [][]string, err error) {
	cleaned := map[string]string{}
	for _, path := range paths {
		content, err := format.ReadText(s.path(path), largestCorpus)
		if err != nil {
			return nil, err
		}
		for row := range strings.Lines(usualSpelling.Replace(keyboardSigns.Replace(content))) {
			tokens := strings.Fields(row)
			tokens = tokens[:min(most, len(tokens))]
			for i, token := range tokens {
				if _, seen := cleaned[token]; !seen {
					cleaned[token] = s.clean(token)
				}
				tokens[i] = cleaned[token]
			}
			rows = append(rows, tokens)
		}
	}
	return rows, nil
}

// tokenized is a language's files, cleaned. A token that was dropped is "".
type tokenized struct {
	sentences [][]string
	counts    map[string]int // of the words of the sentences and the word lists
}

func (s Script) tokenize(language Language) (t tokenized, err error) {
	if t.sentences, err = s.readTokens(language.Text, math.MaxInt); err != nil {
		return t, err
	}
	listed, err := s.readTokens(language.Words, 1)
	t.counts = CountWords(slices.Concat(slices.Concat(t.sentences, listed)...))
	return t, err
}
