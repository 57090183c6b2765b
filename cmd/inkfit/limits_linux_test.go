package main_test

import (
	"bytes"
	"compress/gzip"
	"encoding/base64"
	"flag"
	"fmt"
	"runtime/debug"
	"slices"
	"strings"
	"syscall"
	"testing"

	"inkfit/ink"
	"inkfit/ink/format"
	"inkfit/ink/synth"
	"inkfit/internal/check"
	"inkfit/lab"
	"inkfit/personalize"
	"inkfit/store"
)

var allLimits = flag.Bool("limits", false, "try every limit, and input just inside each, which takes many minutes")

// repeated is a gzipped file that unpacks to head, count times body, and tail.
func repeated(head, body string, count int, tail string) []byte {
	member := func(text string) []byte {
		var packed bytes.Buffer
		w := check.Must(gzip.NewWriterLevel(&packed, gzip.BestSpeed))
		check.Must(w.Write([]byte(text)))
		w.Close()
		return packed.Bytes()
	}
	batch := 1 + 1<<20/len(body)
	return slices.Concat(member(head), bytes.Repeat(member(strings.Repeat(body, batch)), count/batch), member(strings.Repeat(body, count%batch)+tail))
}

// limit makes a file with so many of something, of which it may have most.
type limit struct {
	name     string
	quick    bool
	most     int
	file     func(count int) []byte
	commands []string // each takes the file last; the first is also tried past the limit
}

func limits() []limit {
	of := func(head, body, tail string) func(int) []byte {
		return func(count int) []byte { return repeated(head, body, count, tail) }
	}
	const slack = 1 << 13 // bytes, for what frames a text and what a reader looks ahead
	const dot = `{"x":[1],"y":[1]}`
	lines := synth.SampleLines(personalize.Prompts("en")[:15], 1)
	var record, note strings.Builder
	page := lab.Assemble(lines, len(lines), 1)
	_, _ = format.WriteLines(&record, lines[:1]), lab.WriteXournal(&note, page) // a Builder cannot fail
	sheet := note.String()[strings.Index(note.String(), "<page"):strings.Index(note.String(), "</xournal")]
	// Sampled so finely, handwriting has 1,000 points a stroke.
	fine := ink.Stroke{Points: page[0].Strokes()[0].Resample(999)}
	var pairs, xs, ys []string
	for _, p := range fine.Points {
		pairs, xs, ys = append(pairs, fmt.Sprintf("%.1f %.1f", p.X, p.Y)), append(xs, fmt.Sprintf("%.1f", p.X)), append(ys, fmt.Sprintf("%.1f", p.Y))
	}
	fineStroke := "<stroke>" + strings.Join(pairs, " ") + "</stroke>"
	fineRecord := `{"text":"a","strokes":[{"x":[` + strings.Join(xs, ",") + `],"y":[` + strings.Join(ys, ",") + "]}]}\n"
	archived := `{"text":"a","ink":"` + base64.StdEncoding.EncodeToString(ink.Strokes{fine}.Pack()) + `"},`
	const rnote = `{"version":"0.9.0","data":{"engine_snapshot":{"stroke_components":[`
	reading, importing := []string{"read --json", "notes add"}, []string{"import --writer ada", "read --json", "notes add"}
	return []limit{
		{"file of blank lines", false, format.MaxFileBytes/100 - slack, of(record.String(), strings.Repeat(" ", 99)+"\n", ""), importing},
		{"file of pages", false, format.MaxFileBytes/len(sheet) - 1, of("<xournal>", sheet, "</xournal>"), reading},
		{"exported writer", false, store.MaxArchiveBytes/len(archived) - 1,
			of(`{"format":"inkfit writer","version":1,"content":{"writer":{"name":"ada"},"lines":[`, archived, archived[:len(archived)-1]+"]}}"), []string{"writers restore"}},
		{"pages", true, format.MaxPages, of("<xournal>", "<page/>", "</xournal>"), reading},
		{"strokes", false, format.MaxStrokes / 1000, of("<xournal>", "<page>"+strings.Repeat("<stroke>1 1 2 2</stroke>", 1000)+"</page>", "</xournal>"), reading},
		{"strokes of a lines file", false, format.MaxStrokes / 10, of("", `{"text":"a","strokes":[`+strings.Repeat(dot+",", 9)+dot+"]}\n", ""), importing},
		{"points", false, format.MaxPoints / 20000, of("<xournal>", "<page>"+strings.Repeat(fineStroke, 20)+"</page>", "</xournal>"), reading},
		{"points of a lines file", false, format.MaxPoints / 1000, of("", fineRecord, ""), importing},
		{"strokes on a page", true, format.MaxPageStrokes, of("<ink>", "<trace>1 1,2 3</trace>", "</ink>"), reading},
		{"points on a page", false, format.MaxPagePoints / 1000, of("<ink>", "<trace>"+strings.Join(pairs, ",")+"</trace>", "</ink>"), reading},
		{"points on a canvas", false, format.MaxPagePoints / 1000, of(rnote, `{"value":{"brushstroke":{"path":{"start":{"pos":[0,0]},"segments":[`+
			strings.Repeat(`{"lineto":{"end":{"pos":[1,2]}}},`, 998)+`{"lineto":{"end":{"pos":[3,1]}}}]}}}},`, "{}]}}}"), reading},
		{"nesting", true, format.MaxNesting - 1, func(count int) []byte { return repeated("<ink>", "<a>", count, strings.Repeat("</a>", count)+"</ink>") }, reading},
		{"XML element", true, format.MaxElementBytes - slack, of("<xournal><page><image>", "A", "</image></page></xournal>"), reading},
		{"Rnote picture", false, format.MaxRnoteItem - slack, of(rnote+`{"value":{"bitmapimage":"`, "A", `"}}]}}}`), reading},
		{"records", false, format.MaxRecords, of("", `{"text":"a","strokes":[`+dot+"]}\n", ""), importing},
		{"record", true, format.MaxRecordBytes/4 - slack, func(count int) []byte {
			return slices.Concat(repeated(`{"text":"a","strokes":[{"x":[0`, ",1", count, `],"y":[0`), repeated("", ",2", count, "]}]}"))
		}, importing},
		{"strokes of a record", true, format.MaxLineStrokes - 1, of(`{"text":"a","strokes":[`+dot, ","+dot, "]}"), importing},
		{"label", true, format.MaxLabelLength, of(`{"text":"`, "é", `","strokes":[`+dot+"]}"), importing},
		{"lexicon", true, personalize.MaxLexiconBytes / 4, of("", "abc\n", ""), []string{"lexicon --writer bo add --file"}},
		{"sentences", true, 1 << 20 / 64, of("", fmt.Sprintf("%-63s\n", lines[0].Text), ""), []string{"import --writer ada note.xopp --text"}},
	}
}

