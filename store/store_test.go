package store

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"testing/fstest"

	"inkfit/ink"
	"inkfit/ink/format"
	"inkfit/internal/check"
)

func open(t *testing.T, home string) *Store {
	s := check.Must(Open(home))
	t.Cleanup(func() { s.Close() })
	return s
}

func dot(id int64) ink.Strokes {
	return ink.Strokes{{ID: id, Points: []ink.Point{{X: 1234.5678 + float64(id), Y: 1}}}}
}

// fill gives a new writer one of everything, with secret in every text.
func fill(t *testing.T, s *Store, secret string) Writer {
	w := check.Must(s.AddWriter(secret, "fr"))
	note := check.Must(s.SaveNote(Note{Writer: w.ID, Kind: Written, Name: secret, Language: "fr", Pages: 1}))
	check.OK(t, s.AddLines(w.ID, Line{Language: "fr", Origin: Prompted, Text: secret, Strokes: Ink{dot(1)}}), s.AddWords(w.ID, []string{secret}),
		s.AddRun(w.ID, Run{Pack: "latin", Active: true, Report: []byte(`"` + secret + `"`), Weights: []byte(secret)}),
		s.ChangeStrokes(note.ID, 1, dot(7), nil), s.AddFix(note.ID, Fix{[]int64{7}, secret}),
		s.SetPageText(note.ID, 1, []NoteLine{{Text: secret, Reading: []byte("{}"), Terms: []Term{{secret, 0, 1}}}}))
	return w
}

// contents is all that fill stores, without the ids of rows.
func contents(s *Store, name string) []any {
	w := check.Must(s.Writer(name))
	note, run := check.Must(s.Notes(w.ID))[0], check.Must(s.ActiveRun(w.ID, "latin"))
	return []any{w.Language, InkLines(check.Must(s.Lines(w.ID))), check.Must(s.Lexicon(w.ID)), run.Report, run.Weights, note.Name, check.Must(s.Pages(note)), check.Must(s.Fixes(note.ID))}
}

func TestTheHomeIsPrivateWhateverItIsCalled(t *testing.T) {
	home := filepath.Join(t.TempDir(), "my notes? #1 100%")
	fill(t, open(t, home), "Ada")
	folder, file := check.Must(os.Stat(home)), check.Must(os.Stat(filepath.Join(home, FileName)))
	if folder.Mode().Perm() != 0o700 || file.Mode().Perm() != 0o600 || file.Size() == 0 {
		t.Errorf("the folder is %v, and the file %v with %d bytes", folder.Mode(), file.Mode(), file.Size())
	}
}

func TestKnownInkIsKeptOnceUnderTheNewerLabel(t *testing.T) {
	s := open(t, t.TempDir())
	w := fill(t, s, "Ada")
	check.OK(t, s.AddLines(w.ID, Line{Text: "'); DROP TABLE lines; --", Strokes: Ink{dot(1)}}))
	if lines := check.Must(s.Lines(w.ID)); len(lines) != 1 || lines[0].Text != "'); DROP TABLE lines; --" {
		t.Errorf("%+v", lines)
	}
}

func TestAFullDiskStoresNothingAndSaysWhatToDo(t *testing.T) {
	s := open(t, t.TempDir())
	w := fill(t, s, "Ada")
	check.OK(t, s.exec("PRAGMA max_page_count = 1")) // which means its present size
	err := s.Atomically(func(s *Store) error {
		return errors.Join(s.AddWords(w.ID, []string{"before"}), s.AddRun(w.ID, Run{Report: []byte("1"), Weights: make([]byte, 1<<20)}), s.AddWords(w.ID, []string{"after"}))
	})
	if words := check.Must(s.Lexicon(w.ID)); len(words) != 1 || err == nil || !strings.Contains(err.Error(), "free some disk space") {
		t.Errorf("the lexicon is %v after: %v", words, err)
	}
}

