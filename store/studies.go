package store

import (
	"cmp"
	"encoding/json"
)

// Study is a field evaluation. It never changes, so every laptop that has its id runs the same one.
type Study struct {
	ID         string   `json:"id"`
	Name       string   `json:"name"`
	Language   string   `json:"language"`
	Depth      string   `json:"depth"`
	Consent    string   `json:"consent"`
	Prompts    []string `json:"prompts"` // those that train, then those that test
	TrainLines int      `json:"train_lines"`
}

// Participant is one person in a study. The random ID tells apart two people with one code.
type Participant struct {
	ID         string `json:"id"`
	Writer     int64  `json:"-"`
	Code       string `json:"code"`
	Device     string `json:"device"`
	Handedness string `json:"handedness"`
	Consented  string `json:"consented"` // a time, as in RFC 3339
	Result     string `json:"result"`    // JSON; "" until they are scored
	Written    int    `json:"-"`         // lines
}

// AddStudy passes over a study that is already here.
func (s *Store) AddStudy(study Study) error {
	definition, _ := json.Marshal(study) // strings and numbers cannot fail
	return s.exec("INSERT OR IGNORE INTO studies VALUES (?, ?)", study.ID, string(definition))
}

// Studies lists the studies, the oldest first.
func (s *Store) Studies() ([]Study, error) {
	return all(s, func(study *Study) []any { return []any{jsonColumn{study}} }, "SELECT definition FROM studies ORDER BY rowid")
}

// DeleteStudy erases a study and its participants.
func (s *Store) DeleteStudy(study string) error {
	return s.Atomically(func(s *Store) error {
		return cmp.Or(
			s.eraseWriters("id IN (SELECT writer FROM participants WHERE study = ?)", study),
			s.exec("DELETE FROM withdrawals WHERE study = ?", study),
			s.exec("DELETE FROM studies WHERE id = ?", study))
	})
}

// AddParticipant also makes the writer that holds their ink.
func (s *Store) AddParticipant(study Study, p Participant) (Participant, error) {
	err := s.Atomically(func(s *Store) error {
		writer, err := s.AddWriter("participant "+p.ID, study.Language)
		if p.Writer = writer.ID; err != nil {
			return err
		}
		return s.exec("INSERT INTO participants VALUES (?, ?, ?, ?, ?, ?, ?, ?)", p.ID, study.ID, p.Writer, p.Code, p.Device, p.Handedness, p.Consented, p.Result)
	})
	return p, err
}

// Participants lists a study's participants, in the same order on every laptop.
func (s *Store) Participants(study string) ([]Participant, error) {
	return all(s, func(p *Participant) []any {
		return []any{&p.ID, &p.Writer, &p.Code, &p.Device, &p.Handedness, &p.Consented, &p.Result, &p.Written}
	}, `SELECT id, writer, code, device, handedness, consented, result, (SELECT count(*) FROM lines WHERE lines.writer = participants.writer)
		FROM participants WHERE study = ? ORDER BY code, id`, study)
}

// SetResult records a participant's score.
func (s *Store) SetResult(participant, result string) error {
	return s.exec("UPDATE participants SET result = ? WHERE id = ?", result, participant)
}

// Withdraw erases a participant, and remembers only that their id must never come back.
func (s *Store) Withdraw(study, participant string) error {
	return s.Atomically(func(s *Store) error {
		return cmp.Or(
			s.eraseWriters("id = (SELECT writer FROM participants WHERE id = ? AND study = ?)", participant, study),
			s.exec("INSERT OR IGNORE INTO withdrawals VALUES (?, ?)", participant, study))
	})
}

// Withdrawals lists the ids of those who withdrew.
func (s *Store) Withdrawals(study string) ([]string, error) {
	return all(s, itself[string], "SELECT id FROM withdrawals WHERE study = ? ORDER BY id", study)
}
