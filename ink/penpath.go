package ink

import "math"

const (
	pathFeatures = FeatureCount - nearbyColumns*nearbyRows
	longestHop   = 14 // points on a pen-up move, however far it goes
)

// followPen resamples the pen's path every step σ, and describes each point.
func followPen(normalized Strokes, step float64) Features {
	path, owners := trace(normalized, step)
	f := newFeatures(len(path), len(normalized))
	if len(path) == 0 {
		return f
	}
	nearby := newDensity(path, owners)
	rightmost, recentX, heading := path[0].X, path[0].X, Point{}
	for i, p := range path {
		previous := path[max(i-1, 0)]
		dx, dy := (p.X-previous.X)/Step, (p.Y-previous.Y)/Step
		length := math.Sqrt(dx*dx+dy*dy) + 0.05
		direction := Point{dx / length, dy / length}
		rightmost, recentX = max(rightmost, p.X), recentX+(p.X-recentX)/8
		at := PointsPerFrame + i
		down := owners[i] >= 0
		if f.Places[i] = p.X; !down {
			f.Places[i] = math.NaN()
		} else if f.Starts[owners[i]] == 0 {
			f.Starts[owners[i]] = float64(at) / PointsPerFrame
		}
		row := f.Values[at*FeatureCount:][:FeatureCount]
		row[0] = clip(p.Y, 5)
		row[1], row[2] = clip(dx, 3), clip(dy, 3)
		row[3] = float32(1 - heading.X*direction.X - heading.Y*direction.Y)
		row[4] = float32(2 * (heading.X*direction.Y - heading.Y*direction.X))
		row[5] = clip(rightmost-p.X, 5)
		row[6] = clip(p.X-recentX, 4)
		row[7] = flag(!down)
		row[8] = 2 * flag(down && (i == 0 || owners[i-1] < 0))
		row[9] = 2 * flag(down && (i == len(path)-1 || owners[i+1] < 0))
		nearby.around(p, row[pathFeatures:])
		heading = direction
	}
	return f
}

// trace is the pen's whole path, moves through the air included, with each point's stroke.
func trace(strokes Strokes, step float64) (path []Point, owners []int32) {
	total := 0.0
	for _, s := range strokes {
		total += s.Length()
	}
	step = max(step, total/mostPoints)
	pieces := make([]piece, len(strokes))
	for i, s := range strokes {
		pieces[i] = piece{i, s.Resample(max(2, int(s.Length()/step+0.5)))} // even a dot gets three points
	}
	for _, next := range placeLate(pieces) {
		if len(path) > 0 {
			from, to := path[len(path)-1], next.points[0]
			hops := int(min(max(from.Distance(to)/step, 2), longestHop))
			for i := range hops {
				path, owners = append(path, from.Towards(to, float64(i+1)/float64(hops+1))), append(owners, -1)
			}
		}
		for _, p := range next.points {
			path, owners = append(path, p), append(owners, int32(next.stroke))
		}
	}
	return path, owners
}

// Resample spaces gaps + 1 points evenly from end to end.
func (s Stroke) Resample(gaps int) []Point {
	length := s.Length()
	points := append(make([]Point, 0, gaps+1), s.Points[0])
	walked := 0.0
	for i := 1; i < len(s.Points); i++ {
		a, b := s.Points[i-1], s.Points[i]
		segment := a.Distance(b)
		for len(points) < gaps {
			ahead := length*float64(len(points))/float64(gaps) - walked
			if ahead >= segment {
				break
			}
			points = append(points, a.Towards(b, ahead/segment))
		}
		walked += segment
	}
	for len(points) <= gaps {
		points = append(points, s.Points[len(s.Points)-1])
	}
	return points
}

func clip(v, limit float64) float32 { return float32(min(max(v, -limit), limit)) }

func flag(set bool) float32 {
	if set {
		return 1
	}
	return 0
}
