package dataset

import (
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"inkfit/ink"
	"inkfit/ink/format"
	"inkfit/internal/check"
	"inkfit/models/ctc"
)

func TestCleaningKeepsOnlyWhatTheScriptWrites(t *testing.T) {
	for token, want := range map[string]string{
		"(किताब),": "(किताब),", "१२:30।": "१२:30।", "कारBMW": "", "বই": "", "\u093fक": "", "कििक": "",
		"कार्\u200dय": "कार्\u200dय", "का\u200dम\u200c": "काम", "क्\u200c\u200cष": "क्\u200cष",
	} {
		if got := (Script{Unicode: "Devanagari"}).clean(token); got != want {
			t.Errorf("%+q became %+q", token, got)
		}
	}
}

func TestABadDescriptionIsRefusedByName(t *testing.T) {
	for content, cause := range map[string]string{
		`script = "Elvish"`: "no script named", `scrip = "Greek"`: "unknown key", `script = "Greek"`: "needs a name",
		"script = 'Greek'\n[[language]]\ncode = '../el'\nname = 'x'": "a code such as",
	} {
		path := filepath.Join(t.TempDir(), "greek.toml")
		if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
		if _, err := Describe(path, ""); err == nil || !strings.Contains(err.Error(), path) || !strings.Contains(err.Error(), cause) {
			t.Errorf("%q: %v", content, err)
		}
	}
}

func TestEachCorpusSurvivesTheTripToUnitsAndKeepsValidationApart(t *testing.T) {
	data := sharedData(t)
	for _, source := range BuiltInScripts() {
		t.Run(source, func(t *testing.T) {
			t.Parallel()
			script := check.Must(Describe(source, data))
			if err := script.ReadCorpora(nil); err != nil {
				t.Fatal(err)
			}
			for _, language := range script.Languages {
				checkCorpus(t, script, language)
			}
			for _, font := range check.Must(script.ReadFonts(Training)) {
				if strings.Contains(font.Name, "lohit") {
					t.Errorf("%s is on both sides", font.Name)
				}
			}
		})
	}
}

func checkCorpus(t *testing.T, script Script, language Language) {
	c, alphabet := language.Corpus, script.Alphabet()
	for _, text := range slices.Concat(c.Sentences, c.running, c.words, c.validation) {
		if label, unknown := alphabet.Encode(text); alphabet.Decode(label) != text {
			t.Fatalf("%+q came back as %+q, without %+q", text, alphabet.Decode(label), unknown)
		}
	}
	// Cleaning drops what would not come back, so the files as they stand are tried too.
	tokens := strings.Fields(ink.CleanText(check.Must(format.ReadText(script.path(language.Text[0]), largestCorpus))))
	changed := slices.DeleteFunc(slices.Clone(tokens), func(token string) bool { return ctc.Text(ctc.Units(token)) == token })
	if t.Logf("%s: %d of %d raw tokens change: %q", language.Code, len(changed), len(tokens), changed); len(changed) > len(tokens)/2000 {
		t.Error("too many to be slips of typing")
	}
	learned := CountWords([]string{c.LanguageModelText(), c.Line(20000, Training, rand.New(rand.NewPCG(1, 1)))})
	for _, language := range script.Languages { // they share a head
		for _, word := range language.Corpus.validation {
			if learned[word] > 0 {
				t.Fatalf("%s is validation in %s", word, language.Code)
			}
		}
	}
}