// crowded is a home in which rows have moved between pages, as three writers took turns.
func crowded(t *testing.T) (s *Store, leaver Writer, traces func() int) {
	home, random := t.TempDir(), rand.New(rand.NewPCG(0, 1))
	s = open(t, home)
	writers := []Writer{fill(t, s, "Ada"), fill(t, s, "Zebediah"), fill(t, s, "Bo")}
	check.OK(t, each(s, random.Perm(1000), func(s *Store, page int) error {
		w := writers[page%len(writers)] // whose note has the same id
		word := fmt.Sprint(random.Uint64(), w.Name)
		return s.SetPageText(w.ID, page, []NoteLine{{Text: word, Reading: []byte("{}"), Terms: []Term{{word, 0, 1}}}})
	}))
	check.OK(t, s.AddLines(writers[1].ID, Line{Strokes: Ink{dot(99)}}))
	return s, writers[1], func() (count int) {
		for _, entry := range check.Must(os.ReadDir(home)) {
			data := check.Must(os.ReadFile(filepath.Join(home, entry.Name())))
			count += bytes.Count(data, []byte("Zebediah")) + bytes.Count(data, dot(99).Pack())
		}
		return count
	}
}

func TestDeletingAWriterLeavesNoTraceInAnyFile(t *testing.T) {
	for name, erase := range map[string]func(*Store) error{
		"as a writer":   func(s *Store) error { return s.DeleteWriter(2) },
		"by withdrawal": func(s *Store) error { return s.Atomically(func(s *Store) error { return s.Withdraw("study", "p") }) },
		"with a study":  func(s *Store) error { return s.DeleteStudy("study") },
	} {
		s, leaver, traces := crowded(t)
		kept := contents(s, "Ada")
		check.OK(t, s.AddStudy(Study{ID: "study"}), s.exec("INSERT INTO participants VALUES ('p', 'study', ?, '', '', '', '', '')", leaver.ID), erase(s))
		if traces() != 0 || !reflect.DeepEqual(contents(s, "Ada"), kept) {
			t.Errorf("%s: %d traces are left, or another writer has changed", name, traces())
		}
	}
}

func TestAnErasureThatWasCutShortIsFinishedAtTheNextStart(t *testing.T) {
	s, leaver, traces := crowded(t)
	check.OK(t, s.exec("DELETE FROM writers WHERE id = ?", leaver.ID), s.Set(erasureDue, "1"))
	if traces() == 0 {
		t.Fatal("deleting the rows left no trace, so this home tests nothing")
	}
	if open(t, filepath.Dir(s.path)); traces() != 0 || check.Must(s.Setting(erasureDue)) != "" {
		t.Errorf("%d traces are left", traces())
	}
}

func TestAFailedStatementUndoesItsTransactionEvenIfItsErrorIsDropped(t *testing.T) {
	s := open(t, t.TempDir())
	w := fill(t, s, "Ada")
	err := s.Atomically(func(s *Store) error {
		_, _ = s.AddWords(w.ID, []string{"half"}), s.AddWords(w.ID+1, []string{"nobody's"})
		return nil
	})
	if words := check.Must(s.Lexicon(w.ID)); err == nil || len(words) != 1 {
		t.Errorf("the lexicon is %v after: %v", words, err)
	}
}

func TestALongPageOfAFileComesBackInOrder(t *testing.T) {
	s := open(t, t.TempDir())
	var page ink.Strokes
	for id := range int64(2500) {
		page = append(page, dot(-id)...)
	}
	note := check.Must(s.SaveNote(Note{Kind: File, Pages: 1}))
	if check.OK(t, s.ReplaceInk(note, []ink.Strokes{page})); !reflect.DeepEqual(check.Must(s.Page(note.ID, 0)), page) {
		t.Error("the page has changed")
	}
}

