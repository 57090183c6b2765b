package models

import (
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"inkfit/ink"
	"inkfit/ink/augment"
	"inkfit/ink/synth"
	"inkfit/internal/check"
	"inkfit/models/lm"
)

func newReader(t *testing.T, language string) *Reader {
	reader := check.Must(check.Must(OpenPack("")).NewReader(language, Personal{}, nil))
	t.Cleanup(reader.Close)
	return reader
}

// clearly writes in the plain hand, with even gaps.
func clearly(text string) ink.Strokes {
	var strokes ink.Strokes
	for word := range strings.FieldsSeq(text) {
		left := strokes.Bounds().Max.X + 1.6
		strokes = append(strokes, synth.PlainHand().Compose(word, true, nil, rand.New(rand.NewPCG(1, 1))).Strokes.Map(func(p ink.Point) ink.Point {
			return ink.Point{X: p.X + left, Y: p.Y}
		})...)
	}
	for i := range strokes {
		strokes[i].ID = int64(i)
	}
	return strokes
}

func TestClearNamesAndNumbersSurviveTheLanguageModel(t *testing.T) {
	pack := check.Must(OpenPack(""))
	pack.Calibration, pack.Languages[0].Decoding = Calibration{Slope: 1}, lm.Settings{}
	inkAlone, reader, clear := check.Must(pack.NewReader("en", Personal{}, nil)), newReader(t, "en"), 0
	defer inkAlone.Close()
	for word := range strings.FieldsSeq(`Nkemdirim $4873.26 Hjalmar syzygy Xhemaj thw teh recieve Bhreathnach Dzhokhar mRNA 7Q4-B kvetch
		Mbeki 2039 ngoma Przybylski qat fjord Szczecin hte adn 3.14159 Ptah B52 kWh Ndlovu zyx Tjark Rhydderch`) {
		// A word is clear if the ink alone leaves little doubt of it.
		strokes := clearly("and then " + word + " was")
		if words := check.Must(inkAlone.Read(strokes)).Words(); len(words) == 4 && words[2].Text == word && words[2].Confidence > 0.9 {
			if clear++; check.Must(reader.Read(strokes)).Text != "and then "+word+" was" {
				t.Errorf("%q became %q", word, check.Must(reader.Read(strokes)).Text)
			}
		}
	}
	if clear < 10 {
		t.Errorf("only %d words were clear", clear)
	}
}

func TestFrenchIsReadWithItsAccents(t *testing.T) {
	const text = "le garçon a déjà mangé au château"
	if got := check.Must(newReader(t, "fr").Read(clearly(text))).Text; got != text {
		t.Error(got)
	}
}

func TestVariantsStayLegible(t *testing.T) {
	const text = "Every variant must stay clear."
	reader, right := newReader(t, "en"), 0
	for _, variant := range augment.Variants(ink.Normalize(clearly(text)), 1) {
		if check.Must(reader.Read(variant.Strokes)).Text == text {
			right++
		}
	}
	if right < 36 {
		t.Errorf("%d of 40 read right", right)
	}
}

func TestTheDeviceDoesNotMatter(t *testing.T) {
	const text = "bring the little kite"
	resampled := func(spacing float64) (strokes ink.Strokes) {
		for _, s := range clearly(text) {
			strokes = append(strokes, ink.Stroke{Points: s.Resample(1 + int(s.Length()/spacing))})
		}
		return strokes
	}
	reader := newReader(t, "en")
	for name, strokes := range map[string]ink.Strokes{
		"slow sampling": resampled(0.35),
		"fast sampling": resampled(0.01),
		"whole pixels":  resampled(0.05).Map(func(p ink.Point) ink.Point { return ink.Point{X: math.Round(9 * p.X), Y: math.Round(9 * p.Y)} }),
		"marks last":    slices.SortedStableFunc(slices.Values(clearly(text)), func(a, b ink.Stroke) int { return min(int(b.Length()*1.2), 1) - min(int(a.Length()*1.2), 1) }),
		"a slope":       clearly(text).Turned(0.2),
	} {
		if got := check.Must(reader.Read(strokes)).Text; got != text {
			t.Errorf("%s: %q", name, got)
		}
	}
}

func TestWordsKnowTheirStrokes(t *testing.T) {
	words := check.Must(newReader(t, "en").Read(clearly("it is, at last"))).Words()
	want := [][]int64{{0, 1, 2, 3}, {4, 5, 6, 7}, {8, 9, 10}, {11, 12, 13, 14, 15}}
	if !slices.EqualFunc(words, want, func(w Word, ids []int64) bool { return slices.Equal(w.Strokes, ids) && w.Confidence > 0.5 }) {
		t.Errorf("%+v", words)
	}
}

func TestDotsFlatStrokesAndVeryLongLinesAreOrdinary(t *testing.T) {
	reader := newReader(t, "en")
	for _, points := range [][]ink.Point{{{X: 5, Y: 5}}, {{}, {X: 9}}, {{}, {Y: 9}}} {
		if reading := check.Must(reader.Read(ink.Strokes{{Points: points}})); len(reading.Text) > 3 || len(reading.Words()) > 1 {
			t.Errorf("%v reads as %q", points, reading.Text)
		}
	}
	long := strings.TrimSpace(strings.Repeat("and the road went ever further ", 60))
	if got := check.Must(reader.Read(clearly(long))).Text; got != long {
		t.Errorf("the long line reads as %q", got)
	}
}

func TestADamagedPackNamesItsFile(t *testing.T) {
	for _, name := range []string{"pack.json", "encoder.safetensors", "head.safetensors", "en.lm"} {
		folder := t.TempDir()
		check.OK(t, os.CopyFS(folder, os.DirFS("../assets/packs/latin")), os.Truncate(filepath.Join(folder, name), 100))
		pack, err := OpenPack(folder)
		if err == nil {
			_, err = pack.NewReader("en", Personal{}, nil)
		}
		if err == nil || !strings.Contains(err.Error(), folder+"): "+name) {
			t.Errorf("%s: got %v", name, err)
		}
	}
}
