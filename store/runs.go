package store

import (
	"encoding/json"
	"errors"
)

// Run is one fine-tuning.
type Run struct {
	ID      int64           `json:"-"`
	Pack    string          `json:"pack"`
	Active  bool            `json:"active"`
	Report  json.RawMessage `json:"report"`
	Weights []byte          `json:"weights"` // nil if the guard turned the model down
}

const selectRuns = "SELECT id, pack, active, report, weights FROM runs "

func runColumns(r *Run) []any {
	return []any{&r.ID, &r.Pack, &r.Active, jsonColumn{&r.Report}, &r.Weights}
}

// AddRun makes an active run the only one for its writer and pack.
func (s *Store) AddRun(writer int64, run Run) error {
	if !json.Valid(run.Report) {
		return errors.New("a run has no report")
	}
	return s.Atomically(func(s *Store) error {
		id, err := one(s, itself[int64], "INSERT INTO runs (writer, pack, active, report, weights) VALUES (?, ?, 0, ?, ?) RETURNING id",
			writer, run.Pack, string(run.Report), run.Weights)
		if err != nil || !run.Active {
			return err
		}
		return s.Activate(writer, run.Pack, id)
	})
}

// Activate chooses the run whose model reads. With 0, the base does.
func (s *Store) Activate(writer int64, pack string, run int64) error {
	return each(s, []string{
		"UPDATE runs SET active = 0 WHERE writer = ?1 AND pack = ?2 AND active AND id != ?3",
		"UPDATE runs SET active = 1 WHERE writer = ?1 AND pack = ?2 AND id = ?3 AND weights NOT NULL",
	}, func(s *Store, statement string) error { return s.exec(statement, writer, pack, run) })
}

// ActiveRun returns ErrNotFound when the base reads.
func (s *Store) ActiveRun(writer int64, pack string) (Run, error) {
	return one(s, runColumns, selectRuns+"WHERE writer = ? AND pack = ? AND active", writer, pack)
}

// Runs lists a writer's runs, the oldest first, without their weights.
func (s *Store) Runs(writer int64) ([]Run, error) {
	return all(s, runColumns, "SELECT id, pack, active, report, NULL FROM runs WHERE writer = ? ORDER BY id", writer)
}

// ActiveRunID is 0 when the base reads.
func (s *Store) ActiveRunID(writer int64, pack string) (int64, error) {
	return one(s, itself[int64], "SELECT ifnull(max(id), 0) FROM runs WHERE writer = ? AND pack = ? AND active", writer, pack)
}
