package notes

import (
	"cmp"
	"slices"
	"strings"

	"inkfit/ink"
	"inkfit/models/lm"
)

// rings are what a bullet or a check box reads as, in any of the built-in scripts.
const rings = "0oOQ8@*. ०০୦౦௦൦೦ଠഠంಂം"

// isText tells writing from formulas and sketches, which read as unsure runs of signs. The
// less a reading is like its language, the clearer its ink must be.
func (l Line) isText() bool {
	const plainlyClear = 0.97
	var signs, all float64
	for _, r := range strings.ReplaceAll(l.Text, " ", "") {
		if all++; !lm.InWord(r) {
			signs++
		}
	}
	if len(l.Ink) >= 3 && strings.Trim(l.Text, rings) == "" {
		return l.certainty > plainlyClear // else a row of bullets or check boxes
	}
	return all > 0 && l.certainty > min(0.78, 0.28+0.27*max(0, l.surprise-2.3)+0.4*signs/all)
}

// withoutSketches parts a line's writing from any ink beyond a wide gap that is not writing, which
// would spoil its reading. That ink is added as a line of its own.
func (r *Reader) withoutSketches(line Line) ([]Line, error) {
	const wideGap, clear = 10, 0.9 // units; certainty
	if line.Kind != "" || line.certainty > clear {
		return []Line{line}, nil
	}
	var parts []ink.Strokes
	right := 0.0
	for i, s := range slices.SortedFunc(slices.Values(line.Upright()), func(a, b ink.Stroke) int { return cmp.Compare(a.Bounds().Min.X, b.Bounds().Min.X) }) {
		if box := s.Bounds(); i == 0 || box.Min.X > right+wideGap*line.Unit {
			parts, right = append(parts, nil), box.Max.X
		}
		parts[len(parts)-1], right = append(parts[len(parts)-1], s), max(right, s.Bounds().Max.X)
	}
	var writing, sketches ink.Strokes
	for i := 0; len(parts) > 1 && i < len(parts); i++ {
		part, err := r.ReadLine(line.Ink.Only(parts[i].IDs()), line.Direction)
		if err != nil {
			return nil, err
		}
		if part.isText() || len(part.Ink) < 3 {
			writing = append(writing, part.Ink...)
		} else {
			sketches = append(sketches, part.Ink...)
		}
	}
	if writing == nil || sketches == nil {
		return []Line{line}, nil
	}
	kept, err := r.ReadLine(line.Ink.Only(writing.IDs()), line.Direction)
	kept.Unit = line.Unit
	return []Line{kept, {Kind: Unread, Strokes: sketches.IDs(), Direction: line.Direction, Ink: sketches, Unit: line.Unit}}, err
}

// keepWriting marks the ink that does not read as text.
func (r *Reader) keepWriting(lines []Line) ([]Line, error) {
	kept := []Line{} // an empty page has an empty list in JSON, not null
	for _, line := range lines {
		parts, err := r.withoutSketches(line)
		if err != nil {
			return nil, err
		}
		if parts[0].Kind == "" && !parts[0].isText() {
			parts[0].Kind, parts[0].Text, parts[0].Words = Unread, "", nil
		}
		kept = append(kept, parts...)
	}
	return kept, nil
}
