package personalize

import (
	"context"
	"errors"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"

	"inkfit/ink"
	"inkfit/ink/synth"
	"inkfit/internal/check"
	"inkfit/models"
	"inkfit/personalize/report"
	"inkfit/personalize/score"
	"inkfit/personalize/tune"
	"inkfit/store"
)

var quick = Options{Depth: Head, Seed: 1}

// written is the sample writer's ink for a range of the English prompts.
func written(from, to int) []ink.Line {
	lines := synth.SampleLines(Prompts("en")[from:to], uint64(from))
	for i := range lines {
		lines[i].Language = "en"
	}
	return lines
}

func enrol(t *testing.T, lines []ink.Line) (*Home, store.Writer) {
	home := check.Must(Open(t.TempDir()))
	t.Cleanup(func() { home.Close() })
	check.Must(home.Import("Ada", "", lines))
	return home, check.Must(home.Writer("Ada"))
}

func TestBothDepthsReadUnseenLinesBetterAndQuickNeverReplacesABetterModel(t *testing.T) {
	home, writer := enrol(t, written(0, 16))
	var cuts []float64
	for _, depth := range []Depth{Head, Full} {
		r := check.Must(home.Personalize(t.Context(), writer, Options{Depth: depth, Seed: 1}))
		e := check.Must(check.Must(home.Model(t.Context(), writer, nil)).Evaluate(t.Context(), slices.Concat(written(0, 16), written(50, 130)), 1))
		if cuts = append(cuts, -e.Difference.CER/e.Before.CER); !r.Activated || r.Variants != 16*40 || e.LeftOut != 16 || e.Difference.High >= 0 {
			t.Fatalf("%s: %s\n%s", depth, r, e)
		}
	}
	if cuts[0] < 0.25 || cuts[1] < cuts[0] {
		t.Errorf("errors were cut by %.2f", cuts)
	}
	idle := tune.Settings{HeadRate: 1e-9, BatchLines: 4, Uses: 1, Variants: 1}
	if r := check.Must(home.Personalize(t.Context(), writer, Options{Depth: Head, Settings: &idle})); !strings.Contains(r.Refusal, "the model in use") {
		t.Errorf("a weaker model got: %q", r.Refusal)
	}
	if depth := check.Must(home.ActiveDepth(writer)); depth != Full {
		t.Errorf("the active depth is %s", depth)
	}
}

func TestShuffledLabelsAreNeverActivated(t *testing.T) {
	lines := written(0, 30)
	for i, other := range written(1, 31) {
		lines[i].Text = other.Text
	}
	home, writer := enrol(t, lines)
	r := check.Must(home.Personalize(t.Context(), writer, quick))
	if r.Activated || !strings.Contains(r.Refusal, "do not belong") || check.Must(home.Model(t.Context(), writer, nil)).Run != 0 {
		t.Errorf("activated: %v; %s", r.Activated, r.Refusal)
	}
}

func TestWrongAndHalfWrittenLinesAreNamedAndFixesAreNotScored(t *testing.T) {
	lines := written(40, 52)
	lines[2].Text, lines[5].Strokes = "Nothing like what was written", lines[5].Strokes[:len(lines[5].Strokes)/3]
	lines[7].Text += " Ω"
	home, writer := enrol(t, lines)
	check.OK(t, home.AddLines(writer.ID, store.NewLine(written(60, 61)[0], store.Fixed)))
	r := check.Must(home.Personalize(t.Context(), writer, quick))
	leftOut := where(r.Details, func(i int) bool { return r.Details[i].LeftOut })
	if len(leftOut) != 2 || leftOut[0].Truth != lines[2].Text || leftOut[1].Truth != lines[5].Text || r.Lines != 12 || len(r.Details) != 13 || r.Variants != 11*40 {
		t.Errorf("left out %+v; scored %d of %d", leftOut, r.Lines, len(r.Details))
	}
	if findings := strings.Join(r.Findings(), " "); !strings.Contains(findings, `line 3, "Nothing like`) || !strings.Contains(findings, "cannot yet spell Ω") {
		t.Error(findings)
	}
}

func TestALineNeverReachesTheLearnerOrTheLexiconThatReadsIt(t *testing.T) {
	train := func(lines []ink.Line) candidate {
		return check.Must(propose(t.Context(), Model{Pack: check.Must(models.OpenPack(""))}, lines, make([]bool, len(lines)), Options{Seed: 1, Settings: &tune.Settings{HeadRate: 0.01, BatchLines: 4, Uses: 3, Variants: 3}}))
	}
	lines := append(written(40, 50), written(49, 50)...)
	first := train(lines)
	lines[9].Strokes = synth.SampleLines([]string{lines[9].Text}, 99)[0].Strokes
	second, own := train(lines), first.folds[9]
	for fold := range tune.Folds {
		if same := reflect.DeepEqual(first.tuned.Folds[fold], second.tuned.Folds[fold]); same != (fold == own) {
			t.Errorf("line 9 is in fold %d, and changing its ink changed learner %d: %v", own, fold, !same)
		}
	}
	if first.folds[10] != own || slices.Contains(first.texts(own), lines[9].Text) {
		t.Error("its text reached its own learner")
	}
}

