package score

import (
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"
)

const resamples = 4000

// Unit is what gets resampled: a line, or all of one writer's lines.
type Unit struct {
	Characters int `json:"characters"`
	Before     int `json:"before"` // edits
	After      int `json:"after"`
}

// Count scores some lines as one unit.
func Count(lines ...Line) (unit Unit) {
	for _, line := range lines {
		unit = unit.plus(Unit{Length(line.Truth), Edits(line.Truth, line.Before), Edits(line.Truth, line.After)}, 1)
	}
	return unit
}

// EachLine scores every line as a unit of its own.
func EachLine(lines []Line) (units []Unit) {
	for _, line := range lines {
		units = append(units, Count(line))
	}
	return units
}

func (u Unit) plus(other Unit, times int) Unit {
	return Unit{u.Characters + times*other.Characters, u.Before + times*other.Before, u.After + times*other.After}
}

// Estimate is a CER in percent, or a difference of two in points, with its 95% interval.
type Estimate struct {
	CER  float64 `json:"cer"`
	Low  float64 `json:"low"`
	High float64 `json:"high"`
}

// Comparison is two models on the same units. Difference is after minus before.
type Comparison struct {
	Before     Estimate `json:"before"`
	After      Estimate `json:"after"`
	Difference Estimate `json:"difference"`
}

// Compare bootstraps all three estimates from the same resamples, so the difference is paired.
// One unit says nothing of the spread, and gets the widest intervals.
func Compare(units []Unit, seed uint64) Comparison {
	var total Unit
	for _, unit := range units {
		total = total.plus(unit, 1)
	}
	random, drawn := rand.New(rand.NewPCG(seed, 0)), make([]Unit, resamples)
	for i := range drawn {
		for range units {
			drawn[i] = drawn[i].plus(units[random.IntN(len(units))], 1)
		}
	}
	estimate := func(edits func(Unit) int, least float64) Estimate {
		rate := func(u Unit) float64 { return 100 * float64(edits(u)) / float64(max(1, u.Characters)) }
		e := Estimate{rate(total), least, max(100, rate(total))}
		if len(units) > 1 {
			e.Low, e.High = interval(rate, total, units, drawn)
			// Resampling cannot show errors that the sample happens to lack. By the rule of three, up to
			// three may be hidden.
			unseen := 300 / float64(max(1, total.Characters))
			e.Low, e.High = min(e.Low, max(least, e.CER-unseen/2)), max(e.High, e.CER+unseen)
		}
		return Estimate{round(e.CER), round(e.Low), round(e.High)}
	}
	return Comparison{
		estimate(func(u Unit) int { return u.Before }, 0),
		estimate(func(u Unit) int { return u.After }, 0),
		estimate(func(u Unit) int { return u.After - u.Before }, -100),
	}
}

// interval is the bias-corrected and accelerated (BCa) one, widened for a small sample as a t
// interval is (Hesterberg, 2015). Plain percentiles cover too seldom: errors crowd into few lines.
func interval(rate func(Unit) float64, total Unit, units, drawn []Unit) (low, high float64) {
	rates, below := make([]float64, len(drawn)), 0.0
	for i, sample := range drawn {
		if rates[i] = rate(sample); rates[i] < rate(total) {
			below++
		} else if rates[i] == rate(total) {
			below += 0.5
		}
	}
	slices.Sort(rates)
	without := make([]float64, len(units))
	for i, unit := range units {
		without[i] = rate(total.plus(unit, -1))
	}
	n, normal := float64(len(units)), distuv.UnitNormal
	bias := normal.Quantile((below + 0.5) / (resamples + 1))
	acceleration := -stat.Moment(3, without, nil) / (6*math.Sqrt(n)*math.Pow(stat.Moment(2, without, nil), 1.5) + 1e-18)
	reach := min(4, math.Sqrt(n/(n-1))*distuv.StudentsT{Sigma: 1, Nu: n - 1}.Quantile(0.975))
	at := func(z float64) float64 {
		return stat.Quantile(normal.CDF(bias+(bias+z)/max(0.1, 1-acceleration*(bias+z))), stat.Empirical, rates, nil)
	}
	return at(-reach), at(reach)
}

func round(value float64) float64 { return math.Round(value*100)/100 + 0 } // adding 0 turns -0 into 0

// Latency is the median and the 95th percentile of some times, in milliseconds.
type Latency struct {
	P50 float64 `json:"p50"`
	P95 float64 `json:"p95"`
}

// LatencyOf summarises at least one time.
func LatencyOf(milliseconds []float64) Latency {
	sorted := slices.Sorted(slices.Values(milliseconds))
	return Latency{round(stat.Quantile(0.5, stat.Empirical, sorted, nil)), round(stat.Quantile(0.95, stat.Empirical, sorted, nil))}
}
