package notes

import (
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"

	"inkfit/ink"
	"inkfit/models/lm"
)

// sameSpelling gives one form to what is typed or written in two ways. The joiners go last, since
// they are part of the older spellings before them.
var sameSpelling = strings.NewReplacer(slices.Concat(ink.Chillus, []string{
	"œ", "oe", "æ", "ae",
	"\u093c", "", "\u0901", "\u0902", // Devanagari: the nukta is often left out, and the candrabindu written as a dot
	"ত্\u200d", "ৎ", // Bengali khanda ta
	"\u200c", "", "\u200d", "",
})...)

// folded is a text's words without case or accents, and with ASCII digits. Indic vowel signs are
// marks as accents are, but they tell words apart, and stay.
func folded(text string) []string {
	const firstAccent, lastAccent, firstIndic, lastIndic = 0x300, 0x36f, 0x900, 0xdff
	bare := strings.Map(func(r rune) rune {
		switch {
		case r >= firstAccent && r <= lastAccent:
			return -1
		case r >= firstIndic && r <= lastIndic && unicode.IsDigit(r):
			return '0' + r%16 - 6 // every Indic zero's code ends in 6
		}
		return r
	}, norm.NFKD.String(cases.Fold().String(text)))
	return lm.Words(sameSpelling.Replace(bare))
}
