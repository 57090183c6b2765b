package ink

const (
	// Step is the usual distance between feature points, in σ.
	Step = 0.5
	// PointsPerFrame is the network's stride.
	PointsPerFrame = 6
	// FeatureCount is the number of values at each point.
	FeatureCount = 25
	// FrameValues is the number of features in one frame.
	FrameValues = PointsPerFrame * FeatureCount
	// BatchGap is the number of empty frames that keeps two lines of a batch from seeing each other.
	BatchGap = 3

	mostPoints = 300000 // a line with more is sampled more coarsely
)

// View is a way of showing a line to the network. None uses time or pressure, since a mouse and
// most files have none.
type View string

const (
	// PenPath follows the pen, in the order of writing. It is the zero value.
	PenPath View = ""
	// Picture scans the finished line from left to right, blind to the order and direction of strokes.
	Picture View = "picture"
)

// Features is what the network sees of a line. A frame of rest at each end gives narrow first and
// last characters room.
type Features struct {
	Values []float32 // [frames * PointsPerFrame, FeatureCount]
	Places []float64 // each point's x, from the second frame on; NaN where the pen is up
	Starts []float64 // for each stroke, the frame at which it is met
}

func newFeatures(points, strokes int) Features {
	frames := (points+PointsPerFrame-1)/PointsPerFrame + 2
	return Features{make([]float32, frames*FrameValues), make([]float64, points), make([]float64, strokes)}
}

// Frames is the number of outputs that the network gives for these features.
func (f Features) Frames() int { return len(f.Values) / FrameValues }

// Extract describes normalized ink. A step larger than Step gives fewer frames, as of faster writing.
func (v View) Extract(normalized Strokes, step float64) Features {
	if v == Picture {
		return scanPicture(normalized, step)
	}
	return followPen(normalized, step)
}