// The log gives each command's time and memory.
func TestInputPastALimitIsRefusedAndInputInsideItFitsIn2GB(t *testing.T) {
	if build, _ := debug.ReadBuildInfo(); *program == "" && slices.Contains(build.Settings, debug.BuildSetting{Key: "-race", Value: "true"}) {
		t.Skip("the race detector needs more memory than that")
	}
	for _, l := range limits() {
		if !l.quick && !*allLimits {
			continue
		}
		t.Run(l.name, func(t *testing.T) {
			f := folder{T: t, path: t.TempDir()}
			run := func(side, arguments string) (succeeded bool, message string) {
				command := f.command(arguments + " big")
				succeeded, message = f.finish(command)
				used := command.ProcessState
				t.Logf("%s, %s: %.1f s of processor time, %d MB", side, arguments, (used.UserTime() + used.SystemTime()).Seconds(), used.SysUsage().(*syscall.Rusage).Maxrss>>10)
				return succeeded, message
			}
			f.save("few.jsonl", repeated("", `{"text":"a","strokes":[{"x":[1],"y":[1]}]}`, 1, ""))
			f.save("note.xopp", repeated("", "<xournal/>", 1, ""))
			f.succeeds("import --writer bo few.jsonl")
			// Go alone reserves 1.2 GB of addresses, so a cap on those is much the harder one.
			f.ulimit = "-v 2097152"
			f.save("big", l.file(l.most+l.most/100+2))
			if succeeded, message := run("past", l.commands[0]); succeeded || !strings.Contains(message, "big: ") || !strings.Contains(message, "limit") {
				t.Errorf("past the limit: %.300s", message)
			}
			if !*allLimits {
				return
			}
			f.ulimit = "-d 2097152"
			f.save("big", l.file(l.most))
			for _, arguments := range l.commands {
				if succeeded, message := run("inside", arguments); !succeeded && !strings.Contains(message, "none of its lines says") {
					t.Errorf("inside the limit, %s: %.300s", arguments, message)
				}
			}
		})
	}
}
