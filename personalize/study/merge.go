package study

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"

	"inkfit/personalize"
	"inkfit/store"
)

// Extension ends the name of a study's file.
const Extension = ".inkfit-study"

type archive struct {
	Study        store.Study `json:"study"`
	Participants []archived  `json:"participants"`
	Withdrawn    []string    `json:"withdrawn"`
}

type archived struct {
	store.Participant
	Lines []store.Line `json:"lines"`
}

// Export saves the study with its participants, their ink and their results.
func (s Study) Export(path string) error {
	a := archive{Study: s.Study}
	err := s.home.Atomically(func(tx *store.Store) error {
		participants, err := tx.Participants(s.ID)
		for i := 0; err == nil && i < len(participants); i++ {
			a.Participants = append(a.Participants, archived{Participant: participants[i]})
			a.Participants[i].Lines, err = tx.Lines(participants[i].Writer)
		}
		if err == nil {
			a.Withdrawn, err = tx.Withdrawals(s.ID)
		}
		return err
	})
	if err != nil {
		return err
	}
	return store.WriteArchive(path, "study", a)
}

// Merge brings in a study's file. People are known by id, never by code, so merging twice or in
// any order counts each once. Whoever withdrew on either laptop is erased.
func Merge(home *personalize.Home, path string) (Study, error) {
	var a archive
	if err := store.ReadArchive(path, "study", &a); err != nil {
		return Study{}, err
	}
	s := Study{a.Study, home}
	err := s.check()
	if err == nil {
		err = home.Atomically(a.mergeInto)
	}
	if err != nil {
		return s, fmt.Errorf("%s: %w", path, err)
	}
	return s, nil
}

func (a archive) mergeInto(tx *store.Store) error {
	studies, err := tx.Studies()
	if slices.ContainsFunc(studies, func(s store.Study) bool { return s.ID == a.Study.ID && !reflect.DeepEqual(s, a.Study) }) {
		return fmt.Errorf("its prompts or settings differ from those of the study %q here, so they cannot be merged", a.Study.Name)
	}
	err = cmp.Or(err, tx.AddStudy(a.Study))
	for _, id := range a.Withdrawn {
		err = cmp.Or(err, tx.Withdraw(a.Study.ID, id))
	}
	withdrawn, failure := tx.Withdrawals(a.Study.ID)
	err = cmp.Or(err, failure)
	for _, p := range a.Participants {
		if err == nil && !slices.Contains(withdrawn, p.ID) {
			err = p.mergeInto(tx, a.Study)
		}
	}
	return err
}

// mergeInto adds the lines of prompts that have none here.
func (p archived) mergeInto(tx *store.Store, study store.Study) error {
	here, err := tx.Participants(study.ID)
	if err != nil {
		return err
	}
	local := p.Participant
	if at := slices.IndexFunc(here, func(other store.Participant) bool { return other.ID == p.ID }); at >= 0 {
		local = here[at]
	} else if local, err = tx.AddParticipant(study, local); err != nil {
		return err
	}
	lines, err := tx.Lines(local.Writer)
	sameInk := true
	for _, line := range p.Lines {
		if at := slices.IndexFunc(lines, func(l store.Line) bool { return l.Text == line.Text }); at >= 0 {
			sameInk = sameInk && lines[at].Strokes.Fingerprint() == line.Strokes.Fingerprint()
		} else if slices.Contains(study.Prompts, line.Text) {
			lines, err = append(lines, line), cmp.Or(err, tx.AddLines(local.Writer, line))
		}
	}
	if local.Result == "" && sameInk {
		err = cmp.Or(err, tx.SetResult(p.ID, p.Result))
	}
	return err
}
