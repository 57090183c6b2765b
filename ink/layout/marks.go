package layout

import (
	"cmp"
	"slices"

	"inkfit/ink"
)

// mark is a stroke, measured. Lengths in this package are in units of the local size of writing,
// which is about 0.4 of the height of an x.
type mark struct {
	order  int // of writing
	box    ink.Box
	centre ink.Point
	length float64
	spread float64 // of its own y
	unit   float64
	row    *row
	aside  Kind
}

func measure(upright ink.Strokes) []*mark {
	marks := make([]*mark, len(upright))
	for i, s := range upright {
		one := ink.Strokes{s}
		marks[i] = &mark{order: i, box: s.Bounds(), centre: one.Centroid(), length: s.Length(), spread: one.Spread()}
	}
	const neighbours = 7
	pageUnit := usualSpread(marks)
	if !(pageUnit > 0) {
		pageUnit = max(upright.Bounds().Width()/10, upright.Bounds().Height(), 1e-9)
	}
	for i, m := range marks {
		m.unit = max(usualSpread(marks[max(0, i-neighbours):min(len(marks), i+neighbours+1)]), pageUnit/3)
	}
	return marks
}

// usualSpread is a median in which dots and dashes count for little, and no drawing for much.
func usualSpread(marks []*mark) float64 {
	sorted := slices.SortedFunc(slices.Values(marks), func(a, b *mark) int { return cmp.Compare(a.spread, b.spread) })
	heaviest, total := sorted[len(sorted)*3/4].spread, 0.0
	for _, m := range sorted {
		total += min(m.spread, heaviest)
	}
	sum := 0.0
	for _, m := range sorted {
		if sum += min(m.spread, heaviest); sum >= total/2 {
			return m.spread
		}
	}
	return 0
}

func (m *mark) isDrawing() bool { return m.box.Height() > 14*m.unit && !m.isRule() }

// isRule is true of a long stroke that is nearly straight and level.
func (m *mark) isRule() bool {
	width := m.box.Width()
	return width > 8*m.unit && m.box.Height() < 0.12*width+0.6*m.unit && m.length < 1.15*width
}

// isMinor is true of dots, dashes and commas, whose height says little of their line's.
func (m *mark) isMinor() bool {
	return m.box.Height() < 1.4*m.unit && m.length < m.box.Width()*1.5+2*m.unit
}

// isBlob is true of a small patch that the pen has filled in.
func (m *mark) isBlob() bool {
	side := max(m.box.Width(), m.box.Height())
	return side < 4*m.unit && side > m.unit && m.length > 9*side
}

// gap is the horizontal distance between two boxes, or 0 if one is above the other.
func gap(a, b ink.Box) float64 { return max(0, a.Min.X-b.Max.X, b.Min.X-a.Max.X) }

// row is a line of writing being gathered.
type row struct {
	letters []*mark // those that set its height
	extras  []*mark
	box     ink.Box
	units   float64 // the sum over letters
}

func (r *row) unit() float64 { return r.units / float64(len(r.letters)) }

func (r *row) length() (length float64) {
	for _, m := range r.letters {
		length += m.length
	}
	return length
}

func (r *row) addLetter(m *mark) {
	if len(r.letters) == 0 {
		r.box = m.box
	}
	r.letters, r.box, r.units, m.row = append(r.letters, m), r.box.Union(m.box), r.units+m.unit, r
}

// midline is the row's y near x, so that a sloping or curving row is followed.
func (r *row) midline(x float64) float64 {
	const mostWeighed = 400
	var sum, total float64
	for i, unit := 0, r.unit(); i < len(r.letters); i += 1 + len(r.letters)/mostWeighed {
		m := r.letters[i]
		distance := max(0, m.box.Min.X-x, x-m.box.Max.X) / (7 * unit)
		weight := (min(m.length, 30*unit) + unit) / (1 + distance*distance*distance)
		sum, total = sum+weight*m.centre.Y, total+weight
	}
	return sum / total
}

// offset is how far below the row's midline a mark lies, in the row's units.
func (r *row) offset(m *mark) float64 { return (m.centre.Y - r.midline(m.centre.X)) / r.unit() }
