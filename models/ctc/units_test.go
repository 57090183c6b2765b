package ctc

import "testing"

func TestSignsStandWhereTheyAreWrittenAndReturnToWhereTheyAreStored(t *testing.T) {
	for text, units := range map[string]string{
		"café":       "cafe\u0301",
		"किताब":      "\u093fकताब",
		"स्थिति":     "\u093fस्थ\u093fत", // before the whole conjunct
		"फ़िर":       "\u093fफ\u093cर",   // and its nukta
		"কোন":        "\u09c7ক\u09beন",   // a sign in two parts, one on either side
		"କୈ":         "\u0b47କ\u0b56",
		"க்கொ":       "க்\u0bc6க\u0bbe", // Tamil has no conjuncts
		"ക്കേ":       "\u0d47ക്ക",
		"क्\u200cषि": "क्\u200c\u093fष",     // a non-joiner parts a conjunct
		"ಕೋ":         "ಕ\u0cc6\u0cc2\u0cd5", // Kannada's signs all follow
	} {
		if got := Units(text); got != units || Text(got) != text {
			t.Errorf("%s became %+q, and then %s", text, got, Text(got))
		}
	}
}
