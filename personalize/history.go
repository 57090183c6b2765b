package personalize

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"inkfit/models"
	"inkfit/models/network"
	"inkfit/personalize/report"
	"inkfit/store"
)

// Run is a past fine-tuning.
type Run struct {
	ID     int64
	Active bool
	Usable bool // it passed the guard, and comes from the present base
	report.Report
}

func (h *Home) saveRun(writer store.Writer, pack *models.Pack, r report.Report, weights []byte) error {
	data, err := json.Marshal(r)
	if err != nil {
		return err
	}
	if !r.Activated {
		weights = nil
	}
	return h.AddRun(writer.ID, store.Run{Pack: pack.Name, Active: r.Activated, Report: data, Weights: weights})
}

func decodeRun(pack *models.Pack, stored store.Run) (Run, error) {
	run := Run{ID: stored.ID, Active: stored.Active}
	base, err := pack.ID()
	if err != nil {
		return run, err
	}
	if err := json.Unmarshal(stored.Report, &run.Report); err != nil {
		return run, fmt.Errorf("a stored report is damaged: %w", err)
	}
	run.Usable = run.Activated && run.Base == base
	return run, nil
}

// packRuns are a writer's runs on one pack, the oldest first.
func (h *Home) packRuns(writer store.Writer, pack *models.Pack) ([]store.Run, error) {
	runs, err := h.Runs(writer.ID)
	return slices.DeleteFunc(runs, func(run store.Run) bool { return run.Pack != pack.Name }), err
}

// History lists a writer's runs for their language's pack, the oldest first, with the ink of the
// lines that are still stored.
func (h *Home) History(writer store.Writer) ([]Run, error) {
	pack, lines, err := h.packAndLines(writer)
	if err != nil {
		return nil, err
	}
	stored, err := h.packRuns(writer, pack)
	if err != nil {
		return nil, err
	}
	inks := map[string]store.Ink{}
	for _, line := range lines {
		inks[line.Fingerprint] = line.Strokes
	}
	runs := make([]Run, len(stored))
	for i := range runs {
		if runs[i], err = decodeRun(pack, stored[i]); err != nil {
			return nil, err
		}
		runs[i].Writer = writer.Name
		for k, line := range runs[i].Details {
			runs[i].Details[k].Strokes = inks[line.Fingerprint].Strokes
		}
	}
	return runs, nil
}

// UseRun goes back to the model of one of the runs in History. With 0, the base reads.
func (h *Home) UseRun(writer store.Writer, run int64) error {
	pack, err := h.Packs.For(writer.Language)
	if err != nil {
		return err
	}
	return h.Activate(writer.ID, pack.Name, run)
}

// activeModel is what reads for a writer, with the run marked active. The model is the base
// if there is no such run, or if it came from another base.
func (h *Home) activeModel(writer store.Writer) (m Model, run Run, err error) {
	if m.Pack, err = h.Packs.For(writer.Language); err != nil || writer.ID == 0 {
		return m, run, err
	}
	if m.Words, err = h.Lexicon(writer.ID); err != nil {
		return m, run, err
	}
	stored, err := h.ActiveRun(writer.ID, m.Pack.Name)
	if errors.Is(err, store.ErrNotFound) {
		return m, run, nil
	} else if err != nil {
		return m, run, err
	}
	if run, err = decodeRun(m.Pack, stored); err != nil || !run.Usable {
		return m, run, err
	}
	weights, err := network.Decode(stored.Weights)
	if err != nil {
		run.Usable = false // and so it is rebuilt, like a model of another base
		return m, run, nil
	}
	m.Run, m.Personal = run.ID, models.Personal{Symbols: run.Symbols, Weights: weights}
	for _, line := range run.Details {
		if !line.LeftOut {
			m.Words, m.Trained = append(m.Words, line.Truth), append(m.Trained, line.Fingerprint)
		}
	}
	return m, run, nil
}

// Model is what reads a writer's language; for the zero writer, the base, which needs no store.
// A personal model never runs on another base than its own: it is first rebuilt from the stored
// lines, which reports progress.
func (h *Home) Model(ctx context.Context, writer store.Writer, progress func(share float64)) (Model, error) {
	m, run, err := h.activeModel(writer)
	if err != nil || !run.Active || run.Usable {
		return m, err
	}
	h.rebuilding.Lock()
	defer h.rebuilding.Unlock()
	if m, run, err = h.activeModel(writer); err != nil || !run.Active || run.Usable {
		return m, err // another goroutine has just rebuilt it
	}
	r, err := h.Personalize(ctx, writer, Options{Depth: Depth(run.Depth), Seed: 1, Progress: progress})
	if errors.Is(err, ErrTooFewLines) || err == nil && !r.Activated {
		err = h.UseRun(writer, 0)
	}
	if err != nil {
		return m, err
	}
	m, _, err = h.activeModel(writer)
	return m, err
}

// unloadedModel has only the pack and the run.
func (h *Home) unloadedModel(writer store.Writer) (m Model, err error) {
	if m.Pack, err = h.Packs.For(writer.Language); err == nil {
		m.Run, err = h.ActiveRunID(writer.ID, m.Pack.Name)
	}
	return m, err
}

// Tag is that of the writer's model, without loading it.
func (h *Home) Tag(writer store.Writer) (string, error) {
	m, err := h.unloadedModel(writer)
	if err != nil {
		return "", err
	}
	return m.Tag()
}

// Untaught is that of the writer's model, without loading it.
func (h *Home) Untaught(writer store.Writer) (bool, error) {
	m, err := h.unloadedModel(writer)
	return err == nil && m.Untaught(), err
}

// WorthLearning is the number of new examples at which the window offers to learn again.
const WorthLearning = 15

// NewExamples counts the lines and fixes that have come since the writer's last run. It is 0 while
// they have too few lines to personalize.
func (h *Home) NewExamples(writer store.Writer) (int, error) {
	pack, lines, err := h.packAndLines(writer)
	if err != nil || checkEnough(where(store.InkLines(lines), func(i int) bool { return !lines[i].Origin.Picked() })) != nil {
		return 0, err
	}
	runs, err := h.packRuns(writer, pack)
	var last Run
	if len(runs) > 0 {
		last, err = decodeRun(pack, runs[len(runs)-1])
	}
	return len(where(lines, func(i int) bool { return last.Find(lines[i].Fingerprint) < 0 })), err
}

// ActiveDepth is that of the writer's model, which a new one must match to have a chance against it.
func (h *Home) ActiveDepth(writer store.Writer) (Depth, error) {
	_, run, err := h.activeModel(writer)
	return cmp.Or(Depth(run.Depth), Head), err
}