// FuzzRestore holds that whatever is restored can be exported again.
func FuzzRestore(f *testing.F) {
	f.Add(check.Must(format.ReadBytes("../testdata/home-v1/Ada.inkfit-writer", MaxArchiveBytes)))
	f.Add([]byte(`{"format":"inkfit writer","content":{"writer":{"name":"a"},"lines":[{"text":"no ink"}]}}`))
	f.Add([]byte(`{"format":"inkfit writer","content":{"writer":{"name":"a"},"runs":[{}]}}`))
	path := filepath.Join(f.TempDir(), "writer")
	f.Fuzz(func(t *testing.T, archive []byte) {
		s := check.Must(OpenInMemory())
		defer s.Close()
		check.OK(t, os.WriteFile(path, archive, 0o600))
		if w, err := s.RestoreWriter(path, ""); err == nil {
			check.OK(t, s.ExportWriter(w, path))
		} else if len(check.Must(s.Writers())) > 0 {
			t.Errorf("a writer was left by: %v", err)
		}
	})
}

func TestAnExportedWriterIsRestoredWholeAndNeverOverAnother(t *testing.T) {
	from, to, path := open(t, t.TempDir()), open(t, t.TempDir()), filepath.Join(t.TempDir(), "ada")
	check.OK(t, from.ExportWriter(fill(t, from, "Ada"), path))
	check.Must(to.RestoreWriter(path, ""))
	if got, want := contents(to, "Ada"), contents(from, "Ada"); !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
	if _, err := to.RestoreWriter(path, ""); !errors.Is(err, ErrNameTaken) {
		t.Errorf("restoring twice: %v", err)
	}
	data := check.Must(os.ReadFile(path))
	data[len(data)/2] ^= 1
	check.OK(t, os.WriteFile(path, data, 0o600))
	if _, err := to.RestoreWriter(path, "Other"); err == nil || !strings.Contains(err.Error(), "damaged") || len(check.Must(to.Writers())) != 1 {
		t.Errorf("restoring a damaged file: %v", err)
	}
}

func TestFilesOfFormatVersion1OpenWhole(t *testing.T) {
	home, fresh := t.TempDir(), open(t, t.TempDir())
	check.OK(t, os.CopyFS(home, os.DirFS("../testdata/home-v1")))
	fill(t, fresh, "Ada")
	s := open(t, home)
	check.Must(s.RestoreWriter(filepath.Join(home, "Ada.inkfit-writer"), "Restored"))
	for _, name := range []string{"Ada", "Restored"} {
		if got, want := contents(s, name), contents(fresh, "Ada"); !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %v, want %v", name, got, want)
		}
	}
}

func TestMigrationsRunOnceInOrderAndWholeOrNotAtAll(t *testing.T) {
	home := t.TempDir()
	s := open(t, home)
	fill(t, s, "Ada")
	scripts := check.Must(fs.Glob(migrations, "migrations/*.sql"))
	later := fstest.MapFS{"good": {Data: []byte("UPDATE writers SET name = name || '!'")}, "bad": {Data: []byte("nonsense")}}
	if err := s.migrate(later, append(scripts, "good", "bad")); err == nil {
		t.Error("a bad script passed")
	}
	check.OK(t, s.migrate(later, append(scripts, "good")), s.migrate(later, append(scripts, "good")))
	if name := check.Must(s.Writers())[0].Name; name != "Ada!" {
		t.Errorf("the name is %q", name)
	}
	if _, err := Open(home); err == nil || !strings.Contains(err.Error(), "newer inkfit") {
		t.Errorf("opening a newer file: %v", err)
	}
}

func TestADamagedDatabaseIsNamedAndLeftAlone(t *testing.T) {
	home, junk := t.TempDir(), bytes.Repeat([]byte("junk"), 999)
	path := filepath.Join(home, FileName)
	check.OK(t, os.WriteFile(path, junk, 0o600))
	if _, err := Open(home); err == nil || !strings.Contains(err.Error(), path) || !strings.Contains(err.Error(), "damaged") || !bytes.Equal(check.Must(os.ReadFile(path)), junk) {
		t.Errorf("got %v", err)
	}
}
