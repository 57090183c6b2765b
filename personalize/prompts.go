package personalize

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"inkfit/assets"
)

// UsualLines is how many lines a writer is asked to copy at first.
const UsualLines = 30

// Prompts are the sentences that writers copy in a language.
func Prompts(language string) []string {
	text, _ := assets.Files.ReadFile("prompts/" + language + ".txt") // a language may have none
	return strings.FieldsFunc(string(text), func(r rune) bool { return r == '\n' || r == '\r' })
}

const everydaySigns = `.,'"?!:;-()«»`

func everyday(r rune) bool {
	return unicode.IsLetter(r) || unicode.IsDigit(r) || strings.ContainsRune(everydaySigns, r)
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
		if worth /= float64(len(prompt) + 20); worth > most {
			best, most = prompt, worth
		}
	}
	return best
}

// FirstPrompts are the prompts that a new writer who skips none is given.
func FirstPrompts(language string, count int) (chosen []string) {
	prompts := Prompts(language)
	for range min(count, len(prompts)) {
		chosen = append(chosen, NextPrompt(prompts, chosen, nil))
	}
	return chosen
}

// SymbolPrompts show a new symbol among words, as it will be written in notes.
func SymbolPrompts(symbol string) (prompts []string) {
	patterns := []string{"one @ two", "@ milk", "done @", "left @ right", "@ call home", "page 4 @", "red @ blue", "@ buy tea", "start @ end", "Monday @"}
	if first, _ := utf8.DecodeRuneInString(symbol); unicode.IsLetter(first) {
		patterns[0], patterns[3], patterns[6], patterns[8] = "ma@e", "gro@", "@en", "fu@t"
	}
	for _, pattern := range patterns {
		prompts = append(prompts, strings.ReplaceAll(pattern, "@", symbol))
	}
	return prompts
}
