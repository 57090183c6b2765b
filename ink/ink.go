// Package ink holds pen strokes, their geometry, and the features that the network reads.
package ink

import (
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"math"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// MaxCoordinate keeps the squares of lengths finite.
const MaxCoordinate = 1e100

// Point is a pen position, in any unit of length. Y grows downwards.
type Point struct{ X, Y float64 }

// Distance is the straight distance from p to q.
func (p Point) Distance(q Point) float64 {
	dx, dy := q.X-p.X, q.Y-p.Y
	return math.Sqrt(dx*dx + dy*dy)
}

// Valid says whether both coordinates are numbers within MaxCoordinate.
func (p Point) Valid() bool { return max(math.Abs(p.X), math.Abs(p.Y)) <= MaxCoordinate }

// Towards is the point that lies the given share of the way from p to q.
func (p Point) Towards(q Point, share float64) Point {
	return Point{p.X + share*(q.X-p.X), p.Y + share*(q.Y-p.Y)}
}

// Stroke is the pen's path from touching down to lifting. It has at least one point.
type Stroke struct {
	ID        int64 // stable within a line or a note
	Points    []Point
	Times     []float64 // milliseconds, one a point, or nil
	Pressures []float64 // 0 to 1, one a point, or nil
}

// Length is the arc length of the stroke.
func (s Stroke) Length() float64 {
	length := 0.0
	for i := 1; i < len(s.Points); i++ {
		length += s.Points[i-1].Distance(s.Points[i])
	}
	return length
}

// Strokes is some ink, in the order in which it was written.
type Strokes []Stroke

// Line is one line of ink with what it says, if that is known.
type Line struct {
	Writer   string
	Language string // "" until it is known
	Text     string
	Strokes  Strokes
}

// Box is an upright rectangle.
type Box struct{ Min, Max Point }

// Width is the box's extent along x.
func (b Box) Width() float64 { return b.Max.X - b.Min.X }

// Height is the box's extent along y.
func (b Box) Height() float64 { return b.Max.Y - b.Min.Y }

// Centre is the middle of the box.
func (b Box) Centre() Point { return Point{b.Min.X/2 + b.Max.X/2, b.Min.Y/2 + b.Max.Y/2} }

// Grown is the box with a margin on every side.
func (b Box) Grown(margin float64) Box {
	return Box{Point{b.Min.X - margin, b.Min.Y - margin}, Point{b.Max.X + margin, b.Max.Y + margin}}
}

// Contains says whether p lies in the box or on its edge.
func (b Box) Contains(p Point) bool {
	return p.X >= b.Min.X && p.X <= b.Max.X && p.Y >= b.Min.Y && p.Y <= b.Max.Y
}

// Overlaps says whether two boxes share a point.
func (b Box) Overlaps(other Box) bool {
	return b.Min.X <= other.Max.X && other.Min.X <= b.Max.X && b.Min.Y <= other.Max.Y && other.Min.Y <= b.Max.Y
}

// Union is the smallest box that holds both.
func (b Box) Union(other Box) Box {
	return Box{
		Point{min(b.Min.X, other.Min.X), min(b.Min.Y, other.Min.Y)},
		Point{max(b.Max.X, other.Max.X), max(b.Max.Y, other.Max.Y)},
	}
}

// Bounds is the smallest box that holds the stroke.
func (s Stroke) Bounds() Box {
	// Plain comparisons are several times as fast as min and max, which must allow for NaN.
	low, high := s.Points[0], s.Points[0]
	for _, p := range s.Points[1:] {
		if p.X < low.X {
			low.X = p.X
		} else if p.X > high.X {
			high.X = p.X
		}
		if p.Y < low.Y {
			low.Y = p.Y
		} else if p.Y > high.Y {
			high.Y = p.Y
		}
	}
	return Box{low, high}
}

// Bounds is the smallest box that holds every stroke, or the zero box if there are none.
func (strokes Strokes) Bounds() Box {
	if len(strokes) == 0 {
		return Box{}
	}
	box := strokes[0].Bounds()
	for _, s := range strokes[1:] {
		box = box.Union(s.Bounds())
	}
	return box
}

// Map returns a copy with every point moved.
func (strokes Strokes) Map(move func(Point) Point) Strokes {
	moved := make(Strokes, len(strokes))
	for i, s := range strokes {
		points := make([]Point, len(s.Points))
		for j, p := range s.Points {
			points[j] = move(p)
		}
		s.Points = points
		moved[i] = s
	}
	return moved
}

// Turned is a copy turned about the origin, clockwise on the page, by an angle in radians.
func (strokes Strokes) Turned(angle float64) Strokes {
	sin, cos := math.Sincos(angle)
	return strokes.Map(func(p Point) Point { return Point{p.X*cos - p.Y*sin, p.X*sin + p.Y*cos} })
}

// IDs lists the strokes' ids, in rising order.
func (strokes Strokes) IDs() []int64 {
	ids := make([]int64, len(strokes))
	for i, s := range strokes {
		ids[i] = s.ID
	}
	slices.Sort(ids)
	return ids
}

// Only keeps the strokes with these ids.
func (strokes Strokes) Only(ids []int64) Strokes {
	return slices.DeleteFunc(slices.Clone(strokes), func(s Stroke) bool { return !slices.Contains(ids, s.ID) })
}

// Fingerprint identifies ink by its points alone.
func (strokes Strokes) Fingerprint() string {
	var data []byte
	for _, s := range strokes {
		data = binary.LittleEndian.AppendUint64(data, uint64(len(s.Points)))
		for _, p := range s.Points {
			data = appendFloats(data, p.X+0, p.Y+0) // adding zero makes -0 and 0 the same point
		}
	}
	sum := sha256.Sum256(data)
	return hex.EncodeToString(sum[:16])
}

// CleanText is the form in which labels are stored and scored: NFC, with white space collapsed.
func CleanText(text string) string {
	return strings.Join(strings.Fields(norm.NFC.String(text)), " ")
}

// Chillus pairs the older spelling of each Malayalam chillu, with a joiner, with its own letter.
var Chillus = []string{"ണ്\u200d", "ൺ", "ന്\u200d", "ൻ", "ര്\u200d", "ർ", "ല്\u200d", "ൽ", "ള്\u200d", "ൾ", "ക്\u200d", "ൿ"}

// Hangs says whether a text's letters hang from a headline, rather than stand on a baseline.
func Hangs(text string) bool {
	return strings.ContainsFunc(text, func(r rune) bool {
		return unicode.In(r, unicode.Devanagari, unicode.Bengali, unicode.Gurmukhi, unicode.Tibetan)
	})
}
