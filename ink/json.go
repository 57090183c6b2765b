package ink

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"strconv"
)

// Limits on the ink of one line, far above any real one.
const (
	MaxStrokes    = 20000
	MaxCoordinate = 1e150 // the squares of lengths must stay finite
)

// strokeJSON is a stroke as lines files, exports and the store hold it.
type strokeJSON[N any] struct {
	X []N       `json:"x"`
	Y []N       `json:"y"`
	T []float64 `json:"t,omitempty"`
	P []float64 `json:"p,omitempty"`
}

// coordinate decodes whatever is not a number as NaN. A plain float64 would read null, which
// is how JavaScript writes NaN, as zero.
type coordinate float64

func (c *coordinate) UnmarshalJSON(data []byte) error {
	value, err := strconv.ParseFloat(string(data), 64)
	if err != nil {
		value = math.NaN()
	}
	*c = coordinate(value)
	return nil
}

// MarshalJSON writes [{"x": [...], "y": [...]}, ...], with "t" and "p" where there are any.
func (strokes Strokes) MarshalJSON() ([]byte, error) {
	columns := make([]strokeJSON[float64], len(strokes))
	for i, s := range strokes {
		columns[i].T, columns[i].P = s.Times, s.Pressures
		for _, p := range s.Points {
			columns[i].X, columns[i].Y = append(columns[i].X, p.X), append(columns[i].Y, p.Y)
		}
	}
	return json.Marshal(columns)
}

// UnmarshalJSON checks every stroke, passes over those with no points, and gives each its
// place in the list, from 1, as its ID.
func (strokes *Strokes) UnmarshalJSON(data []byte) error {
	var columns []strokeJSON[coordinate]
	if err := json.Unmarshal(data, &columns); err != nil {
		return err
	}
	if len(columns) > MaxStrokes {
		return fmt.Errorf("%d strokes in one line; the limit is %d", len(columns), MaxStrokes)
	}
	*strokes = make(Strokes, 0, len(columns))
	for i, c := range columns {
		points, err := zipPoints(c)
		if err != nil {
			return fmt.Errorf("stroke %d: %w", i+1, err)
		}
		if len(points) > 0 {
			*strokes = append(*strokes, Stroke{int64(i + 1), points, c.T, c.P})
		}
	}
	return nil
}

func zipPoints(c strokeJSON[coordinate]) ([]Point, error) {
	switch n := len(c.X); {
	case c.X == nil && c.Y == nil:
		return nil, errors.New(`it has no "x" and "y"`)
	case len(c.Y) != n:
		return nil, fmt.Errorf("x has %d values but y has %d", n, len(c.Y))
	case len(c.T) != 0 && len(c.T) != n:
		return nil, fmt.Errorf("x has %d values but t has %d", n, len(c.T))
	case len(c.P) != 0 && len(c.P) != n:
		return nil, fmt.Errorf("x has %d values but p has %d", n, len(c.P))
	}
	points := make([]Point, len(c.X))
	for i := range points {
		points[i] = Point{float64(c.X[i]), float64(c.Y[i])}
		switch size := max(math.Abs(points[i].X), math.Abs(points[i].Y)); {
		case math.IsNaN(size):
			return nil, fmt.Errorf("point %d has a coordinate that is not a finite number", i+1)
		case size > MaxCoordinate:
			return nil, fmt.Errorf("point %d has a coordinate beyond the limit of %g", i+1, MaxCoordinate)
		}
	}
	return points, nil
}
