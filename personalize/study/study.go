// Package study runs field evaluations: participants copy the same prompts, one after another.
package study

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/google/uuid"

	"inkfit/ink"
	"inkfit/ink/format"
	"inkfit/personalize"
	"inkfit/personalize/report"
	"inkfit/store"
)

// UsualConsent is the wording that a new study starts with.
const UsualConsent = "I agree that what I write here, my input device and my writing hand are stored under a code and used to " +
	"measure handwriting recognition. I may stop or withdraw at any time, and my writing will then be erased."

// Study is a stored study.
type Study struct {
	store.Study
	home *personalize.Home
}

// All lists the studies in a home.
func All(home *personalize.Home) (studies []Study, err error) {
	stored, err := home.Studies()
	for _, s := range stored {
		studies = append(studies, Study{s, home})
	}
	return studies, err
}

// New stores a study. Without prompts of its own, it takes the language's.
func New(home *personalize.Home, s store.Study, testLines int) (Study, error) {
	wanted := s.TrainLines + testLines
	language, err := home.Packs.Language(s.Language)
	if err != nil {
		return Study{}, err
	}
	if len(s.Prompts) == 0 {
		s.Prompts = personalize.FirstPrompts(personalize.PromptsOf(language), wanted)
	}
	if len(s.Prompts) < wanted {
		return Study{}, fmt.Errorf("the study needs %d prompts, and has %d", wanted, len(s.Prompts))
	}
	s.ID, s.Name, s.Prompts = uuid.NewString(), ink.CleanText(s.Name), slices.Clone(s.Prompts[:max(0, wanted)])
	for i, prompt := range s.Prompts {
		s.Prompts[i] = ink.CleanText(prompt)
	}
	study := Study{s, home}
	if err := study.check(); err != nil {
		return study, err
	}
	return study, home.AddStudy(s)
}

func (s Study) check() error {
	_, badName := store.CleanName(s.Name)
	_, badLanguage := s.home.Packs.Language(s.Language)
	if s.TrainLines < personalize.MinLines || s.TrainLines >= len(s.Prompts) {
		return fmt.Errorf("a study needs at least %d lines to train on and 1 to test", personalize.MinLines)
	}
	if depth := personalize.Depth(s.Depth); depth != personalize.Head && depth != personalize.Full {
		return fmt.Errorf("unknown depth %q", s.Depth)
	}
	seen := map[string]bool{}
	for _, prompt := range s.Prompts {
		if seen[personalize.TextKey(prompt)] {
			return fmt.Errorf("the prompt %q comes twice; a test line must not repeat what was trained on", prompt)
		}
		if seen[personalize.TextKey(prompt)] = true; format.CheckLabel(prompt) != nil {
			return errors.New("a prompt is empty or far too long")
		}
	}
	return cmp.Or(badName, badLanguage, personalize.CheckScript(s.home.Packs, s.Language, []ink.Line{{Text: strings.Join(s.Prompts, " ")}}))
}

// Participants lists those who have not withdrawn. Where laptops gave one code to two people,
// each code is followed by the start of its owner's id.
func (s Study) Participants() ([]store.Participant, error) {
	participants, err := s.home.Participants(s.ID)
	uses := map[string]int{}
	for _, p := range participants {
		uses[strings.ToLower(p.Code)]++
	}
	for i, p := range participants {
		if uses[strings.ToLower(p.Code)] > 1 {
			participants[i].Code = fmt.Sprintf("%s (%.6s)", p.Code, p.ID)
		}
	}
	return participants, err
}

// FreeCode suggests a code that no participant here has.
func (s Study) FreeCode() (string, error) {
	participants, err := s.home.Participants(s.ID)
	for n := len(participants) + 1; ; n++ {
		if code := fmt.Sprintf("P%02d", n); !hasCode(participants, code) {
			return code, err
		}
	}
}

func hasCode(participants []store.Participant, code string) bool {
	return slices.ContainsFunc(participants, func(p store.Participant) bool { return strings.EqualFold(p.Code, code) })
}

