package format

import (
	"cmp"
	"fmt"
	"hash/fnv"
	"slices"
	"strconv"

	"inkfit/ink"
)

// builder gathers pages and enforces the limits. Once it has failed, it takes nothing more.
type builder struct {
	pages      []Page
	tally      tally
	pagePoints int // on the last page
	ids        map[int64]bool
	failure    error
}

func (b *builder) fail(err error) { b.failure = cmp.Or(b.failure, err) }

func (b *builder) newPage() {
	if len(b.pages) >= MaxPages {
		b.fail(tooMany("pages", MaxPages))
		return
	}
	b.pages, b.pagePoints = append(b.pages, Page{}), 0
}

// checkPage fails if the last page, with so much more ink, would pass a limit.
func (b *builder) checkPage(strokes, points int) {
	switch number := len(b.pages); {
	case len(b.pages[number-1].Strokes)+strokes > MaxPageStrokes:
		b.fail(fmt.Errorf("page %d has %w", number, tooMany("strokes", MaxPageStrokes)))
	case b.pagePoints+points > MaxPagePoints:
		b.fail(fmt.Errorf("page %d has %w", number, tooMany("points", MaxPagePoints)))
	}
}

// add puts a stroke on the last page.
func (b *builder) add(points []ink.Point) {
	if len(b.pages) == 0 {
		b.newPage()
	}
	if len(points) == 0 {
		return
	}
	b.checkPage(1, len(points))
	b.fail(b.tally.add(ink.Stroke{Points: points}))
	if slices.ContainsFunc(points, func(p ink.Point) bool { return !p.Valid() }) {
		b.fail(damaged(fmt.Errorf("page %d has a coordinate that is not a finite number", len(b.pages))))
	}
	if page := &b.pages[len(b.pages)-1]; b.failure == nil {
		page.Strokes, page.Drawn = append(page.Strokes, ink.Stroke{ID: b.newID(points), Points: points}), page.Drawn+1
		b.pagePoints += len(points)
	}
}

// newID has 52 bits, which any JSON reader keeps exact. Stored fixes hold these ids, so the way
// that they are made must never change.
func (b *builder) newID(points []ink.Point) int64 {
	text := make([]byte, 0, 128)
	// Three points, roughly: apps round coordinates anew when they save.
	for _, p := range []ink.Point{points[0], points[len(points)/2], points[len(points)-1]} {
		for _, number := range []int64{int64(p.X * 8), int64(p.Y * 8), int64(len(points))} {
			text = append(strconv.AppendInt(text, number, 10), ' ')
		}
	}
	hash := fnv.New64a()
	hash.Write(text)
	id := int64(hash.Sum64() >> 12)
	for step := int64(len(b.ids)); b.ids[id]; {
		id = (id + step) % (1 << 52)
	}
	b.ids[id] = true
	return id
}

// paintOver hides the strokes on the last page that lie almost wholly under an eraser's path.
func (b *builder) paintOver(path []ink.Point, width float64) {
	const mostChecked = 2000 // strokes, the latest
	if len(b.pages) == 0 || len(path) == 0 || !(width > 0) {
		return
	}
	page, eraser := &b.pages[len(b.pages)-1], ink.Stroke{Points: path}
	if slices.ContainsFunc(path, func(p ink.Point) bool { return !p.Valid() }) {
		return
	}
	dabs, reach := eraser.Resample(int(min(2*eraser.Length()/width, 500))+1), eraser.Bounds().Grown(width)
	first := max(0, len(page.Strokes)-mostChecked)
	kept := slices.DeleteFunc(page.Strokes[first:], func(s ink.Stroke) bool {
		if !reach.Contains(s.Points[len(s.Points)/2]) {
			return false
		}
		bare := slices.DeleteFunc(s.Resample(9), func(p ink.Point) bool {
			return slices.ContainsFunc(dabs, func(dab ink.Point) bool { return p.Distance(dab) <= 0.6*width })
		})
		return len(bare) <= 1
	})
	page.Strokes = page.Strokes[:first+len(kept)]
}
