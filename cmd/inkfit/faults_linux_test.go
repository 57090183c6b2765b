package main_test

import (
	"bytes"
	"flag"
	"fmt"
	"io/fs"
	"maps"
	"math/rand/v2"
	"os"
	"os/exec"
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"inkfit/assets"
	"inkfit/internal/check"
	"inkfit/models"
)

var (
	kills   = flag.Int("kills", 16, "how many times the program is killed in all")
	damages = flag.Int("damages", 4, "how many times the database is damaged, and an export too")
)

const journal = database + "-journal"

// kill says whether the command was still running. Storing is a small part of most commands, so
// with whileStoring the delay counts from when the database's journal appears.
func (f folder) kill(command *exec.Cmd, delay time.Duration, whileStoring bool) bool {
	check.OK(f, command.Start())
	ended := make(chan bool, 1)
	go func() { ended <- command.Wait() != nil && !command.ProcessState.Exited() }()
	for whileStoring && len(ended) == 0 {
		if _, err := os.Stat(f.at(journal)); err == nil {
			break
		}
		time.Sleep(50 * time.Microsecond)
	}
	time.Sleep(delay)
	_ = command.Process.Kill() // it may have ended
	return <-ended
}

func TestAKilledCommandLeavesAllOfItsWorkOrNone(t *testing.T) {
	jobs := []struct {
		name, arguments string
		stores          bool
	}{
		{"migration", "writers", true},
		{"import", "import --writer new many.jsonl", true},
		{"training", "personalize --writer ada", true},
		{"restore", "writers restore --writer new writer.gz", true},
		{"notes", "notes add note.xopp", true},
		{"delete", "writers delete --writer " + secret, true},
		{"export of a writer", "writers export --writer " + secret + " -o out", false},
		{"export of a note", "export --format svg -o out note.xopp", false},
	}
	for seed, job := range jobs {
		t.Run(job.name, func(t *testing.T) {
			start := func() folder {
				f := usedHome(t)
				if job.name == "migration" {
					check.OK(t, os.RemoveAll(f.at("home")))
				}
				return f
			}
			whole := start()
			began := time.Now()
			whole.succeeds(job.arguments)
			lasts, before, after, finished := time.Since(began), usedHome(t).stored(), whole.stored(), whole.files()
			random, unfinished := rand.New(rand.NewPCG(uint64(seed), 0)), 0
			for landed, tries := 0, 0; landed*len(jobs) < *kills; tries++ {
				f, delay, whileStoring := start(), time.Duration(random.Int64N(int64(lasts))), job.stores && tries%2 == 1
				if whileStoring {
					delay = min(delay, time.Duration(random.Int64N(5e6)))
				}
				if !f.kill(f.command(job.arguments), delay, whileStoring) {
					lasts = lasts*9/10 + 1
					continue
				}
				landed++
				for name, content := range f.files() {
					if name == journal {
						unfinished++
					} else if wanted, known := finished[name]; !known || name != database && !bytes.Equal(content, wanted) {
						t.Errorf("killed after %v, it left %s with %d bytes", delay, name, len(content))
					}
				}
				f.succeeds("writers")
				switch stored := f.stored(); {
				case stored != after && (stored != before || job.name == "migration"):
					t.Errorf("killed after %v, it left\n%s\nwhich is neither\n%s\nnor\n%s", delay, stored, before, after)
				case job.name == "delete" && stored == after && f.homeHolds(secret):
					t.Errorf("killed after %v, it left traces of the deleted writer", delay)
				}
				check.OK(t, os.RemoveAll(f.path))
			}
			t.Logf("%d kills fell within a transaction", unfinished)
		})
	}
}

// unchangedBy fails if work alters, adds or removes any file.
func (f folder) unchangedBy(work func()) {
	f.Helper()
	before := f.files()
	if work(); !maps.EqualFunc(before, f.files(), bytes.Equal) {
		f.Errorf("the files have changed; they are now %v", slices.Sorted(maps.Keys(f.files())))
	}
}

func TestAFullDiskLosesNothingAndSaysWhatToDo(t *testing.T) {
	f := usedHome(t)
	f.save("out", []byte("an earlier export"))
	// This import outgrows SQLite's cache, and so fails before its commit.
	f.save("huge.jsonl", repeated(`{"text":"a","strokes":[{"x":[0`+strings.Repeat(",1", 300000)+`],"y":[0`, ",2", 300000, "]}]}"))
	f.ulimit = fmt.Sprint("-f ", len(f.content(database))/512+8) // in blocks: the database can hardly grow
	for _, arguments := range []string{"import --writer new many.jsonl", "import --writer new huge.jsonl", "writers restore --writer new writer.gz", "notes add note.xopp"} {
		f.unchangedBy(func() { f.refuses(f.command(arguments), database, "free some disk space") })
	}
	f.ulimit = "-f 1"
	for _, arguments := range []string{"writers export --writer ada -o out", "export --format svg -o out note.xopp"} {
		f.unchangedBy(func() { f.refuses(f.command(arguments), "out: ", "free some disk space") })
	}
	f.succeeds("read --writer ada few.jsonl")
}

