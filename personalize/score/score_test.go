package score

import (
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"gonum.org/v1/gonum/stat/distuv"

	"inkfit/ink"
)

func TestEditsCountCaseAndPunctuationButNotSpacingOrComposition(t *testing.T) {
	for _, c := range []struct {
		truth, reading string
		edits          int
	}{{"kitten", "sitting", 3}, {"Hi.", "hi", 2}, {"é  a ", "e\u0301 a", 0}, {"abc", "", 3}, {"", "é", 1}, {"ab ba", "ba ab", 4}} {
		wrong := 0
		for _, pair := range Pairs(c.truth, c.reading) {
			if pair.Truth != pair.Reading {
				wrong++
			}
		}
		if got := Edits(c.truth, c.reading); got != c.edits || wrong != c.edits {
			t.Errorf("%+v: %d edits, %d wrong pairs", c, got, wrong)
		}
	}
}

func TestCERPoolsCharactersAndTheDifferenceIsPaired(t *testing.T) {
	// The lines differ widely, but each gains exactly a tenth of its characters.
	c := Compare([]Unit{{1000, 900, 800}, {1000, 100, 0}, {2000, 400, 200}, {1000, 600, 500}}, 1)
	if c.Before.CER != 40 || c.After.CER != 30 || c.Before.High-c.Before.Low < 30 || c.Difference.CER != -10 || c.Difference.High-c.Difference.Low > 0.2 {
		t.Errorf("%+v", c)
	}
}

func TestFewOrFlawlessUnitsClaimNoCertainty(t *testing.T) {
	if one := Compare([]Unit{{100, 9, 3}}, 1); one.After.High != 100 || one.Difference.High <= 0 {
		t.Errorf("one unit: %+v", one)
	}
	if flawless := Compare([]Unit{{50, 0, 0}, {50, 0, 0}}, 1); flawless.After != (Estimate{0, 0, 3}) {
		t.Errorf("no errors: %+v", flawless)
	}
}

func TestIntervalsCoverTheTruthAbout95PercentOfTheTime(t *testing.T) {
	const writers, lines, before, after = 600, 30, 8.0, 5.0
	source := rand.NewPCG(1, 1)
	var covered [3]float64
	for seed := range uint64(writers) {
		units := make([]Unit, lines)
		for i := range units {
			// Lines differ in how hard they are, and both models share a line's hardness and some of its errors.
			characters, hardness := 20+rand.New(source).IntN(30), distuv.Gamma{Alpha: 1.5, Beta: 1.5, Src: source}.Rand()
			errors := func(percent float64) int {
				return int(distuv.Poisson{Lambda: hardness * percent * float64(characters) / 100, Src: source}.Rand())
			}
			shared := errors(after - 1)
			units[i] = Unit{characters, shared + errors(before-after+1), shared + errors(1)}
		}
		c := Compare(units, seed)
		for i, e := range []Estimate{c.Before, c.After, c.Difference} {
			if truth := []float64{before, after, after - before}[i]; e.Low <= truth && truth <= e.High {
				covered[i] += 100.0 / writers
			}
		}
	}
	t.Logf("covered, in percent: %.1f", covered)
	for _, percent := range covered {
		if math.Abs(percent-95) > 2.5 {
			t.Fail()
		}
	}
}

func TestForecastPromisesMoreToWritersWhoGainedMore(t *testing.T) {
	forecast := func(before float64) Forecast {
		return NewForecast(Comparison{Before: Estimate{CER: before}, After: Estimate{5, 3.5, 7}}, 22, 30)
	}
	steep, flat := forecast(20), forecast(3.5)
	if !steep.Worthwhile || flat.Worthwhile || flat.CER != 5 || steep.CER >= 4.5 || steep.Low >= steep.CER || steep.High <= steep.CER {
		t.Errorf("steep %+v, flat %+v", steep, flat)
	}
}

func TestClustersKeepConjunctsWhole(t *testing.T) {
	for _, want := range []string{
		"हि|न्दी| |स्त्री", "ল|ক্ষ্মী", "ଓ|ଡ଼ି|ଆ|କ୍ଷ", "తె|లు|గు|స్త్రీ", "മ|ല|യാ|ളം|ക്ഷ", "ಕ|ನ್ನ|ಡ|ಸ್ತ್ರೀ", "ರ\u200d್ಯಾ|ಜ್\u200c|ಕ", "क्\u200c|ष",
		"த|மி|ழ்|க்|கொ", // Tamil shows its virama, and forms no conjunct
		"d|é|j|à",
	} {
		if got := strings.Join(Clusters(strings.ReplaceAll(want, "|", "")), "|"); got != ink.CleanText(want) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
	line := Line{Truth: "स्त्री की", Before: "स्तु कि", After: "स्त्री क"}
	if clusters, characters := CountClusters(line), Count(line); clusters != (Unit{3, 2, 1}) || characters != (Unit{9, 4, 1}) {
		t.Errorf("by cluster %v, by character %v", clusters, characters)
	}
}

func TestATinyLossIsNotPrintedAsMinusZero(t *testing.T) {
	if math.Signbit(round(-0.001)) {
		t.Error("it is -0")
	}
}
