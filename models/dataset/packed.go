package dataset

import (
	"compress/gzip"
	"encoding/gob"
	"fmt"
	"io"
	"math"
	"os"

	"inkfit/ink"
)

// Piece is a real line, word or character, rounded so that all of them fit in a small file.
type Piece struct {
	Writer, Text string
	Unit         float64   // of Steps, in the writer's own unit of length; for a line, in σ
	Steps        [][]int32 // for each stroke, the moves along x and y from point to point, starting at 0
	Centres      []float64 // a line's: the x of each character, or nil if they were not found
}

// Packed is the real ink that the base trains on.
type Packed struct{ Lines, Words, Characters []Piece }

// NewPiece rounds a line to 1/14 of its σ, and drops points too close to show in the features.
func NewPiece(line ink.Line) Piece {
	const stepsPerSigma, closest = 14, 2.2
	box := line.Strokes.Bounds()
	p := Piece{Writer: line.Writer, Text: line.Text, Unit: max(line.Strokes.Spread(), box.Width()/1000, 1e-3) / stepsPerSigma}
	var last ink.Point
	for _, s := range line.Strokes {
		var steps []int32
		for i, exact := range s.Points {
			at := ink.Point{X: math.Round(exact.X / p.Unit), Y: math.Round(exact.Y / p.Unit)}
			if i == 0 || i == len(s.Points)-1 || at.Distance(last) >= closest {
				steps, last = append(steps, int32(at.X-last.X), int32(at.Y-last.Y)), at
			}
		}
		p.Steps = append(p.Steps, steps)
	}
	return p
}

// Line is the inverse of NewPiece.
func (p Piece) Line() ink.Line {
	line, at := ink.Line{Writer: p.Writer, Text: p.Text, Strokes: make(ink.Strokes, len(p.Steps))}, ink.Point{}
	for i, steps := range p.Steps {
		points := make([]ink.Point, len(steps)/2)
		for k := range points {
			at = ink.Point{X: at.X + p.Unit*float64(steps[2*k]), Y: at.Y + p.Unit*float64(steps[2*k+1])}
			points[k] = at
		}
		line.Strokes[i] = ink.Stroke{ID: int64(i), Points: points}
	}
	return line
}

// Write stores the ink as a gzipped gob.
func (p Packed) Write(w io.Writer) error {
	packed := gzip.NewWriter(w)
	if err := gob.NewEncoder(packed).Encode(p); err != nil {
		return err
	}
	return packed.Close()
}

// ReadPacked is the inverse of Write.
func ReadPacked(path string) (p Packed, err error) {
	file, err := os.Open(path)
	if err != nil {
		return p, fmt.Errorf("%w; `inkfit-lab pack-ink` writes it", err)
	}
	defer file.Close()
	unpacked, err := gzip.NewReader(file)
	if err == nil {
		err = gob.NewDecoder(unpacked).Decode(&p)
	}
	if err != nil {
		return p, fmt.Errorf("%s: %w", path, err)
	}
	return p, nil
}
