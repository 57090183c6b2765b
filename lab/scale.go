package lab

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"inkfit/ink"
	"inkfit/ink/format"
	"inkfit/ink/synth"
	"inkfit/models"
	"inkfit/personalize"
)

// growthAllowed is how many times as long ten times the input may take.
const growthAllowed = 11

// BenchScale times the built program's commands, in processor seconds, at a usual size and on the
// same input ten times over. Each baseline is the time allowed, so a ratio under 1 is a miss. With
// whole it takes a quarter of an hour; without, it uses fewer lines and pages, and skips the long jobs.
func BenchScale(ctx context.Context, program string, lines []ink.Line, whole bool) (races []Race, err error) {
	if program, err = filepath.Abs(program); err != nil {
		return nil, err
	}
	folder, err := os.MkdirTemp("", "inkfit-scale-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(folder)
	usual := sizes{"lines": 10, "pages": 4, "files": 2, "words": 10000, "writers": 20, "trials": 1}
	if whole {
		usual["lines"], usual["pages"], usual["files"], usual["trials"] = personalize.UsualLines, 100, 10, 20
	}
	small, large := &trial{ctx: ctx, program: program, folder: filepath.Join(folder, "1")}, &trial{ctx: ctx, program: program, folder: filepath.Join(folder, "10")}
	small.prepare(lines, usual, 1)
	large.prepare(lines, usual, 10)
	for i := 0; whole && i < 10*usual["writers"]; i++ {
		if large.run(fmt.Sprint("--home writers notes add one.jsonl --writer ", i)); i < usual["writers"] {
			small.run(fmt.Sprint("--home writers notes add one.jsonl --writer ", i))
		}
	}
	for _, job := range scaleJobs {
		if job.long && !whole {
			continue
		}
		before, after := small.run(job.arguments), large.run(job.arguments)
		races = append(races, Race{
			Task:     fmt.Sprintf("%s, %d %s, %d MB", job.name, 10*usual[job.size], job.size, after.megabytes),
			Baseline: fmt.Sprintf("%d x the %.2f s for %d", growthAllowed, before.seconds, usual[job.size]),
			Ours:     after.seconds, Theirs: growthAllowed * before.seconds,
		})
	}
	races = append(races, large.readOneLine()...)
	return races, cmp.Or(small.failure, large.failure)
}

type sizes map[string]int

// scaleJobs run in order, since each may use what the earlier ones stored.
var scaleJobs = []struct {
	name, size, arguments string
	long                  bool
}{
	{"import", "lines", "--home lines import --writer w lines.jsonl", false},
	{"read", "lines", "read lines.jsonl", false},
	{"evaluate", "lines", "evaluate lines.jsonl", false},
	{"personalize", "lines", "--home lines personalize --writer w --report report.html", false},
	{"personalize in full", "lines", "--home lines personalize --writer w --depth full", true},
	{"demo", "lines", "demo lines.jsonl", true},
	{"import a note", "lines", "--home lines import --writer v --text texts.txt copied.xopp", false},
	{"cohort", "trials", "cohort --train-lines 8 cohort.jsonl", true},
	{"writers", "writers", "--home writers writers", false},
	{"search", "writers", "--home writers search the", true},
	{"writers delete", "writers", "--home writers writers delete --writer 0", false},
	{"read", "pages", "read --json note.xopp", false},
	{"inspect", "pages", "inspect note.xopp", true},
	{"export as PDF", "pages", "export --format pdf -o out note.xopp", false},
	{"export as SVG", "pages", "export --format svg -o out note.xopp", true},
	{"export as InkML", "pages", "export --format inkml -o out note.xopp", true},
	{"notes add", "pages", "--home pages notes add --writer w note.xopp", false},
	{"notes add, unchanged", "pages", "--home pages notes add --writer w note.xopp", false},
	{"search", "pages", "--home pages search the", false},
	{"writers export", "pages", "--home pages writers export --writer w -o writer", false},
	{"writers restore", "pages", "--home pages writers restore --writer v writer", false},
	{"writers delete", "pages", "--home pages writers delete --writer w", false},
	{"notes delete", "pages", "--home pages notes delete --writer v note.xopp", false},
	{"notes add", "files", "--home pages notes add folder", false},
	{"lexicon add", "words", "--home words lexicon --writer w add --file words.txt", false},
	{"lexicon", "words", "--home words lexicon --writer w", false},
	{"read with a lexicon", "words", "--home words read --writer w sample.jsonl", false},
}

// trial is a folder of inputs, in which the program runs. After a failure it does nothing more.
type trial struct {
	ctx             context.Context
	program, folder string
	failure         error
}

func (t *trial) save(name string, write func(io.Writer) error) {
	path := filepath.Join(t.folder, name)
	if t.failure = cmp.Or(t.failure, os.MkdirAll(filepath.Dir(path), 0o700)); t.failure == nil {
		t.failure = format.WriteFile(path, write)
	}
}

func (t *trial) saveLines(name string, lines []ink.Line) {
	t.save(name, func(w io.Writer) error { return format.WriteLines(w, lines) })
}

func (t *trial) saveText(name string, rows []string) {
	t.save(name, func(w io.Writer) error {
		_, err := io.WriteString(w, strings.Join(rows, "\n"))
		return err
	})
}

// spread takes count lines from all over, times times. Each is moved, so that none repeats
// another's ink, and every group of them has a writer of its own.
func spread(lines []ink.Line, count, times, group int) []ink.Line {
	taken := make([]ink.Line, count*times)
	for i := range taken {
		taken[i] = lines[i%count*len(lines)/count]
		taken[i].Writer, taken[i].Language = fmt.Sprint(i/group), models.DefaultLanguage
		taken[i].Strokes = taken[i].Strokes.Map(func(p ink.Point) ink.Point { return ink.Point{X: p.X + float64(i), Y: p.Y} })
	}
	return taken
}

func (t *trial) prepare(lines []ink.Line, usual sizes, times int) {
	const linesOnPage = 15
	saveNote := func(name string, lines []ink.Line) {
		t.save(name, func(w io.Writer) error { return WriteXournal(w, Assemble(lines, linesOnPage, 1)) })
	}
	hand := spread(lines, usual["lines"], times, usual["lines"]*times)
	t.saveLines("lines.jsonl", hand)
	saveNote("copied.xopp", hand)
	var texts []string
	for _, line := range hand {
		texts = append(texts, line.Text)
	}
	t.saveText("texts.txt", texts)
	const trialLines = personalize.MinLines + personalize.MinTestLines
	t.saveLines("cohort.jsonl", spread(lines, usual["trials"]*trialLines, times, trialLines))
	saveNote("note.xopp", spread(lines, usual["pages"]*linesOnPage, times, linesOnPage))
	for i, page := range slices.Collect(slices.Chunk(spread(lines, usual["files"]*linesOnPage, times, linesOnPage), linesOnPage)) {
		saveNote(fmt.Sprintf("folder/%d.xopp", i), page)
	}
	letters := []rune("aaabcdeeeefghiijklmnnoopqrrssttuvwxyzé")
	random, words := rand.New(rand.NewPCG(1, 0)), make([]string, usual["words"]*times)
	for i := range words {
		for range 6 + random.IntN(6) {
			words[i] += string(letters[random.IntN(len(letters))])
		}
	}
	t.saveText("words.txt", words)
	sample := synth.SampleLines(personalize.FirstPrompts(personalize.Prompts(models.DefaultLanguage), personalize.MinLines), 1)
	t.saveLines("sample.jsonl", sample)
	t.saveLines("one.jsonl", hand[:1])
	t.run("--home pages import --writer w one.jsonl")
	t.run("--home words import --writer w sample.jsonl")
	home, err := personalize.Open(filepath.Join(t.folder, "writers"))
	if t.failure = cmp.Or(t.failure, err); err != nil {
		return
	}
	defer home.Close()
	for i := 0; t.failure == nil && i < usual["writers"]*times; i++ {
		_, t.failure = home.Import(fmt.Sprint(i), "", hand[:usual["lines"]])
	}
}

// cost is what one run of the program took.
type cost struct {
	seconds   float64 // of processor time
	megabytes int     // at the peak; 0 where the system does not say
	printed   string
}

func (t *trial) run(arguments string) (c cost) {
	var stdout, stderr bytes.Buffer
	command := exec.CommandContext(t.ctx, t.program, strings.Fields(arguments)...)
	command.Dir, command.Stdout, command.Stderr = t.folder, &stdout, &stderr
	if t.failure == nil {
		t.failure = command.Start()
	}
	if t.failure != nil {
		return c
	}
	ended := make(chan error, 1)
	go func() { ended <- command.Wait() }()
	// The peak is watched, since the one that Linux gives at exit includes this process's own.
	for began := time.Now(); len(ended) == 0; time.Sleep(min(time.Since(began)/50+time.Millisecond, 20*time.Millisecond)) {
		status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", command.Process.Pid))
		_, peak, _ := strings.Cut(string(status), "VmHWM:")
		var kilobytes int
		if _, err := fmt.Sscan(peak, &kilobytes); err == nil {
			c.megabytes = kilobytes >> 10
		}
	}
	if err := <-ended; err != nil {
		t.failure = fmt.Errorf("inkfit %s: %w: %s", arguments, err, &stderr)
	}
	c.seconds, c.printed = (command.ProcessState.UserTime() + command.ProcessState.SystemTime()).Seconds(), stdout.String()
	return c
}

// readOneLine is timed from start to exit, for the base and for the heaviest writer.
func (t *trial) readOneLine() (races []Race) {
	const allowed, tries = 0.2, 5 // seconds
	if report := t.run("--home words --json personalize --writer w --depth full").printed; !strings.Contains(report, `"activated":true`) {
		t.failure = cmp.Or(t.failure, fmt.Errorf("the sample writer's model was not activated: %.300s", report))
	}
	for _, job := range [][2]string{{"", "read one.jsonl"}, {" with a full model and 100000 words", "--home words read --writer w one.jsonl"}} {
		var costs []cost
		for range tries {
			costs = append(costs, t.run(job[1]))
		}
		slices.SortFunc(costs, func(a, b cost) int { return cmp.Compare(a.seconds, b.seconds) })
		median := costs[tries/2]
		races = append(races, Race{Task: fmt.Sprintf("read one line%s, %d MB", job[0], median.megabytes), Baseline: "the time allowed", Ours: median.seconds, Theirs: allowed})
	}
	return races
}
