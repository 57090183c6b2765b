package score

import "math"

// ForecastLines is how many more lines a forecast looks ahead.
const ForecastLines = 30

// Forecast is the CER to expect after ForecastLines more lines, with a range that should hold it
// four times in five.
type Forecast struct {
	Estimate
	Worthwhile bool `json:"worthwhile"`
}

// NewForecast draws a power law through the writer's own two points: the base's CER with no
// lines, and the cross-validated CER with trained lines. They now have written lines.
func NewForecast(c Comparison, trained, written int) Forecast {
	const (
		headStart     = 3.0  // lines; keeps the curve finite at zero
		usualCut      = 0.75 // of the errors remain, for the usual writer; steadies a noisy ratio
		unexplained   = 0.25 // spread of the log CER that other text and other days add
		leastCER      = 0.3  // keeps logarithms finite
		fourInFive    = 1.28 // standard deviations
		leastWorthCut = 0.15 // points
	)
	before, after := c.Before.CER+leastCER, c.After.CER+leastCER
	remaining := min(1, math.Sqrt(usualCut*after/before))
	at := func(lines int) float64 {
		progress := math.Log(1+float64(lines)/headStart) / math.Log(1+float64(trained)/headStart)
		return after * math.Pow(remaining, progress-1)
	}
	sampling := math.Log((c.After.High+leastCER)/(c.After.Low+leastCER)) / (2 * 1.96)
	centre, reach := at(written+ForecastLines), math.Exp(fourInFive*math.Hypot(sampling, unexplained))
	shown := func(cer float64) float64 { return round(max(0, cer-leastCER)) }
	return Forecast{Estimate{shown(centre), shown(centre / reach), shown(centre * reach)}, at(written)-centre >= leastWorthCut}
}
