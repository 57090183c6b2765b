package dataset

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"inkfit/ink"
	"inkfit/ink/format"
	"inkfit/models/ctc"
	"inkfit/models/lm"
)

const (
	// sharedSigns are written in every script.
	sharedSigns = `0123456789.,?!:;-()"'/%`
	// borrowedSigns belong to no one script, and are kept where a corpus uses them: the dandas and the joiners.
	borrowedSigns = "।॥\u200c\u200d"
	fewestUses    = 3 // of a unit, for it to join the alphabet
	rarestWords   = 2 // uses, at most, of a word that may be kept for validation
	fewestWords   = 1000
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

var (
	// Malayalam's chillus have a letter each, but much text still spells them with a joiner.
	usualSpelling = strings.NewReplacer("ണ്\u200d", "ൺ", "ന്\u200d", "ൻ", "ര്\u200d", "ർ", "ല്\u200d", "ൽ", "ള്\u200d", "ൾ", "ക്\u200d", "ൿ",
		"||", "॥", "|", "।", "।।", "॥", "«", `"`, "»", `"`, "\u200b", "", "\ufeff", "", "\u00ad", "")
	joiners = regexp.MustCompile(`[\x{200c}\x{200d}]+`)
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

func (s Script) readCorpus(language Language) (*Corpus, error) {
	sentences, err := s.readTokens(language.Text, largestCorpus)
	if err != nil {
		return nil, err
	}
	listed, err := s.readTokens(language.Words, 1)
	if err != nil {
		return nil, err
	}
	c, all := &Corpus{digits: []string{sharedSigns[:10]}}, slices.Concat(slices.Concat(sentences, listed)...)
	counts, uses := CountWords(all), map[rune]int{}
	for _, r := range norm.NFD.String(strings.Join(all, "") + strings.Repeat(s.More, fewestUses)) {
		if uses[r]++; uses[r] == fewestUses {
			c.units = append(c.units, r)
		}
	}
	if own := strings.Map(onlyDigits, s.More); own != "" {
		c.digits = append(c.digits, own)
	}
	unspellable := func(token string) bool {
		return token == "" || strings.ContainsFunc(norm.NFD.String(token), func(r rune) bool { return uses[r] < fewestUses })
	}
	heldOut := map[string]bool{}
	for word, count := range counts {
		heldOut[strings.ToLower(word)] = heldOut[strings.ToLower(word)] || count <= rarestWords && Validation.Holds(word) && utf8.RuneCountInString(word) > 3
	}
	isHeldOut := func(word string) bool { return heldOut[strings.ToLower(word)] }
	for _, tokens := range sentences {
		kept := slices.DeleteFunc(tokens, func(token string) bool { return unspellable(token) || slices.ContainsFunc(lm.Words(token), isHeldOut) })
		if c.running = append(c.running, kept...); len(kept) == len(tokens) && len(kept) > 0 {
			c.Sentences = append(c.Sentences, strings.Join(kept, " "))
		}
	}
	for _, word := range slices.Sorted(maps.Keys(counts)) {
		switch {
		case unspellable(word) || strings.ContainsFunc(word, unicode.IsDigit):
		case isHeldOut(word):
			c.validation = append(c.validation, word)
		default:
			c.words = append(c.words, word)
		}
	}
	if len(c.running) < fewestWords || len(c.validation) == 0 {
		return nil, fmt.Errorf("%v: %d words in the script %s; a language needs at least %d, and some rare ones", language.Text, len(c.running), s.Unicode, fewestWords)
	}
	c.indexTrigrams()
	return c, nil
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