// Enrol adds a participant who has just given their consent.
func (s Study) Enrol(code, device, handedness string) (p store.Participant, err error) {
	if code, err = store.CleanName(code); err != nil {
		return p, err
	}
	participants, err := s.home.Participants(s.ID)
	if err != nil {
		return p, err
	}
	if hasCode(participants, code) {
		return p, fmt.Errorf("the code %q is taken; resume that participant, or choose another code", code)
	}
	return s.home.AddParticipant(s.Study, store.Participant{ID: uuid.NewString(), Code: code, Device: device, Handedness: handedness, Consented: time.Now().Format(time.RFC3339)})
}

// Lines are a participant's lines in the order of the prompts, and the first prompt that they
// have not written, which is "" once they have finished.
func (s Study) Lines(p store.Participant) (lines []ink.Line, next string, err error) {
	stored, err := s.home.Lines(p.Writer)
	written := store.InkLines(stored)
	for _, prompt := range s.Prompts {
		if at := slices.IndexFunc(written, func(line ink.Line) bool { return line.Text == prompt }); at >= 0 {
			written[at].Writer = p.Code
			lines = append(lines, written[at])
		} else {
			next = cmp.Or(next, prompt)
		}
	}
	return lines, next, err
}

// Report pools everyone who has finished. It first scores those who have no result yet, or one
// from another base or depth, so that unlike results are never pooled.
func (s Study) Report(ctx context.Context, progress func(share float64)) (report.Cohort, error) {
	participants, err := s.Participants()
	if err != nil {
		return report.Cohort{}, err
	}
	var trials []report.Trial
	var unfinished []string
	for i, p := range participants {
		if p.Written < len(s.Prompts) {
			unfinished = append(unfinished, p.Code)
			continue
		}
		trial, err := s.result(ctx, p, personalize.Options{Depth: personalize.Depth(s.Depth), Seed: 1, Progress: progress}.Part(i, len(participants)))
		if err != nil {
			return report.Cohort{}, fmt.Errorf("participant %s: %w", p.Code, err)
		}
		trial.Writer, trial.Device, trial.Handedness = p.Code, p.Device, p.Handedness
		trials = append(trials, trial)
	}
	cohort, err := report.NewCohort(trials, s.TrainLines, 1)
	cohort.Study, cohort.Skipped = s.Name, unfinished
	return cohort, err
}

func (s Study) result(ctx context.Context, p store.Participant, options personalize.Options) (trial report.Trial, err error) {
	pack, err := s.home.Packs.For(s.Language)
	if err != nil {
		return trial, err
	}
	base, err := pack.ID()
	if err != nil {
		return trial, err
	}
	tests := len(s.Prompts) - s.TrainLines
	if json.Unmarshal([]byte(p.Result), &trial) == nil && trial.Base == base && trial.Depth == s.Depth &&
		len(trial.Lines) == tests && len(trial.Milliseconds.Before) == tests && len(trial.Milliseconds.After) == tests {
		return trial, nil
	}
	lines, next, err := s.Lines(p)
	if err != nil || next != "" {
		return trial, cmp.Or(err, fmt.Errorf("the line for %q is missing", next))
	}
	if trial, err = personalize.Trial(ctx, pack, lines[:s.TrainLines], lines[s.TrainLines:], options); err != nil {
		return trial, err
	}
	result, err := json.Marshal(trial)
	return trial, cmp.Or(err, s.home.SetResult(p.ID, string(result)))
}

// ExportInk writes every participant's lines as a lines file, with their codes as the writers.
func (s Study) ExportInk(path string) error {
	participants, err := s.Participants()
	return format.WriteFile(path, func(w io.Writer) error {
		for i := 0; err == nil && i < len(participants); i++ {
			var lines []ink.Line
			if lines, _, err = s.Lines(participants[i]); err == nil {
				err = format.WriteLines(w, lines)
			}
		}
		return err
	})
}