func TestAReadOnlyHomeCanBeListedAndExportedAndSaysWhatToDo(t *testing.T) {
	f := usedHome(t)
	ordinary := func(arguments string) *exec.Cmd {
		command := f.command(arguments)
		if os.Geteuid() == 0 { // whom no mode stops
			command.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: 65534, Gid: 65534}}
			if *program == "" {
				command.Path = "/proc/self/exe" // its folder is root's alone
			}
		}
		return command
	}
	check.OK(t, os.Chmod(f.at(".."), 0o755), os.Chmod(f.path, 0o777), os.Chmod(f.at("many.jsonl"), 0o444), os.Chmod(f.at("home"), 0o555))
	defer func() { check.OK(t, os.Chmod(f.at("home"), 0o700)) }()
	for _, mode := range []fs.FileMode{0o444, 0o666} { // in the second, only the journal cannot be made
		check.OK(t, os.Chmod(f.at(database), mode))
		f.unchangedBy(func() {
			f.refuses(ordinary("import --writer new many.jsonl"), database, "writable")
			f.refuses(ordinary("writers delete --writer ada"), database, "writable")
			f.refuses(ordinary("writers export --writer ada -o home/out"), "home/out: ", "that you can write to")
			f.refuses(ordinary("--home home/inner writers"), "home/inner", "that you can write to")
		})
		for _, arguments := range []string{"writers", "lexicon --writer ada", "writers export --writer ada -o out"} {
			if succeeded, message := f.finish(ordinary(arguments)); !succeeded {
				t.Errorf("%s: %s", arguments, message)
			}
		}
	}
}

// harmed is cut short, or has a byte or a stretch overwritten, as its round decides.
func harmed(whole []byte, round int) []byte {
	random, data := rand.New(rand.NewPCG(uint64(round), 1)), bytes.Clone(whole)
	const header = 10 // of gzip, most of which means nothing
	at := header + random.IntN(len(data)-header-1)
	switch stretch := data[at:min(len(data), at+1<<16)]; round % 4 {
	case 0:
		return data[:at]
	case 1:
		clear(stretch)
	case 2:
		_, _ = rand.NewChaCha8([32]byte{byte(round)}).Read(stretch) // it cannot fail
	case 3:
		data[at] ^= 0xff
	}
	return data
}

func TestADamagedDatabaseIsNamedAndNeverCrashesTheProgram(t *testing.T) {
	f, noticed := usedHome(t), 0
	whole := f.content(database)
	for round := range *damages {
		for _, arguments := range []string{"search the", "writers export --writer " + secret + " -o out", "writers delete --writer ada"} {
			f.save(database, harmed(whole, round))
			if succeeded, message := f.finish(f.command(arguments)); !succeeded {
				if noticed++; !strings.Contains(message, database) || !strings.Contains(message, "put a backup in its place") {
					t.Errorf("round %d, %s: %s", round, arguments, message)
				}
				if !strings.Contains(message, "is deleted") && !bytes.Equal(f.content(database), harmed(whole, round)) {
					t.Errorf("round %d, %s: the damaged file was changed", round, arguments)
				}
			}
		}
	}
	if noticed == 0 {
		t.Error("no damage was noticed")
	}
}

func TestADamagedExportRestoresNothing(t *testing.T) {
	f := usedHome(t)
	for round := range *damages {
		f.save("harmed.gz", harmed(f.content("writer.gz"), round))
		f.unchangedBy(func() {
			f.refuses(f.command("writers restore --writer new harmed.gz"), "harmed.gz: the file is damaged")
		})
	}
	f.unchangedBy(func() {
		f.refuses(f.command("writers restore few.jsonl"), "few.jsonl: not a writer")
		f.refuses(f.command("writers export --writer ada -o "+database), "own database")
	})
}

func TestADamagedPackIsNamedAndCostsNoInk(t *testing.T) {
	f := usedHome(t)
	check.OK(t, os.CopyFS(f.at("pack"), check.Must(fs.Sub(assets.Files, "packs/latin"))))
	stored := f.content(database)
	for _, name := range []string{"pack.json", "encoder.safetensors", "head.safetensors", "en.lm"} {
		whole := f.content("pack/" + name)
		for _, harm := range []func(){
			func() { f.save("pack/"+name, whole[:len(whole)/2]) },
			func() { check.OK(t, os.Remove(f.at("pack/"+name))) },
		} {
			harm()
			command := f.command("personalize --writer ada")
			command.Env = append(command.Env, models.PackVariable+"=pack")
			f.refuses(command, name, "replace the pack")
		}
		f.save("pack/"+name, whole)
	}
	if !bytes.Equal(f.content(database), stored) {
		t.Error("the database has changed")
	}
}

func TestProcessesOnOneHomeDoAsTheyWouldInTurn(t *testing.T) {
	inTurn, together := usedHome(t), usedHome(t)
	for _, f := range []folder{inTurn, together} {
		check.OK(t, os.RemoveAll(f.at("home")))
	}
	for _, commands := range [][]string{
		{"import --writer ada few.jsonl", "import --writer ada few.jsonl", "import --writer ada many.jsonl", "writers restore writer.gz", "notes add note.xopp", "notes add note.xopp"},
		{"writers delete --writer " + secret, "notes add --writer ada note.xopp", "lexicon --writer ada add violin", "writers export --writer ada -o out", "search violin", "import --writer bo many.jsonl"},
	} {
		var running sync.WaitGroup
		for _, arguments := range commands {
			running.Go(func() { together.succeeds(arguments) })
		}
		running.Wait()
		inTurn.succeeds(commands...)
		if got, want := together.stored(), inTurn.stored(); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
	if together.homeHolds(secret) {
		t.Error("the deleted writer has left traces")
	}
}
