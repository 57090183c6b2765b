package notes

import (
	"math"
	"slices"

	"inkfit/ink"
	"inkfit/ink/layout"
)

// withHeadlines gives the headline of a long word back to its line. Layout knows no script, and
// takes so long a rule for a drawing.
func (r *Reader) withHeadlines(page ink.Strokes, lines []Line) ([]Line, error) {
	var hanging []int
	for i, line := range lines {
		if line.Kind == "" && ink.Hangs(line.Text) {
			hanging = append(hanging, i)
		}
	}
	gained := map[int][]int64{}
	for i, aside := range lines {
		if hanging == nil || aside.Kind != layout.Drawing && aside.Kind != layout.Underline {
			continue
		}
		lines[i].Ink = slices.DeleteFunc(slices.Clone(aside.Ink), func(rule ink.Stroke) bool {
			owner, least := -1, 3.0 // units from a headline down to the middle of its letters
			for _, k := range hanging {
				if drop := lines[k].dropFrom(rule); drop < least {
					owner, least = k, drop
				}
			}
			if owner >= 0 {
				gained[owner] = append(gained[owner], rule.ID)
			}
			return owner >= 0
		})
		lines[i].Strokes = lines[i].Ink.IDs()
	}
	for k, rules := range gained {
		whole, err := r.ReadLine(page.Only(slices.Concat(lines[k].Strokes, rules)), lines[k].Direction)
		if err != nil {
			return nil, err
		}
		whole.Unit = lines[k].Unit
		lines[k] = whole
	}
	return slices.DeleteFunc(lines, func(line Line) bool { return len(line.Ink) == 0 }), nil
}

// dropFrom is how far below a level stroke the line's letters lie, in units. It is infinite unless
// they lie along most of it.
func (l Line) dropFrom(stroke ink.Stroke) float64 {
	rule := ink.Strokes{stroke}.Turned(-l.Direction).Bounds()
	if rule.Height() > 0.15*rule.Width() || !stroke.Bounds().Overlaps(l.Ink.Bounds().Grown(2*l.Unit)) {
		return math.Inf(1)
	}
	under := slices.DeleteFunc(slices.Clone(l.Upright()), func(s ink.Stroke) bool {
		x := s.Bounds().Centre().X
		return x < rule.Min.X || x > rule.Max.X
	})
	if len(under) == 0 || under.Bounds().Width() < 0.7*rule.Width() || under.Centroid().Y < rule.Centre().Y {
		return math.Inf(1)
	}
	return (under.Centroid().Y - rule.Centre().Y) / l.Unit
}
