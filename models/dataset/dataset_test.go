package dataset

import (
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"inkfit/internal/check"
	"inkfit/models/lm"
)

func TestLabelsLoseTheSpacesThatTranscribersAdded(t *testing.T) {
	if got := tidyLabel(`He said " it ' s late " , ( twice ) .`); got != `He said "it's late", (twice).` {
		t.Error(got)
	}
}

func sharedData(t *testing.T) string {
	const data = "../../../shared/data"
	if _, err := os.Stat(data); err != nil {
		t.Skip("needs the fonts and text in ../shared")
	}
	return data
}

func TestValidationSharesNoWordOrFontWithTraining(t *testing.T) {
	data := sharedData(t)
	text, random := check.Must(ReadText(data, "en")), rand.New(rand.NewPCG(1, 1))
	text.jottings = func(_ *rand.Rand, word func() string) string { return word() }
	seen := map[string]Split{}
	for _, split := range []Split{Training, Validation} {
		names := lm.Words(strings.ReplaceAll(strings.ToLower(text.WordLine(20000, split, random)), "'s", ""))
		for _, font := range check.Must(ReadFonts(data, split)) {
			names = append(names, font.Name+" font")
		}
		for _, name := range names {
			if seen[name] == Training && split == Validation {
				t.Errorf("%q is on both sides", name)
			}
			seen[name] = split
		}
		if fonts := len(slices.DeleteFunc(names, func(name string) bool { return !strings.HasSuffix(name, " font") })); fonts < map[Split]int{Training: 134, Validation: 10}[split] {
			t.Errorf("%s has %d fonts", split, fonts)
		}
	}
}
