// Package layout groups a page's strokes into lines, in reading order, and sets aside what is
// not writing. It trusts the order of writing first, and mends with geometry.
package layout

import (
	"cmp"
	"math"
	"slices"

	"inkfit/ink"
)

// Kind says what some ink is. Writing has none.
type Kind string

// The kinds of ink that are not read.
const (
	Drawing    Kind = "drawing"
	Underline  Kind = "underline"
	CrossedOut Kind = "crossed-out"
)

// Line is a line of writing, or some other ink.
type Line struct {
	Strokes ink.Strokes // as given, in the order of writing
	Kind    Kind
	Unit    float64 // the size of its writing, about 0.4 of the height of an x
}

// Lines lays out a page whose writing runs in a direction, as Direction gives it. Every stroke is
// in exactly one line. Writing comes first.
func Lines(strokes ink.Strokes, direction float64) []Line {
	if len(strokes) == 0 {
		return nil
	}
	marks := measure(strokes.Turned(-direction))
	index := newIndex(marks)
	rows := merge(chain(marks), index)
	moveStrays(rows, index)
	attachExtras(marks, index)
	line := func(marks []*mark, kind Kind, unit float64) Line {
		l := Line{Kind: kind, Unit: unit}
		for _, m := range slices.SortedFunc(slices.Values(marks), func(a, b *mark) int { return a.order - b.order }) {
			l.Strokes = append(l.Strokes, strokes[m.order])
		}
		return l
	}
	var lines []Line
	for _, r := range readingOrder(rows) {
		r.findCrossingsOut()
		if kept := slices.DeleteFunc(slices.Concat(r.letters, r.extras), func(m *mark) bool { return m.aside != "" }); len(kept) > 0 {
			lines = append(lines, line(kept, "", r.unit()))
		}
	}
	for rest := slices.DeleteFunc(marks, func(m *mark) bool { return m.aside == "" }); len(rest) > 0; {
		run := 1
		for run < len(rest) && rest[run].aside == rest[0].aside && rest[run].order == rest[run-1].order+1 {
			run++
		}
		lines, rest = append(lines, line(rest[:run], rest[0].aside, rest[0].unit)), rest[run:]
	}
	return lines
}

// chain follows the pen, and starts a row whenever a letter does not go on from the last.
func chain(marks []*mark) (rows []*row) {
	for _, m := range marks {
		if m.isDrawing() || m.isBlob() || m.isRule() || m.isMinor() {
			continue
		}
		if len(rows) == 0 || !rows[len(rows)-1].goesOnTo(m) {
			rows = append(rows, &row{})
		}
		rows[len(rows)-1].addLetter(m)
	}
	return rows
}

func (r *row) goesOnTo(m *mark) bool {
	last, offset, unit := r.letters[len(r.letters)-1], math.Abs(r.offset(m)), r.unit()
	distance := gap(r.box, m.box) / unit
	if m.centre.X < last.box.Min.X-3*unit {
		return offset < 2.2 && distance < 6
	}
	return offset < min(3.6+0.08*distance, 4.6) && distance < 70
}

// index finds rows by their height on the page.
type index struct {
	band  float64
	bands map[int64][]*row
}

func newIndex(marks []*mark) index {
	units := make([]float64, len(marks))
	for i, m := range marks {
		units[i] = m.unit
	}
	slices.Sort(units)
	return index{8 * units[len(units)/2], map[int64][]*row{}}
}

func (x index) add(r *row, marks []*mark) {
	for _, m := range marks {
		if band := int64(math.Floor(m.centre.Y / x.band)); !slices.Contains(x.bands[band], r) {
			x.bands[band] = append(x.bands[band], r)
		}
	}
}

// near lists the rows that are still whole and pass close to a mark's height.
func (x index) near(m *mark) (rows []*row) {
	const mostInBand = 100 // more is a texture
	band := int64(math.Floor(m.centre.Y / x.band))
	for _, b := range []int64{band, band - 1, band + 1} {
		for _, r := range x.bands[b][:min(len(x.bands[b]), mostInBand)] {
			if r.letters != nil {
				rows = append(rows, r)
			}
		}
	}
	return rows
}

// merge joins the pieces of rows that were written at different times, the smallest first.
func merge(rows []*row, x index) []*row {
	for _, r := range rows {
		x.add(r, r.letters)
	}
	for range 2 { // a piece may bridge two others
		for _, piece := range slices.SortedStableFunc(slices.Values(rows), func(a, b *row) int { return len(a.letters) - len(b.letters) }) {
			var best *row
			least := 1.0
			for _, r := range slices.Concat(x.near(piece.letters[0]), x.near(piece.letters[len(piece.letters)-1])) {
				if cost := r.misfit(piece); r != piece && cost < least {
					best, least = r, cost
				}
			}
			if best != nil {
				x.add(best, piece.letters)
				for _, m := range piece.letters {
					best.addLetter(m)
				}
				piece.letters = nil
			}
		}
		rows = slices.DeleteFunc(rows, func(r *row) bool { return r.letters == nil })
	}
	return rows
}

