package dataset

import (
	"path/filepath"
	"testing"

	"inkfit/ink"
	"inkfit/ink/format"
	"inkfit/ink/synth"
	"inkfit/internal/check"
)

func TestPackedInkStaysWithinAFractionOfItsSigma(t *testing.T) {
	line, path := synth.SampleLines([]string{"A jig, in full."}, 1)[0], filepath.Join(t.TempDir(), "ink")
	if err := format.WriteFile(path, Packed{Words: []Piece{NewPiece(line)}}.Write); err != nil {
		t.Fatal(err)
	}
	again := check.Must(ReadPacked(path)).Words[0].Line()
	if again.Text != line.Text || len(again.Strokes) != len(line.Strokes) {
		t.Fatalf("%q has %d strokes", again.Text, len(again.Strokes))
	}
	for i, s := range line.Strokes {
		for _, p := range s.Points {
			nearest := ink.MaxCoordinate
			for _, q := range again.Strokes[i].Points {
				nearest = min(nearest, p.Distance(q))
			}
			if nearest > 0.22*line.Strokes.Spread() {
				t.Fatalf("stroke %d has moved by %g", i, nearest)
			}
		}
	}
}
