package personalize

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"inkfit/assets"
	"inkfit/ink"
	"inkfit/models"
	"inkfit/personalize/score"
)

// UsualLines is how many lines a writer is asked to copy at first.
const UsualLines = 30

// Prompts are the built-in sentences that writers copy in a language.
func Prompts(language string) []string {
	text, _ := assets.Files.ReadFile("prompts/" + language + ".txt") // a language may have none
	return strings.FieldsFunc(string(text), func(r rune) bool { return r == '\n' || r == '\r' })
}

// PromptsOf are the sentences that a language's pack brings, or else the built-in ones.
func PromptsOf(language models.Language) (prompts []string) {
	if language.Prompts == nil {
		return Prompts(language.Code)
	}
	for _, prompt := range language.Prompts {
		prompts = append(prompts, ink.CleanText(prompt)) // as a stored line will have it
	}
	return prompts
}

const everydaySigns = `.,'"?!:;-()«»।॥`

func everyday(r rune) bool {
	return unicode.In(r, unicode.Letter, unicode.Mark, unicode.Digit) || strings.ContainsRune(everydaySigns, r)
}

// Missing lists the letters, digits and everyday signs of the prompts that the written texts lack,
// and says how many there are in all.
func Missing(prompts, written []string) (missing []rune, wanted int) {
	all, had := []rune(strings.Join(prompts, "")), strings.Join(written, "")
	slices.Sort(all)
	all = slices.DeleteFunc(slices.Compact(all), func(r rune) bool { return !everyday(r) })
	return slices.DeleteFunc(slices.Clone(all), func(r rune) bool { return strings.ContainsRune(had, r) }), len(all)
}

// NextPrompt is the prompt, neither written nor skipped, that shows the most of what the written
// texts have shown least. It is "" when none is left.
func NextPrompt(prompts, written, skipped []string) string {
	seen := map[rune]float64{}
	for _, r := range strings.Join(written, "") {
		seen[r]++
	}
	best, most := "", -1.0
	for _, prompt := range prompts {
		if slices.Contains(written, prompt) || slices.Contains(skipped, prompt) {
			continue
		}
		worth, here := 0.0, map[rune]float64{}
		for _, r := range prompt {
			here[r]++
			if shown := seen[r] + here[r]; everyday(r) {
				worth += 1 / (shown * shown * shown)
			} else {
				worth += 0.1 / (shown * shown)
			}
		}
		if worth /= float64(utf8.RuneCountInString(prompt) + 20); worth > most {
			best, most = prompt, worth
		}
	}
	return best
}

// FirstPrompts are the prompts that a new writer who skips none is given.
func FirstPrompts(prompts []string, count int) (chosen []string) {
	for range min(count, len(prompts)) {
		if next := NextPrompt(prompts, chosen, nil); next != "" { // a pack may list one twice
			chosen = append(chosen, next)
		}
	}
	return chosen
}

// SymbolPrompts show a new symbol among short words of a language's prompts, as it will be written
// in notes. There are none if the prompts have too few such words.
func SymbolPrompts(prompts []string, symbol string) (lines []string) {
	patterns := []string{"%s @ %s", "@ %s %s", "%s %s @", "%s @ %s", "@ %s %s", "%s %s @", "%s @ %s", "@ %s %s", "%s @ %s", "%s %s @"}
	if first, _ := utf8.DecodeRuneInString(symbol); unicode.IsMark(first) {
		patterns = slices.Repeat([]string{"%s@ %s", "%s %s@"}, len(patterns)/2) // it needs a letter to stand on
	} else if unicode.IsLetter(first) {
		patterns[0], patterns[3], patterns[6], patterns[8] = "%s@%s", "%s %s@", "@%s %s", "%s@ %s"
	}
	var words []string
	for _, word := range slices.Backward(strings.Fields(strings.ToLower(strings.Join(prompts, " ")))) {
		plain := !strings.ContainsFunc(word, func(r rune) bool { return !unicode.In(r, unicode.Letter, unicode.Mark) })
		if length := score.Length(word); plain && length >= 3 && length <= 6 && !slices.Contains(words, word) {
			words = append(words, word)
		}
	}
	for i := 0; i < len(patterns) && len(words) >= 2*len(patterns); i++ {
		lines = append(lines, ink.CleanText(strings.Replace(fmt.Sprintf(patterns[i], words[2*i], words[2*i+1]), "@", symbol, 1)))
	}
	return lines
}
