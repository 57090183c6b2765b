package lab

import (
	"fmt"
	"image/color"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"

	"inkfit/personalize/report"
)

type outcome struct {
	Experiment
	Result
}

// WriteResults puts a table of every experiment that has a result, and its plots, in a folder.
func (l Lab) WriteResults(folder string) error {
	paths, _ := filepath.Glob(filepath.Join(l.Experiments, "*.json")) // the pattern is valid
	var outcomes []outcome
	for _, path := range paths {
		e, err := Load(l.Experiments, strings.TrimSuffix(filepath.Base(path), ".json"))
		if err != nil {
			return err
		}
		result, err := l.Result(e)
		if err != nil {
			return err
		}
		outcomes = append(outcomes, outcome{e, result})
	}
	slices.SortStableFunc(outcomes, func(a, b outcome) int { return strings.Compare(a.Control, b.Control) })
	table, differences := compare(outcomes)
	laws, scaling := powerLaws(outcomes)
	for name, chart := range map[string]report.Chart{"differences.svg": differences, "scaling.svg": scaling} {
		chart.BackgroundColor = color.White
		if err := chart.Save(1.4*report.ChartWidth, chart.Height, filepath.Join(folder, name)); err != nil {
			return err
		}
	}
	page := "# Lab results\n\n`inkfit-lab results` writes this page. [The lab](../lab.md) gives the method and what follows from it.\n\n" +
		table + "\n![Each experiment against its control](differences.svg)\n\n" + laws + "\n![Error against weights, data and compute](scaling.svg)\n"
	return os.WriteFile(filepath.Join(folder, "results.md"), []byte(page), 0o644)
}

func compare(outcomes []outcome) (string, report.Chart) {
	results, noise := map[string]Result{}, 0.0
	for _, o := range outcomes {
		results[o.Name] = o.Result
	}
	for _, o := range outcomes {
		if option, _ := o.Changed(); option == "seed" {
			noise = max(noise, math.Abs(o.CER()-results[o.Control].CER()))
		}
	}
	table := fmt.Sprintf("Two seeds differ by %.2f points of CER. A change counts only if its interval leaves out zero and it is over twice that.\n\n", noise) +
		"| experiment | control | change | CER % | against the control | verdict | word accuracy % | edit distance | rare characters wrong % | median ms | prediction |\n" +
		strings.Repeat("| --- ", 11) + "|\n"
	p := report.NewPlot("Each experiment against its control", "change in CER, points, with its 95% interval over writers", color.Black)
	var names []string
	for _, o := range outcomes {
		change, against, verdict := "", "", ""
		if option, value := o.Changed(); option != "" {
			d := o.Against(results[o.Control]).Difference
			change, against, verdict = fmt.Sprint(option, " = ", value), report.Change(d), "noise"
			if d.Low*d.High > 0 && math.Abs(d.CER) > 2*noise {
				verdict = map[bool]string{true: "better", false: "worse"}[d.CER < 0]
			}
			report.AddInterval(p, report.AfterColour, -float64(len(names)), d)
			names = append(names, o.Name)
		}
		table += fmt.Sprintf("| %s | %s | %s | %.2f | %s | %s | %.1f | %.3f | %.1f | %.1f | %s |\n",
			o.Name, o.Control, change, o.CER(), against, verdict, o.Words, o.Distance, o.RareErrors, o.Latency.P50, o.Experiment.Prediction)
	}
	report.AddLimit(p, 0, len(names))
	report.NameRows(p, names...)
	return table, report.Chart{Plot: p, Height: 70 + 15*vg.Length(len(names))}
}

// powerLaws fits CER = a x^b to the root and its variations in one option, all but the largest,
// and tests the law on that one.
func powerLaws(outcomes []outcome) (string, report.Chart) {
	table := "| against | runs fitted | exponent | predicted for the largest | measured |\n" + strings.Repeat("| --- ", 5) + "|\n"
	p := report.NewPlot("Power laws, fitted without the last point", "size against the largest run", color.Black)
	p.Y.Label.Text, p.Legend.Top = "CER %", true
	p.X.Scale, p.Y.Scale, p.Legend.Padding = plot.LogScale{}, plot.LogScale{}, 4
	p.X.Tick.Marker = plot.ConstantTicks{{Value: 0.125, Label: "1/8"}, {Value: 0.25, Label: "1/4"}, {Value: 0.5, Label: "1/2"}, {Value: 1, Label: "1"}}
	p.X.Min, p.X.Max, p.Y.Min, p.Y.Max = 0.1, 1, 5, 10
	for _, law := range []struct {
		name, option string
		colour       color.Color
	}{{"weights", "width", report.AfterColour}, {"data (writers)", "writer-share", report.LimitColour}, {"compute (steps)", "steps", report.BeforeColour}} {
		var points plotter.XYs
		for _, o := range outcomes {
			if option, _ := o.Changed(); o.Control == "" || o.Control == outcomes[0].Name && option == law.option {
				size, _ := strconv.ParseFloat(fmt.Sprint(o.Settings[law.option]), 64)
				if law.option == "width" {
					size = float64(o.Weights)
				}
				points = append(points, plotter.XY{X: size, Y: o.CER()})
			}
		}
		if len(points) < 3 {
			continue
		}
		slices.SortFunc(points, func(a, b plotter.XY) int { return int(math.Copysign(1, a.X-b.X)) })
		last := points[len(points)-1]
		var xs, ys []float64
		for i := range points {
			points[i].X /= last.X
			xs, ys = append(xs, math.Log(points[i].X)), append(ys, math.Log(points[i].Y))
		}
		atLargest, exponent := stat.LinearRegression(xs[:len(xs)-1], ys[:len(ys)-1], nil, false)
		table += fmt.Sprintf("| %s | %d | %.2f | %.2f | %.2f |\n", law.name, len(xs)-1, exponent, math.Exp(atLargest), last.Y)
		report.AddLine(p, law.colour, 1, plotter.XY{X: points[0].X, Y: math.Exp(atLargest + exponent*xs[0])}, plotter.XY{X: 1, Y: math.Exp(atLargest)})
		p.Legend.Add(law.name, report.AddDots(p, law.colour, points...))
	}
	return table, report.Chart{Plot: p, Height: 260}
}
