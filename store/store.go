// Package store keeps writers, their lines, models and notes, and studies, in one private SQLite file.
package store

import (
	"cmp"
	"database/sql"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	"github.com/mattn/go-sqlite3"
)

// FileName is the database's name within the home folder.
const FileName = "inkfit.db"

const inMemory = ":memory:"

// The rollback journal is deleted at each commit and deleted rows are overwritten; see also
// finishErasure. EXTRA syncs the journal's deletion, so a commit survives a power cut, for which
// macOS also needs fullfsync. A transaction takes the write lock at once, since a later upgrade
// would not wait for it.
const options = "_journal_mode=DELETE&_synchronous=EXTRA&_secure_delete=on&_foreign_keys=on&_busy_timeout=30000&_txlock=immediate&_stmt_cache_size=32"

//go:embed migrations/*.sql
var migrations embed.FS

// ErrNotFound is what a lookup of one thing returns when there is none.
var ErrNotFound = errors.New("not found")

// Store is the database, or one transaction on it. Several goroutines and processes may use the
// database at once. Every method changes all that it should or nothing.
type Store struct {
	path string
	db   *sql.DB
	tx   *sql.Tx // nil outside a transaction
	// failed stops a transaction's later statements. SQLite may have rolled back by itself, as it
	// does on a full disk, and each of them would then be committed alone.
	failed error
	erased bool // the transaction has deleted a writer
}

// Open creates the home folder and its database if need be, and brings the schema up to date.
func Open(home string) (*Store, error) {
	path, err := filepath.Abs(filepath.Join(home, FileName))
	if err == nil {
		err = os.MkdirAll(home, 0o700)
	}
	if _, missing := os.Stat(path); err == nil && missing != nil {
		// SQLite would make it readable by others. Its journals take this file's mode.
		var file *os.File
		if file, err = os.OpenFile(path, os.O_CREATE|os.O_RDWR, 0o600); err == nil {
			err = file.Close()
		}
	}
	if err != nil {
		return nil, fmt.Errorf("cannot keep data in %s: %w; choose a folder that you can write to with --home", home, err)
	}
	address := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/"), RawQuery: options}
	return connect(path, address.String())
}

// OpenInMemory gives an empty store that touches no file, and is gone once it is closed.
func OpenInMemory() (*Store, error) { return connect(inMemory, inMemory+"?"+options) }

func connect(path, address string) (_ *Store, err error) {
	s := &Store{path: path}
	if s.db, err = sql.Open("sqlite3", address); err != nil {
		return nil, err
	}
	s.db.SetMaxOpenConns(1)
	scripts, _ := fs.Glob(migrations, "migrations/*.sql") // the pattern is valid
	if err := cmp.Or(s.exec("PRAGMA temp_store = MEMORY; PRAGMA fullfsync = on"), s.migrate(migrations, scripts)); err != nil {
		return nil, errors.Join(err, s.Close())
	}
	_ = s.finishErasure() // of a deletion that was cut short; a full or read-only home must still open
	return s, nil
}

// Close waits for statements that are under way.
func (s *Store) Close() error {
	// After a failed write, SQLite undoes it only at the next read. Until then the disk stays full,
	// and the file is not whole without its journal.
	if _, err := os.Stat(s.path + "-journal"); err == nil {
		_ = s.exec("PRAGMA busy_timeout = 0; PRAGMA user_version") // the journal may be another process's
	}
	return s.db.Close()
}

// migrate runs the scripts that the file has not had. Its user_version counts those that it has.
func (s *Store) migrate(files fs.FS, scripts []string) error {
	version := func(s *Store) (int, error) { return one(s, itself[int], "PRAGMA user_version") }
	if had, err := version(s); err != nil || had == len(scripts) {
		return err
	}
	return s.Atomically(func(s *Store) error {
		had, err := version(s) // again, now that no other process can be migrating
		if err != nil {
			return err
		}
		if had < 0 {
			return fmt.Errorf("%s: %s", s.path, ifDamaged)
		}
		if had > len(scripts) {
			return fmt.Errorf("%s was written by a newer inkfit; update inkfit to open it", s.path)
		}
		for _, name := range scripts[had:] {
			script, err := fs.ReadFile(files, name)
			if err = cmp.Or(err, s.exec(string(script))); err != nil {
				return err
			}
		}
		return s.exec(fmt.Sprintf("PRAGMA user_version = %d", len(scripts)))
	})
}

