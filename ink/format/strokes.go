package format

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"strconv"

	"inkfit/ink"
)

// strokeJSON is a stroke as a lines file holds it.
type strokeJSON struct {
	X column `json:"x"`
	Y column `json:"y"`
	T column `json:"t,omitempty"`
	P column `json:"p,omitempty"`
}

// column is a list of numbers, in which anything else becomes NaN. A plain []float64 would read
// null, which is how JavaScript writes NaN, as zero.
type column []float64

func (c *column) UnmarshalJSON(data []byte) error {
	list, isList := bytes.CutPrefix(data, []byte("["))
	if !isList {
		return nil
	}
	list = bytes.TrimSpace(list[:len(list)-1])
	if *c = make(column, 0, bytes.Count(list, []byte(","))+1); len(list) == 0 {
		return nil
	}
	for item := range bytes.SplitSeq(list, []byte(",")) {
		value, err := strconv.ParseFloat(string(bytes.TrimSpace(item)), 64)
		if err != nil {
			value = math.NaN()
		}
		*c = append(*c, value)
	}
	return nil
}

func strokesToJSON(strokes ink.Strokes) []strokeJSON {
	columns := make([]strokeJSON, len(strokes))
	for i, s := range strokes {
		columns[i].T, columns[i].P = s.Times, s.Pressures
		for _, p := range s.Points {
			columns[i].X, columns[i].Y = append(columns[i].X, p.X), append(columns[i].Y, p.Y)
		}
	}
	return columns
}

// strokesFromJSON checks every stroke, passes over those with no points, and gives each its
// place in the list, from 1, as its ID.
func strokesFromJSON(columns []strokeJSON) (strokes ink.Strokes, err error) {
	if len(columns) > MaxLineStrokes {
		return nil, fmt.Errorf("%d strokes in one line; the limit is %d", len(columns), MaxLineStrokes)
	}
	for i, c := range columns {
		points, err := c.points()
		if err != nil {
			return nil, fmt.Errorf("stroke %d: %w", i+1, err)
		}
		if len(points) > 0 {
			strokes = append(strokes, ink.Stroke{ID: int64(i + 1), Points: points, Times: c.T.ifFinite(), Pressures: c.P.ifFinite()})
		}
	}
	return strokes, nil
}

// ifFinite drops times or pressures that have holes, since reading needs neither.
func (c column) ifFinite() []float64 {
	for _, value := range c {
		if !(math.Abs(value) <= math.MaxFloat64) {
			return nil
		}
	}
	return c
}

func (c strokeJSON) points() ([]ink.Point, error) {
	switch n := len(c.X); {
	case c.X == nil || c.Y == nil:
		return nil, errors.New(`it needs the lists "x" and "y"`)
	case len(c.Y) != n:
		return nil, fmt.Errorf("x has %d values but y has %d", n, len(c.Y))
	case len(c.T) != 0 && len(c.T) != n:
		return nil, fmt.Errorf("x has %d values but t has %d", n, len(c.T))
	case len(c.P) != 0 && len(c.P) != n:
		return nil, fmt.Errorf("x has %d values but p has %d", n, len(c.P))
	}
	points := make([]ink.Point, len(c.X))
	for i := range points {
		if points[i] = (ink.Point{X: c.X[i], Y: c.Y[i]}); !points[i].Valid() {
			return nil, fmt.Errorf("point %d has a coordinate that is not a finite number within ±%g", i+1, ink.MaxCoordinate)
		}
	}
	return points, nil
}
