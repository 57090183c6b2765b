package synth

import (
	"errors"
	"math/rand/v2"
	"slices"
	"testing"

	"golang.org/x/image/font/gofont/goregular"
	"pgregory.net/rapid"

	"inkfit/assets"
	"inkfit/ink"
	"inkfit/internal/check"
)

const hindi = "कमल नरम सतह"

func hindiFont(t *testing.T) *Font {
	if len(assets.ScriptsIn(hindi)) == 0 {
		t.Skip("needs the display fonts of `make fonts`")
	}
	return check.Must(ParseShapedFont("Noto", assets.Font(hindi), hindi))
}

func TestShapingFormsConjunctsAndMovesSigns(t *testing.T) {
	font := hindiFont(t).shaped
	if conjunct := font.shape([]rune("क्ष")); len(conjunct) != 1 {
		t.Errorf("क्ष has %d glyphs", len(conjunct))
	}
	if moved := font.shape([]rune("कि")); len(moved) != 2 || moved[1].id != font.shape([]rune("क"))[0].id {
		t.Errorf("the sign of कि does not come first: %v", moved)
	}
}

func TestTheHeadlineComesLastOrFirstOrNever(t *testing.T) {
	font := hindiFont(t)
	for habit, place := range map[Headline]func(int) int{HeadlineLast: func(n int) int { return n - 1 }, HeadlineFirst: func(int) int { return 0 }, HeadlineNever: func(int) int { return -1 }} {
		strokes := font.Write("कमल", Habits{Headline: habit, Joins: 1}, rand.New(rand.NewPCG(1, 1))).Strokes
		at := slices.IndexFunc(strokes, func(s ink.Stroke) bool {
			return s.Bounds().Width() > 0.6 && s.Bounds().Height() < 0.25 && s.Bounds().Max.Y < -0.75
		})
		if at != place(len(strokes)) || at >= 0 && strokes[at].Bounds().Width() < 0.85*strokes.Bounds().Width() {
			t.Errorf("with habit %d, the headline is stroke %d of %d", habit, at, len(strokes))
		}
	}
}

func TestWhatAFontLacksIsLeftOutOfInkAndLabel(t *testing.T) {
	if _, err := ParseShapedFont("Go", goregular.TTF, hindi); !errors.Is(err, ErrLacksLetters) {
		t.Error(err)
	}
	if line := hindiFont(t).Write("कमल தமிழ் 12।", Habits{}, rand.New(rand.NewPCG(1, 1))); line.Text != "कमल 12।" {
		t.Error(line.Text)
	}
}

func TestAWarpNeverMirrors(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		move := warp(ink.Point{}, MaxQuirks, rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0)))
		at := ink.Point{X: rapid.Float64Range(-2, 2).Draw(t, "x"), Y: rapid.Float64Range(-2, 2).Draw(t, "y")}
		o, right, down := move(at), move(ink.Point{X: at.X + 1e-4, Y: at.Y}), move(ink.Point{X: at.X, Y: at.Y + 1e-4})
		if determinant := (right.X-o.X)*(down.Y-o.Y) - (right.Y-o.Y)*(down.X-o.X); determinant <= 0 {
			t.Fatal(determinant)
		}
	})
}