func TestTheSameInputGivesTheSameModelOnAnyNumberOfCores(t *testing.T) {
	lines, settings := written(40, 48), tune.Full
	settings.Variants = 2
	run := func(cores int, seed uint64) tune.Result {
		defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(cores))
		return check.Must(propose(t.Context(), Model{Pack: check.Must(models.OpenPack(""))}, lines, make([]bool, len(lines)), Options{Seed: seed, Settings: &settings})).tuned
	}
	if one := run(1, 1); !reflect.DeepEqual(one, run(4, 1)) || reflect.DeepEqual(one, run(1, 2)) {
		t.Error("the seed alone does not decide the model")
	}
}

func TestANewSymbolIsLearnedFromTenExamples(t *testing.T) {
	lines, random := written(40, 90), rand.New(rand.NewPCG(1, 1))
	for i := 10; i < 40; i++ {
		lines[i] = synth.WithSymbol(lines[i], '→', random)
	}
	trial := check.Must(Trial(t.Context(), check.Must(models.OpenPack("")), lines[:20], lines[20:], quick))
	right := len(slices.DeleteFunc(slices.Clone(trial.Lines[:20]), func(l score.Line) bool { return strings.Count(l.After, "→") != 1 }))
	if right < 18 || slices.ContainsFunc(trial.Lines[20:], func(l score.Line) bool { return strings.Contains(l.After, "→") }) {
		t.Errorf("%d of 20 read: %+v", right, trial.Lines)
	}
}

func TestTooFewLinesOrCancellingStoresNothing(t *testing.T) {
	home, writer := enrol(t, written(0, MinLines-1))
	if _, err := home.Personalize(t.Context(), writer, quick); !errors.Is(err, ErrTooFewLines) {
		t.Errorf("got %v", err)
	}
	check.Must(home.Import("Ada", "", written(20, 25)))
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	if _, err := home.Personalize(ctx, writer, Options{Depth: Full, Progress: func(float64) { cancel() }}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
	if runs := check.Must(home.Runs(writer.ID)); len(runs) != 0 {
		t.Errorf("%d runs were stored", len(runs))
	}
}

func TestAModelIsRebuiltForAnotherBase(t *testing.T) {
	home, writer := enrol(t, written(0, 12))
	old := check.Must(home.Personalize(t.Context(), writer, quick))
	folder := t.TempDir()
	check.OK(t, os.CopyFS(folder, os.DirFS("../assets/packs/latin")))
	head := check.Must(os.ReadFile(filepath.Join(folder, "head.safetensors")))
	head[len(head)-2] ^= 1
	check.OK(t, os.WriteFile(filepath.Join(folder, "head.safetensors"), head, 0o600))
	home.Packs.Prefer(check.Must(models.OpenPack(folder)))
	model, runs := check.Must(home.Model(t.Context(), writer, nil)), check.Must(home.History(writer))
	if len(runs) != 2 || runs[0].Usable || runs[1].Base == old.Base || model.Run != runs[1].ID {
		t.Errorf("%d runs; the model is run %d", len(runs), model.Run)
	}
}

func TestACohortScoresOnlyHeldOutLinesAndNamesWhoWasSkipped(t *testing.T) {
	lines := slices.Concat(written(40, 56), written(60, 76), written(80, 84))
	for i := range lines {
		lines[i].Writer = string(rune('a' + i/16))
	}
	c := check.Must(Cohort(t.Context(), check.Must(models.OpenPack("")), append(lines, lines[0]), 8, quick))
	if c.Writers != 2 || c.Lines != 16 || !slices.Equal(c.Skipped, []string{"c"}) || !strings.HasPrefix(c.Findings()[0], "Too few") {
		t.Error(c)
	}
	if _, err := report.NewCohort([]report.Trial{{Setting: report.Setting{Depth: "head"}, Milliseconds: report.Pair[[]float64]{Before: []float64{1}, After: []float64{1}}}, {}}, 8, 1); err == nil {
		t.Error("two depths were pooled")
	}
}

func TestPromptsAreManyShortAndSoonCoverTheAlphabet(t *testing.T) {
	for _, language := range check.Must(models.OpenPack("")).Languages {
		prompts := Prompts(language.Code)
		missing, wanted := Missing(prompts, FirstPrompts(prompts, UsualLines))
		distinct := len(slices.Compact(slices.Sorted(slices.Values(prompts))))
		if distinct < 200 || wanted < 70 || len(missing) > map[string]int{"fr": 6}[language.Code] {
			t.Errorf("%s: %d prompts with %d characters; the first 30 lack %q", language.Code, distinct, wanted, string(missing))
		}
		for _, prompt := range prompts {
			if score.Length(prompt) > 38 || !synth.CanWrite(prompt) {
				t.Errorf("%q does not fit the pad or the alphabet", prompt)
			}
		}
	}
}
