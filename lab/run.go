package lab

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"inkfit/ink"
	"inkfit/models"
	"inkfit/personalize"
	"inkfit/personalize/score"
)

// Lab says where experiments are kept and how they are run. Its tags make inkfit-lab's options.
type Lab struct {
	Experiments string `default:"lab/experiments" help:"Folder of experiments; their results lie beside them."`
	Work        string `default:"build/lab" help:"Folder for checkpoints and packs."`
	Python      string `default:"build/trainer/bin/python" env:"INKFIT_PYTHON"`
	Trainer     string `default:"models/train"`
	Template    string `default:"assets/packs/latin" help:"The pack that lends its language models."`
}

// Result is what a run measured.
type Result struct {
	Options    []string      `json:"options"`
	Prediction string        `json:"prediction"` // as it stood at the run
	Weights    int           `json:"weights"`
	Characters []int         `json:"characters"` // by writer
	Edits      []int         `json:"edits"`
	Words      float64       `json:"word_accuracy"`   // percent
	Distance   float64       `json:"edit_distance"`   // the mean over lines of edits over the longer text
	RareErrors float64       `json:"rare_characters"` // percent of those written that were misread
	Latency    score.Latency `json:"latency_ms"`
}

// CER is in percent.
func (r Result) CER() float64 { return r.Against(r).After.CER }

// Against compares with a control, resampling writers.
func (r Result) Against(control Result) score.Comparison {
	units := make([]score.Unit, min(len(r.Edits), len(control.Edits)))
	for i := range units {
		units[i] = score.Unit{Characters: r.Characters[i], Before: control.Edits[i], After: r.Edits[i]}
	}
	return score.Compare(units, 1)
}

func (l Lab) resultPath(e Experiment) string { return filepath.Join(l.Experiments, e.Name+".json") }

// Result fails if there is none, or if the settings or the prediction have changed since the run.
func (l Lab) Result(e Experiment) (r Result, err error) {
	data, err := os.ReadFile(l.resultPath(e))
	if err == nil {
		err = json.Unmarshal(data, &r)
	}
	if err == nil && (!slices.Equal(r.Options, e.Options()) || r.Prediction != e.Prediction) {
		err = fmt.Errorf("%s has changed since it was run; run it again", e.Name)
	}
	return r, err
}

// Run trains and scores an experiment, after its controls. One that has a result is passed over.
func (l Lab) Run(ctx context.Context, name, data string, lines []ink.Line) error {
	e, err := Load(l.Experiments, name)
	if err == nil && e.Control != "" {
		err = l.Run(ctx, e.Control, data, lines)
	}
	if _, stale := l.Result(e); err != nil || stale == nil {
		return err
	}
	pack, err := l.trainExperiment(ctx, e, data)
	if err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	result, err := measure(ctx, pack, lines)
	if err != nil {
		return err
	}
	result.Options, result.Prediction = e.Options(), e.Prediction
	fmt.Printf("%s: CER %.2f%%\n", name, result.CER())
	encoded, err := json.Marshal(result)
	if err != nil {
		return err
	}
	return os.WriteFile(l.resultPath(e), append(encoded, '\n'), 0o644)
}

// trainExperiment gives the template's alphabet and language models new weights.
func (l Lab) trainExperiment(ctx context.Context, e Experiment, data string) (*models.Pack, error) {
	folder := filepath.Join(l.Work, e.Name)
	if err := cmp.Or(os.RemoveAll(folder), os.CopyFS(folder, os.DirFS(l.Template))); err != nil {
		return nil, err
	}
	if err := l.train(ctx, e.Name, []string{folder}, data, e.Options()); err != nil {
		return nil, err
	}
	pack, err := models.OpenPack(folder)
	if view, changed := e.Settings["view"].(string); changed && err == nil {
		pack.View = ink.View(view)
	}
	return pack, err
}

// train runs the trainer with a head for each pack, and writes the weights into them.
func (l Lab) train(ctx context.Context, name string, packs []string, data string, options []string) error {
	// The folder is named for the settings too, so that a run resumes only its own checkpoint.
	run := filepath.Join(l.Work, fmt.Sprintf("%s-%.3x", name, sha256.Sum256(fmt.Append(nil, packs, options))))
	for _, step := range [][]string{
		slices.Concat([]string{filepath.Join(l.Trainer, "train.py"), "--pack"}, packs, []string{"--run", run, "--data", data}, options),
		append([]string{filepath.Join(l.Trainer, "export.py"), "--run", run, "--pack"}, packs...),
	} {
		command := exec.CommandContext(ctx, l.Python, step...)
		command.Stdout, command.Stderr = os.Stderr, os.Stderr
		if err := command.Run(); err != nil {
			return fmt.Errorf("%s: %w", step[0], err)
		}
	}
	return nil
}

// measure leaves out the spaces beside punctuation, as score.Tidy does.
func measure(ctx context.Context, pack *models.Pack, lines []ink.Line) (r Result, err error) {
	weights, err := pack.Weights()
	if err != nil {
		return r, err
	}
	var milliseconds []float64
	var words, wrongWords, rare, wrongRare float64
	for _, hand := range personalize.ByWriter(lines) {
		read, err := personalize.Model{Pack: pack}.Transcribe(ctx, hand)
		if err != nil {
			return r, err
		}
		characters, edits := 0, 0
		for i, line := range hand {
			truth, reading := score.Tidy(line.Text), score.Tidy(read.Texts[i])
			lineEdits := score.Edits(truth, reading)
			characters, edits = characters+score.Length(truth), edits+lineEdits
			r.Distance += float64(lineEdits) / float64(max(score.Length(truth), score.Length(reading))*len(lines))
			words, wrongWords = words+float64(len(strings.Fields(truth))), wrongWords+float64(score.PieceEdits(strings.Fields(truth), strings.Fields(reading)))
			for _, pair := range score.Pairs(truth, reading) {
				if !strings.Contains(commonCharacters, pair.Truth) {
					if rare++; pair.Truth != pair.Reading {
						wrongRare++
					}
				}
			}
		}
		r.Characters, r.Edits, milliseconds = append(r.Characters, characters), append(r.Edits, edits), append(milliseconds, read.Milliseconds...)
	}
	r.Weights, r.Words, r.RareErrors, r.Latency = weights.Count(), 100-100*wrongWords/words, 100*wrongRare/rare, score.LatencyOf(milliseconds)
	return r, nil
}

// commonCharacters each make up at least 0.5% of English text. All others count as rare.
const commonCharacters = " abcdefghiklmnoprstuvwy.,"
