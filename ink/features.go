package ink

import "math"

const (
	// Step is the usual distance between feature points, in σ.
	Step = 0.5
	// PointsPerFrame is the network's stride.
	PointsPerFrame = 6
	// FeatureCount is the number of values at each point.
	FeatureCount = pathFeatures + nearbyColumns*nearbyRows

	pathFeatures = 10
	longestHop   = 14     // points on a pen-up move, however far it goes
	mostPoints   = 300000 // a line with more is sampled more coarsely
)

// Features is what the network sees of a line.
type Features struct {
	Values  []float32 // [frames * PointsPerFrame, FeatureCount]
	Strokes []int32   // for each point, the index of its stroke; -1 where the pen is up
	Path    []Point   // where the points lie, from the second frame on
}

// Frames is the number of outputs that the network gives for these features.
func (f Features) Frames() int { return len(f.Strokes) / PointsPerFrame }

// Extract resamples normalized ink every step σ and describes each point. It uses neither
// time nor pressure, since a mouse and most files have none.
func Extract(normalized Strokes, step float64) Features {
	path, owners := trace(normalized, step)
	// A frame of rest at each end gives narrow first and last characters room.
	frames := (len(path)+PointsPerFrame-1)/PointsPerFrame + 2
	f := Features{make([]float32, frames*PointsPerFrame*FeatureCount), make([]int32, frames*PointsPerFrame), path}
	for i := range f.Strokes {
		f.Strokes[i] = -1
	}
	if len(path) == 0 {
		return f
	}
	copy(f.Strokes[PointsPerFrame:], owners)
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
		row := f.Values[at*FeatureCount:][:FeatureCount]
		row[0] = clip(p.Y, 5)
		row[1], row[2] = clip(dx, 3), clip(dy, 3)
		row[3] = float32(1 - heading.X*direction.X - heading.Y*direction.Y)
		row[4] = float32(2 * (heading.X*direction.Y - heading.Y*direction.X))
		row[5] = clip(rightmost-p.X, 5)
		row[6] = clip(p.X-recentX, 4)
		row[7] = flag(!down)
		row[8] = 2 * flag(down && f.Strokes[at-1] < 0)
		row[9] = 2 * flag(down && f.Strokes[at+1] < 0)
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
