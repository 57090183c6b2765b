package lab

import (
	"cmp"
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"gonum.org/v1/gonum/stat"

	"inkfit/ink"
	"inkfit/ink/synth"
	"inkfit/models"
	"inkfit/personalize"
	"inkfit/personalize/report"
	"inkfit/personalize/score"
)

const usual = personalize.UsualLines

// Robustness runs trials of personalizing on real writers. Each method returns its findings.
type Robustness struct {
	Pack  *models.Pack
	Hands [][]ink.Line
	Depth personalize.Depth
}

// Tidied drops the spaces beside punctuation.
func Tidied(lines []score.Line) (tidy []score.Line) {
	for _, line := range lines {
		tidy = append(tidy, score.Line{Truth: score.Tidy(line.Truth), Before: score.Tidy(line.Before), After: score.Tidy(line.After)})
	}
	return tidy
}

// trials stops at its first error, after which its results are empty.
type trials struct {
	Robustness
	err error
}

func (t *trials) run(enrolment, test []ink.Line) (trial report.Trial) {
	if t.err == nil {
		trial, t.err = personalize.Trial(context.Background(), t.Pack, enrolment, test, personalize.Options{Depth: t.Depth, Seed: 1})
	}
	return trial
}

func (t *trials) count(enrolment, test []ink.Line) score.Unit {
	return score.Count(Tidied(t.run(enrolment, test).Lines)...)
}

func (r Robustness) withAtLeast(lines int) [][]ink.Line {
	return slices.DeleteFunc(slices.Clone(r.Hands), func(hand []ink.Line) bool { return len(hand) < lines })
}

// WrongLabels passes three of the thirty labels round.
func (r Robustness) WrongLabels() (string, error) {
	t := trials{Robustness: r}
	var before, clean, spoiled int
	hands := r.withAtLeast(usual + personalize.MinTestLines)
	for _, hand := range hands {
		wrong := slices.Clone(hand[:usual])
		wrong[4].Text, wrong[14].Text, wrong[24].Text = hand[14].Text, hand[24].Text, hand[4].Text
		unit := t.count(hand[:usual], hand[usual:])
		before, clean, spoiled = before+unit.Before, clean+unit.After, spoiled+t.count(wrong, hand[usual:]).After
	}
	return fmt.Sprintf("%d writers: %d edits before, %d after, %d with three wrong labels; %.0f%% of the gain remains",
		len(hands), before, clean, spoiled, 100*float64(before-spoiled)/float64(before-clean)), t.err
}

// NewSymbols adds a synthetic symbol, drawn anew each time, beside the words of real lines: ten
// times to train on, and to half of the test lines.
func (r Robustness) NewSymbols() (string, error) {
	const shown = 10
	t := trials{Robustness: r}
	var written, right, invented int
	var others []score.Unit
	for i, hand := range r.withAtLeast(usual + 2*shown) {
		symbol, random := synth.TestSymbols[i%len(synth.TestSymbols)], rand.New(rand.NewPCG(1, uint64(i)))
		marked := slices.Clone(hand)
		for k := range marked {
			if k < usual && k%(usual/shown) == 0 || k >= usual && k%2 == 0 {
				marked[k] = synth.WithSymbol(marked[k], symbol, random)
			}
		}
		with, without := t.run(marked[:usual], marked[usual:]), t.run(hand[:usual], hand[usual:])
		var plain []score.Line
		for k, line := range with.Lines {
			if count := strings.Count(line.After, string(symbol)); strings.ContainsRune(line.Truth, symbol) {
				written, right, invented = written+1, right+min(count, 1), invented+max(count-1, 0)
			} else if invented += count; t.err == nil {
				plain = append(plain, score.Line{Truth: line.Truth, Before: without.Lines[k].After, After: line.After})
			}
		}
		others = append(others, score.Count(Tidied(plain)...))
	}
	return fmt.Sprintf("%d writers: %d of %d symbols read, %d invented; other lines changed by %s points",
		len(others), right, written, invented, report.Change(score.Compare(others, 1).Difference)), t.err
}

