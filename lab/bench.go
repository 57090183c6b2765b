package lab

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"time"

	"inkfit/ink"
	"inkfit/ink/format"
	"inkfit/models"
	"inkfit/models/ctc"
	"inkfit/models/dataset"
	"inkfit/models/network"
	"inkfit/personalize"
	"inkfit/personalize/score"
	"inkfit/personalize/tune"
)

// Race is one row of the benchmark. Times are in seconds.
type Race struct {
	Task, Baseline string
	Ours, Theirs   float64
}

// fastest is the least of a few timings, which is the one least disturbed.
func fastest(work func() error) (seconds float64, err error) {
	const tries = 3
	seconds = math.Inf(1)
	for try := 0; err == nil && try < tries; try++ {
		started := time.Now()
		err = work()
		seconds = min(seconds, time.Since(started).Seconds())
	}
	return seconds, err
}

// BenchReading times a lines file to text against the BiLSTM's network alone, on one thread each.
func BenchReading(pack *models.Pack, path string) (races []Race, err error) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	reader, err := pack.NewReader(models.DefaultLanguage, models.Personal{}, nil)
	if err != nil {
		return nil, err
	}
	defer reader.Close()
	var lines []ink.Line
	ours, err := fastest(func() (err error) {
		lines, err = format.ReadLines(path, format.LabelsRequired)
		for i := 0; err == nil && i < len(lines); i++ {
			_, err = reader.Read(lines[i].Strokes)
		}
		return err
	})
	for _, kind := range []string{"f32", "int8"} {
		baseline, failure := NewBiLSTM(kind == "int8")
		if err != nil || failure != nil {
			return nil, cmp.Or(err, failure)
		}
		race := Race{Task: fmt.Sprintf("read %d lines", len(lines)), Baseline: "3x192 BiLSTM, " + kind, Ours: ours}
		race.Theirs, err = fastest(func() (err error) {
			for i := 0; err == nil && i < len(lines); i++ {
				err = baseline.Run(score.Length(lines[i].Text))
			}
			return err
		})
		baseline.Close()
		races = append(races, race)
	}
	return races, err
}

// attempt is one length of fine-tuning.
type attempt struct {
	variants int
	seconds  float64
	edits    int
}

// BenchTuning trains on a writer's first lines with more and more variants, here and in plain
// PyTorch, and times each at the fewest that come within 5% of the errors that both can reach.
// Ours includes making the variants and all four learners; PyTorch is handed finished batches.
func (l Lab) BenchTuning(ctx context.Context, pack *models.Pack, hand []ink.Line, depth personalize.Depth) (race Race, err error) {
	job := tune.Job{Quantized: pack.Quantized, Settings: depth.Settings(), Seed: 1}
	if depth == personalize.Full {
		job.Uses = 1 // so that both sides take as many steps for as many variants
	}
	if job.Start, err = pack.Weights(); err != nil {
		return race, err
	}
	for i, line := range hand[:personalize.UsualLines] {
		label, _ := ctc.Alphabet(pack.Alphabet).Encode(line.Text)
		job.Examples = append(job.Examples, tune.Example{Normalized: ink.Normalize(line.Strokes), Label: label, Fold: i % tune.Folds})
	}
	test, characters := hand[personalize.UsualLines:], 0
	var attempts [2][]attempt
	for _, job.Variants = range []int{3, 5, 10, 20, 40} {
		for side, train := range []func(context.Context, tune.Job) (network.Weights, float64, error){timeOurs, l.timePyTorch} {
			weights, seconds, err := train(ctx, job)
			if err != nil {
				return race, err
			}
			read, err := personalize.Model{Pack: pack, Personal: models.Personal{Weights: weights}}.Transcribe(ctx, test)
			if err != nil {
				return race, err
			}
			a := attempt{job.Variants, math.Round(100*seconds) / 100, 0}
			characters = 0
			for i, line := range test {
				a.edits, characters = a.edits+score.Edits(score.Tidy(line.Text), score.Tidy(read.Texts[i])), characters+score.Length(score.Tidy(line.Text))
			}
			attempts[side] = append(attempts[side], a)
		}
	}
	fmt.Fprintf(os.Stderr, "%s, {variants seconds edits}: inkfit %v, PyTorch %v\n", depth, attempts[0], attempts[1])
	fewestEdits := func(a, b attempt) int { return a.edits - b.edits }
	goal := 1.05 * float64(max(slices.MinFunc(attempts[0], fewestEdits).edits, slices.MinFunc(attempts[1], fewestEdits).edits))
	first := func(side int) attempt {
		return attempts[side][slices.IndexFunc(attempts[side], func(a attempt) bool { return float64(a.edits) <= goal })]
	}
	return Race{
		Task:     fmt.Sprintf("tune %s to %.2f%% CER, %d variants", depth, 100*goal/float64(characters), first(0).variants),
		Baseline: fmt.Sprintf("PyTorch, %d variants", first(1).variants), Ours: first(0).seconds, Theirs: first(1).seconds,
	}, nil
}

func timeOurs(ctx context.Context, job tune.Job) (network.Weights, float64, error) {
	started := time.Now()
	result, err := job.Run(ctx)
	return result.Mean, time.Since(started).Seconds(), err
}

func (l Lab) timePyTorch(ctx context.Context, job tune.Job) (network.Weights, float64, error) {
	var batches bytes.Buffer
	for lessons := range slices.Chunk(job.Lessons(), job.BatchLines) {
		features, frames := make([]ink.Features, len(lessons)), 0
		for i, lesson := range lessons {
			features[i] = job.Features(lesson)
			frames += features[i].Frames() + ink.BatchGap
		}
		batch := dataset.NewBatch(frames)
		for i, lesson := range lessons {
			batch.Add(features[i], job.Examples[lesson.Example].Label, 0)
		}
		batches.Write(batch.Bytes())
	}
	output := filepath.Join(l.Work, "baseline.safetensors")
	command := exec.CommandContext(ctx, l.Python, filepath.Join(l.Trainer, "baseline.py"), l.Template, output,
		strconv.Itoa(job.Frozen()), fmt.Sprint(job.EncoderRate), fmt.Sprint(job.HeadRate), strconv.Itoa(runtime.GOMAXPROCS(0)))
	command.Stdin, command.Stderr = &batches, os.Stderr
	printed, err := command.Output()
	if err != nil {
		return nil, 0, err
	}
	seconds, err := strconv.ParseFloat(strings.TrimSpace(string(printed)), 64)
	encoded, failure := os.ReadFile(output)
	if err = cmp.Or(err, failure); err != nil {
		return nil, 0, err
	}
	weights, err := network.Decode(encoded)
	return weights, seconds, err
}