// isInterruptedBy says whether the pen went on from the row's end to the other's start with only a
// few strokes between.
func (r *row) isInterruptedBy(next *row) bool {
	const mostBetween = 6
	start := slices.MinFunc(next.letters, func(a, b *mark) int { return a.order - b.order })
	return slices.ContainsFunc(r.letters, func(m *mark) bool {
		return start.order > m.order && start.order-m.order <= mostBetween && start.centre.X > m.box.Max.X-3*m.unit
	})
}

// misfit is under 1 if a piece belongs in the row.
func (r *row) misfit(piece *row) float64 {
	unit := r.unit()
	widestGap, farthest := 12.0, 2.4
	if min(r.box.Width(), piece.box.Width()) > 22*unit {
		widestGap = 6.5 // wider, it is the gutter between two columns
	}
	small := len(piece.letters) <= 3 && piece.length() < 11*unit // a quote, a comma or part of a letter
	if small {
		farthest = 3.4
	}
	if r.isInterruptedBy(piece) || piece.isInterruptedBy(r) {
		widestGap, farthest = 30, map[bool]float64{true: 7.5, false: 4.4}[small]
	}
	distance := gap(r.box, piece.box) / unit
	if r == piece || distance > widestGap || max(unit/piece.unit(), piece.unit()/unit) > 2.5 {
		return math.Inf(1)
	}
	from, to := max(r.box.Min.X, piece.box.Min.X), min(r.box.Max.X, piece.box.Max.X)
	apart := max(math.Abs(r.midline(from)-piece.midline(from)), math.Abs(r.midline(to)-piece.midline(to)))
	return apart/unit/farthest + 0.2*distance/widestGap
}

// moveStrays mends letters that the order of writing misled, such as a correction made in the
// line above. It leaves small marks alone: a quote may well lie nearer that line.
func moveStrays(rows []*row, x index) {
	for _, r := range rows {
		for _, m := range slices.Clone(r.letters) {
			own := math.Abs(r.offset(m))
			if own < 2.2 || m.length < 7*r.unit() || len(r.letters) == 1 {
				continue
			}
			for _, other := range x.near(m) {
				if m.row == r && other != r && other.box.Contains(m.centre) && math.Abs(other.offset(m)) < own-0.7 {
					r.letters, r.units = slices.DeleteFunc(r.letters, func(l *mark) bool { return l == m }), r.units-m.unit
					other.addLetter(m)
				}
			}
		}
	}
}

// attachExtras gives each dot and dash to a row, and sets aside what belongs to none.
func attachExtras(marks []*mark, x index) {
	next := make([]*row, len(marks)+1) // the row of the next letter written
	for i, m := range slices.Backward(marks) {
		next[i] = cmp.Or(m.row, next[i+1])
	}
	var previous *row
	for i, m := range marks {
		if m.row != nil {
			previous = m.row
			continue
		}
		var best *row
		least := 5.5
		for _, r := range x.near(m) {
			// Dots and crosses lie further above the midline than stops lie below it.
			cost := math.Abs(r.offset(m)+0.9) + 0.25*gap(r.box, m.box)/r.unit()
			if r == previous {
				cost -= 2
			}
			if r == next[i] {
				cost--
			}
			if cost < least {
				best, least = r, cost
			}
		}
		if best == nil || m.isDrawing() || m.isBlob() && gap(best.box, m.box) > 4*best.unit() {
			m.aside = Drawing
			continue
		}
		if m.isRule() && best.offset(m) > 0.9 && m.box.Min.X < best.box.Max.X-best.unit() {
			m.aside = Underline
		} else if m.isRule() && m.box.Width() > 25*best.unit() {
			m.aside = Drawing
		}
		best.extras = append(best.extras, m)
		if m.aside == "" {
			best.box = best.box.Union(m.box)
		}
	}
}

// findCrossingsOut sets aside a line or a scribble through earlier letters, with those letters.
func (r *row) findCrossingsOut() {
	all := slices.Concat(r.letters, r.extras)
	for _, m := range all {
		struck := m.isRule() && math.Abs(r.offset(m)-0.2) < 0.8 // the bar of a t, however long, lies higher
		scribbled := m.box.Width() > 4*r.unit() && m.length > 4*(m.box.Width()+m.box.Height())
		if !struck && !scribbled {
			continue
		}
		var under []*mark
		width := 0.0
		for _, earlier := range all {
			if reach := m.box.Grown(r.unit()); earlier.order < m.order && earlier.box.Min.X > reach.Min.X-r.unit() && earlier.box.Max.X < reach.Max.X+r.unit() &&
				earlier.centre.X > m.box.Min.X && earlier.centre.X < m.box.Max.X {
				if under = append(under, earlier); earlier.row != nil {
					width += earlier.box.Width()
				}
			}
		}
		if width > 0.6*m.box.Width() {
			for _, gone := range append(under, m) {
				gone.aside = CrossedOut
			}
		}
	}
}
