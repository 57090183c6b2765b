package notes

import (
	"context"
	"math"
	"slices"

	"inkfit/ink"
	"inkfit/ink/layout"
)

const (
	wellRead     = 0.7  // a legibility at which no other direction is tried
	clearlyAhead = 0.12 // what another direction must add
	trialStrokes = 120
	eighthTurn   = math.Pi / 4
)

// legibility is the share of the strokes that read well. Lines of a letter or two count for less,
// since any stroke alone reads as something.
func legibility(lines []Line) float64 {
	var sum, strokes float64
	for _, line := range lines {
		characters := float64(len([]rune(line.Text)))
		sum, strokes = sum+float64(len(line.Ink))*line.certainty*characters/(characters+1), strokes+float64(len(line.Ink))
	}
	return sum / max(strokes, 1)
}

// readUpright reads in the direction that the pen moved. If that reads badly, a sample is tried
// at each quarter turn, and the recognizer chooses.
func (r *Reader) readUpright(ctx context.Context, strokes ink.Strokes) ([]Line, error) {
	direction := layout.Direction(strokes)
	lines, err := r.readAlong(ctx, strokes, direction)
	if err != nil || len(strokes) == 0 || legibility(lines) > wellRead && math.Abs(direction) < eighthTurn {
		return lines, err
	}
	sample, best, most := strokes[:min(len(strokes), trialStrokes)], direction, math.Inf(-1)
	for i, angle := range []float64{direction, 0, math.Pi / 2, math.Pi, -math.Pi / 2} {
		if i > 0 && math.Abs(math.Remainder(angle-direction, 2*math.Pi)) < eighthTurn/3 {
			continue
		}
		trial, err := r.readAlong(ctx, sample, angle)
		if err != nil {
			return nil, err
		}
		// Most pages are upright, and a few strokes say little.
		score := legibility(trial)
		if math.Abs(angle) < eighthTurn {
			score += 1 / float64(len(sample))
		}
		if i == 0 {
			score += clearlyAhead
		}
		if score > most {
			best, most = angle, score
		}
	}
	if best == direction {
		return lines, nil
	}
	return r.readAlong(ctx, strokes, best)
}

// rereadTurned looks among the ink that read badly for stretches written in another direction
// than the page, such as a note up the margin. They go after the page's other lines.
func (r *Reader) rereadTurned(ctx context.Context, strokes ink.Strokes, lines []Line) ([]Line, error) {
	const fewestStrokes = 5
	if len(lines) < 2 {
		return lines, nil
	}
	poor := map[int64]bool{}
	for _, line := range lines {
		doubted := legibility([]Line{line}) < wellRead || len(line.Ink) < fewestStrokes
		for _, id := range line.Strokes {
			poor[id] = doubted
		}
	}
	direction, turned, moved := lines[0].Direction, []Line{}, map[int64]bool{}
	for _, run := range nearbyRuns(strokes, poor) {
		own := layout.Direction(run)
		if len(run) < fewestStrokes || own == 0 || math.Abs(math.Remainder(own-direction, 2*math.Pi)) < eighthTurn/3 {
			continue
		}
		before, err := r.readAlong(ctx, run, direction)
		if err != nil {
			return nil, err
		}
		after, err := r.readAlong(ctx, run, own)
		if err != nil {
			return nil, err
		}
		if legibility(after) > max(wellRead-clearlyAhead, legibility(before)+clearlyAhead) {
			turned = append(turned, after...)
			for _, s := range run {
				moved[s.ID] = true
			}
		}
	}
	if len(turned) == 0 {
		return lines, nil
	}
	lines, err := r.readAlong(ctx, slices.DeleteFunc(slices.Clone(strokes), func(s ink.Stroke) bool { return moved[s.ID] }), direction)
	return append(lines, turned...), err
}

// nearbyRuns splits the wanted strokes into runs written one after another, without a long jump.
func nearbyRuns(strokes ink.Strokes, wanted map[int64]bool) (runs []ink.Strokes) {
	for i, s := range strokes {
		if !wanted[s.ID] {
			continue
		}
		if i > 0 && wanted[strokes[i-1].ID] {
			run := &runs[len(runs)-1]
			recent := (*run)[max(0, len(*run)-3):].Bounds()
			size := max(recent.Width(), recent.Height(), s.Bounds().Width(), s.Bounds().Height())
			if recent.Grown(2 * size).Contains(s.Bounds().Centre()) {
				*run = append(*run, s)
				continue
			}
		}
		runs = append(runs, ink.Strokes{s})
	}
	return runs
}
