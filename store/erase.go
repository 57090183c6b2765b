package store

import (
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"path/filepath"
	"strings"
)

// erasureDue names the setting that is held from a writer's deletion until the file is rewritten.
const erasureDue = "erasure due"

// eraseWriters deletes the writers that meet a condition, with all that is theirs. The file is
// rewritten once the transaction is committed.
func (s *Store) eraseWriters(condition string, arguments ...any) error {
	return s.Atomically(func(s *Store) error {
		erased, err := all(s, itself[int64], "DELETE FROM writers WHERE "+condition+" RETURNING id", arguments...)
		if err != nil || len(erased) == 0 {
			return err
		}
		s.erased = true
		return s.Set(erasureDue, rand.Text())
	})
}

// finishErasure rewrites the file if that is due. secure_delete overwrites a row only where it
// now lies, and not the copies that SQLite left behind whenever it moved the row to another page.
func (s *Store) finishErasure() error {
	due, err := s.Setting(erasureDue)
	if err != nil || due == "" || s.path == inMemory {
		return err
	}
	// The working copy is as large as the file. It has no name, and must stay within the home.
	folder := strings.ReplaceAll(filepath.Dir(s.path), "'", "''")
	err = s.exec("PRAGMA temp_store_directory = '" + folder + "'; PRAGMA temp_store = FILE; VACUUM")
	err = cmp.Or(err, s.exec("PRAGMA temp_store = MEMORY; PRAGMA temp_store_directory = ''"))
	if err == nil {
		err = s.exec("DELETE FROM settings WHERE name = ? AND value = ?", erasureDue, due) // a later deletion's stays
	}
	if err != nil {
		return fmt.Errorf("%s: the writer is deleted, but traces of them may stay until this file can be rewritten (%w); "+
			"free twice its size on the disk, and start inkfit again", s.path, cmp.Or(errors.Unwrap(err), err))
	}
	return nil
}
