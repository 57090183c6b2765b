package ctc

import (
	"regexp"
	"strings"

	"golang.org/x/text/unicode/norm"
)

// leftSigns are the vowel signs, and first halves of vowel signs, that are stored after their
// consonants but written before them.
const leftSigns = "\u093f\u09bf\u09c7\u09c8\u0a3f\u0abf\u0b47\u0bc6\u0bc7\u0bc8\u0d46\u0d47\u0d48\u0dd9\u0ddb"

const (
	consonant = `\p{Lo}[\x{093c}\x{09bc}\x{0a3c}\x{0abc}\x{0b3c}]?` // with its nukta
	// Tamil's virama is not here: it shows as a dot, and joins nothing.
	link     = `\x{200d}?[\x{094d}\x{09cd}\x{0a4d}\x{0acd}\x{0b4d}\x{0d4d}\x{0dca}]\x{200d}?`
	conjunct = `((?:` + consonant + link + `)*` + consonant + `)`
)

var (
	signAfter  = regexp.MustCompile(conjunct + `([` + leftSigns + `])`)
	signBefore = regexp.MustCompile(`([` + leftSigns + `])` + conjunct)
)

// StandsFirst says whether a sign is written before its consonants.
func StandsFirst(r rune) bool { return r > 0x900 && strings.ContainsRune(leftSigns, r) }

// Units is text as the models spell it: decomposed, and in the order in which it stands on the page.
func Units(text string) string { return swapped(signAfter, norm.NFD.String(text)) }

// Text is the inverse of Units, in NFC, for any text whose vowel signs each have a consonant.
func Text(units string) string { return norm.NFC.String(swapped(signBefore, units)) }

func swapped(pair *regexp.Regexp, text string) string {
	if !strings.ContainsFunc(text, StandsFirst) {
		return text
	}
	return pair.ReplaceAllString(text, "$2$1")
}
