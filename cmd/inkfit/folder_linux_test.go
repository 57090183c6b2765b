package main_test

import (
	"bytes"
	"cmp"
	"database/sql"
	"flag"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"inkfit/ink"
	"inkfit/ink/format"
	"inkfit/ink/synth"
	"inkfit/internal/check"
	"inkfit/lab"
	"inkfit/personalize"
)

var program = flag.String("program", "", "the absolute path of a built inkfit, to run in place of the tests' own binary")

const database = "home/inkfit.db"

// folder is where the program runs as a process. It holds the home, the inputs and any temporary files.
type folder struct {
	*testing.T
	path   string
	ulimit string // the shell's options, if any
}

func (f folder) at(name string) string { return filepath.Join(f.path, name) }

func (f folder) content(name string) []byte { return check.Must(os.ReadFile(f.at(name))) }

func (f folder) save(name string, content []byte) {
	check.OK(f, os.WriteFile(f.at(name), content, 0o600))
}

func (f folder) command(arguments string) *exec.Cmd {
	words := append([]string{cmp.Or(*program, check.Must(os.Executable())), "--home", "home"}, strings.Fields(arguments)...)
	if f.ulimit != "" {
		words = append([]string{"sh", "-c", "ulimit " + f.ulimit + ` && exec "$@"`, "sh"}, words...)
	}
	command := exec.Command(words[0], words[1:]...)
	command.Dir, command.Env = f.path, append(os.Environ(), "INKFIT_TEST_AS_PROGRAM=1", "TMPDIR="+f.path, "SQLITE_TMPDIR="+f.path)
	return command
}

// finish runs a command to its end. Anything but success or an ordinary failure fails the test.
func (f folder) finish(command *exec.Cmd) (succeeded bool, message string) {
	f.Helper()
	var stderr strings.Builder
	command.Stderr = &stderr
	err := command.Run()
	if message = stderr.String(); err != nil && (command.ProcessState.ExitCode() != 1 || !strings.Contains(message, "inkfit: ")) {
		f.Errorf("%v: %v: %.600s", command.Args, err, message)
	}
	return err == nil, message
}

func (f folder) succeeds(commands ...string) {
	f.Helper()
	for _, arguments := range commands {
		if succeeded, message := f.finish(f.command(arguments)); !succeeded {
			f.Errorf("%s: %.600s", arguments, message)
		}
	}
}

func (f folder) refuses(command *exec.Cmd, wanted ...string) {
	f.Helper()
	succeeded, message := f.finish(command)
	for _, words := range wanted {
		if succeeded || !strings.Contains(message, words) {
			f.Errorf("%v: succeeded %v with %.600q; want %q", command.Args, succeeded, message, words)
		}
	}
}

// files maps each file's name to its content.
func (f folder) files() map[string][]byte {
	files := map[string][]byte{}
	check.OK(f, fs.WalkDir(os.DirFS(f.path), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			files[name] = f.content(name)
		}
		return err
	}))
	return files
}

// stored checks that the database is sound, and counts the rows of each table.
func (f folder) stored() (counts string) {
	f.Helper()
	db := check.Must(sql.Open("sqlite3", f.at(database)))
	defer db.Close()
	value := func(query string) (value string) {
		check.OK(f, db.QueryRow(query).Scan(&value))
		return value
	}
	if found := value("PRAGMA integrity_check") + value("SELECT count(*) FROM pragma_foreign_key_check"); found != "ok0" {
		f.Errorf("the database is not sound: %s", found)
	}
	for table := range strings.FieldsSeq(value("SELECT group_concat(name, ' ' ORDER BY name) FROM sqlite_schema WHERE type = 'table'")) {
		counts += fmt.Sprint(table, ":", value("SELECT count(*) FROM "+table), " ")
	}
	return counts
}

// secret is in every label, word and name of the writer who is deleted.
const secret = "Zebediah"

var template struct {
	sync.Once
	files map[string][]byte
}

// usedHome has two writers with lines, words and notes, beside the files that they came from.
func usedHome(t *testing.T) folder {
	f := folder{T: t, path: t.TempDir()}
	template.Do(func() {
		save := func(name string, write func(io.Writer) error) { check.OK(t, format.WriteFile(f.at(name), write)) }
		saveLines := func(name string, lines []ink.Line) {
			save(name, func(w io.Writer) error { return format.WriteLines(w, lines) })
		}
		prompts := personalize.Prompts("en")
		few, many := synth.SampleLines(prompts[40:48], 1), synth.SampleLines(prompts[:60], 2)
		saveLines("few.jsonl", few)
		saveLines("many.jsonl", many)
		save("note.xopp", func(w io.Writer) error { return lab.WriteXournal(w, lab.Assemble(few, 4, 1)) })
		for i := range many {
			many[i].Text += " " + secret
		}
		saveLines("secret.jsonl", many)
		f.succeeds("import --writer ada few.jsonl", "notes add --writer ada note.xopp", "lexicon --writer ada add violin",
			"import --writer "+secret+" secret.jsonl", "lexicon --writer "+secret+" add "+secret, "writers export --writer "+secret+" -o writer.gz")
		template.files = f.files()
	})
	check.OK(t, os.MkdirAll(f.at("home"), 0o700))
	for name, content := range template.files {
		f.save(name, content)
	}
	return f
}

func (f folder) homeHolds(text string) bool {
	for name, content := range f.files() {
		if strings.HasPrefix(name, "home/") && bytes.Contains(content, []byte(text)) {
			return true
		}
	}
	return false
}