// Forecasts compares the forecast after 30 lines with the CER after 60. The lines are shuffled,
// since a forecast speaks of more text of the same kind; several times, since few writers have enough.
func (r Robustness) Forecasts() (string, error) {
	const fewestTests, shuffles = 10, 6
	t := trials{Robustness: r}
	var outcomes, widths []float64
	held := 0
	for i, hand := range slices.Repeat(r.withAtLeast(2*usual+fewestTests), shuffles) {
		hand = shuffled(hand, uint64(i))
		forecast := score.NewForecast(t.run(hand[:usual], hand[2*usual:]).Enrolment, usual*3/4, usual)
		unit := score.Count(t.run(hand[:2*usual], hand[2*usual:]).Lines...)
		outcome := 100 * float64(unit.After) / float64(unit.Characters)
		if outcomes, widths = append(outcomes, outcome), append(widths, forecast.High-forecast.Low); outcome >= forecast.Low && outcome <= forecast.High {
			held++
		}
	}
	if slices.Sort(outcomes); len(outcomes) == 0 {
		return "no writer has enough lines", t.err
	}
	return fmt.Sprintf("the range held in %d of %d trials, and was %.2f points wide on average; the range that holds four in five of all outcomes is %.2f wide",
		held, len(outcomes), stat.Mean(widths, nil), stat.Quantile(0.9, stat.Empirical, outcomes, nil)-stat.Quantile(0.1, stat.Empirical, outcomes, nil)), t.err
}

// ChosenPrompts starts from 10 lines and adds 15 from a pool of the writer's others: at random,
// by coverage, or by the first model's errors.
func (r Robustness) ChosenPrompts() (string, error) {
	const first, added, tests = 10, 15, 20
	t := trials{Robustness: r}
	var byCoverage, byErrors []score.Unit
	for i, hand := range r.withAtLeast(first + 2*added + tests) {
		hand = shuffled(hand, uint64(i))
		cut := max(first+2*added, len(hand)*3/5)
		pool, test := hand[first:cut], hand[cut:]
		covering := slices.Clone(hand[:first])
		for range added {
			if at := slices.Index(texts(pool), personalize.NextPrompt(texts(pool), texts(covering), nil)); at >= 0 {
				covering = append(covering, pool[at])
			}
		}
		misread := t.run(hand[:first], test[:1]).Misread
		aiming := slices.SortedStableFunc(slices.Values(pool), func(a, b ink.Line) int { return cmp.Compare(trouble(b.Text, misread), trouble(a.Text, misread)) })
		random, covered, aimed := t.count(hand[:first+added], test), t.count(covering, test), t.count(slices.Concat(hand[:first], aiming[:added]), test)
		covered.Before, aimed.Before = random.After, random.After
		byCoverage, byErrors = append(byCoverage, covered), append(byErrors, aimed)
	}
	return fmt.Sprintf("%d writers, against random prompts (CER %.2f): by coverage %s, by errors %s", len(byErrors), score.Compare(byErrors, 1).Before.CER,
		report.Change(score.Compare(byCoverage, 1).Difference), report.Change(score.Compare(byErrors, 1).Difference)), t.err
}

// trouble is how densely a text holds the characters that a model still misreads.
func trouble(text string, misread []score.Confusion) (density float64) {
	for _, confusion := range misread {
		if confusion.Truth != "" && strings.Contains(text, confusion.Truth) {
			density += float64(confusion.After) / float64(len(text)+20)
		}
	}
	return density
}

func texts(lines []ink.Line) (texts []string) {
	for _, line := range lines {
		texts = append(texts, line.Text)
	}
	return texts
}

func shuffled(lines []ink.Line, seed uint64) []ink.Line {
	lines = slices.Clone(lines)
	rand.New(rand.NewPCG(seed, 0)).Shuffle(len(lines), func(i, j int) { lines[i], lines[j] = lines[j], lines[i] })
	return lines
}