// Atomically makes all of work's changes or none. work must use only the store that it is given.
func (s *Store) Atomically(work func(*Store) error) error {
	if s.tx != nil {
		return work(s)
	}
	tx, err := s.db.Begin()
	if err != nil {
		return s.explain(err)
	}
	defer tx.Rollback()
	inner := &Store{path: s.path, db: s.db, tx: tx}
	if err := work(inner); err != nil || inner.failed != nil {
		return cmp.Or(err, inner.failed)
	}
	if err := tx.Commit(); err != nil || !inner.erased {
		return s.explain(err)
	}
	return s.finishErasure()
}

const ifDamaged = "it is damaged, so put a backup in its place, or export the writers who can still be read, " +
	"move it aside and restore your writers' exports"

// explain names the file, and says what to do.
func (s *Store) explain(err error) error {
	failure, ok := errors.AsType[sqlite3.Error](err)
	if !ok {
		return err
	}
	return fmt.Errorf("%s: %w: nothing was changed; %s", s.path, err, advice(failure))
}

func advice(failure sqlite3.Error) string {
	switch failure.Code {
	case sqlite3.ErrFull, sqlite3.ErrIoErr:
		return "free some disk space and try again"
	case sqlite3.ErrReadonly, sqlite3.ErrCantOpen, sqlite3.ErrPerm:
		return "make the file and its folder writable, or choose another with --home"
	case sqlite3.ErrBusy:
		return "another inkfit is busy with it, so try again when that has finished"
	case sqlite3.ErrCorrupt, sqlite3.ErrNotADB, sqlite3.ErrError: // the last, of fixed statements, means a wrong schema
		return ifDamaged
	}
	if failure.ExtendedCode == sqlite3.ErrConstraintForeignKey {
		return "the writer or note has been deleted meanwhile"
	}
	return "check what was to be stored"
}

// attempt runs one statement, in the transaction if there is one.
func (s *Store) attempt(statement func(on connection) error) error {
	if s.tx == nil {
		return s.explain(statement(s.db))
	}
	if s.failed == nil {
		s.failed = s.explain(statement(s.tx))
	}
	return s.failed
}

type connection interface {
	Exec(query string, arguments ...any) (sql.Result, error)
	Query(query string, arguments ...any) (*sql.Rows, error)
}

func (s *Store) exec(query string, arguments ...any) error {
	return s.attempt(func(on connection) error {
		_, err := on.Exec(query, arguments...)
		return err
	})
}

// all scans each row of a query into the fields that columns points at.
func all[T any](s *Store, columns func(*T) []any, query string, arguments ...any) ([]T, error) {
	items := []T{}
	err := s.attempt(func(on connection) error {
		rows, err := on.Query(query, arguments...)
		if err != nil {
			return err
		}
		defer rows.Close()
		for rows.Next() {
			var item T
			if err := rows.Scan(columns(&item)...); err != nil {
				return fmt.Errorf("%s: %w: %s", s.path, cmp.Or(errors.Unwrap(err), err), ifDamaged)
			}
			items = append(items, item)
		}
		return rows.Err()
	})
	return items, err
}

func one[T any](s *Store, columns func(*T) []any, query string, arguments ...any) (item T, err error) {
	items, err := all(s, columns, query, arguments...)
	if len(items) == 0 {
		return item, cmp.Or(err, ErrNotFound)
	}
	return items[0], err
}

func itself[T any](value *T) []any { return []any{value} }
