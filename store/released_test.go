package store

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"inkfit/internal/check"
)

// released is a home with rows in every table, as format version 1 wrote it, beside an export and
// that release's own listing of both. Like home-v1, it is never written again.
const released = "../testdata/home-v1-full"

// listing gives each thing a row, and ink and other long values as checksums.
type listing struct{ strings.Builder }

func (l *listing) row(values ...any) {
	for i, value := range values {
		if data, long := value.([]byte); long {
			values[i] = fmt.Sprintf("%d:%.6x", len(data), sha256.Sum256(data))
		}
	}
	fmt.Fprintln(l, values...)
}

func (l *listing) writer(s *Store, writer int64) {
	for _, line := range check.Must(s.Lines(writer)) {
		l.row("line", line.Fingerprint, line.Strokes.Fingerprint(), line.Language, line.Origin, line.Text, []byte(line.Strokes.Pack()))
	}
	l.row("lexicon", check.Must(s.Lexicon(writer)))
	for _, run := range check.Must(s.Runs(writer)) {
		if l.row("run", run.Pack, run.Active, []byte(run.Report)); run.Active {
			l.row("weights", check.Must(s.ActiveRun(writer, run.Pack)).Weights)
		}
	}
	notes := check.Must(s.Notes(writer))
	if writer != 0 {
		notes = append(notes, check.Must(s.Draft(writer, "pad")))
	}
	for _, note := range notes {
		l.row("note", note.Kind, note.Name, note.Language, note.Source, note.Digest, note.Label, note.Pages, check.Must(s.Fixes(note.ID)))
		for _, page := range check.Must(s.Pages(note)) {
			l.row("page", []byte(page.Pack()))
		}
	}
}

func everything(s *Store, home string) string {
	var l listing
	check.Must(s.RestoreWriter(filepath.Join(home, "Ada.inkfit-writer"), "Restored"))
	l.writer(s, 0)
	for _, w := range check.Must(s.Writers()) {
		l.row("writer", w.Name, w.Language, w.Lines)
		l.writer(s, w.ID)
	}
	for _, match := range check.Must(s.Matches(0, "set")) {
		line := check.Must(s.NoteLines([]int64{match.Line}))[0]
		l.row("match", match.Word, match.Score, line.NoteName, line.Page, line.Number, line.Text, []byte(line.Reading))
	}
	for _, study := range check.Must(s.Studies()) {
		l.row("study", study.ID, study.Name, study.Language, study.Depth, study.Consent, study.Prompts, study.TrainLines, check.Must(s.Withdrawals(study.ID)))
		for _, p := range check.Must(s.Participants(study.ID)) {
			l.row("participant", p.ID, p.Code, p.Device, p.Handedness, p.Consented, []byte(p.Result), p.Written)
			l.writer(s, p.Writer)
		}
	}
	l.row("theme", check.Must(s.Setting("theme")))
	return l.String()
}

func TestAReleasedHomeOpensWithEverythingInEveryTable(t *testing.T) {
	home := t.TempDir()
	check.OK(t, os.CopyFS(home, os.DirFS(released)))
	s, first := open(t, home), check.Must(OpenInMemory())
	defer first.Close()
	for _, table := range check.Must(all(first, itself[string], "SELECT name FROM sqlite_schema WHERE type = 'table'")) {
		if check.Must(one(s, itself[int], "SELECT count(*) FROM "+table)) == 0 {
			t.Errorf("no released home has a row in %s; add one that the new schema has written", table)
		}
	}
	if got, want := everything(s, home), string(check.Must(os.ReadFile(filepath.Join(home, "listing.txt")))); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestAReleasedMigrationIsNeverEdited(t *testing.T) {
	const schema = "SELECT group_concat(sql, ';' ORDER BY name) FROM sqlite_schema"
	fresh, home := check.Must(OpenInMemory()), t.TempDir()
	defer fresh.Close()
	check.OK(t, os.CopyFS(home, os.DirFS(released)))
	if check.Must(one(open(t, home), itself[string], schema)) != check.Must(one(fresh, itself[string], schema)) {
		t.Error("a migrated home and a new one differ; change the schema only in a new migration")
	}
}
