//go:build e2e

package e2e

import (
	"os"
	"slices"
	"strings"
	"testing"

	"inkfit/ink"
	"inkfit/ink/format"
	"inkfit/ink/synth"
	"inkfit/internal/check"
	"inkfit/personalize"
	"inkfit/personalize/notes"
	"inkfit/personalize/score"
	"inkfit/personalize/study"
	"inkfit/store"
)

func (w *window) welcome(name string) store.Writer {
	w.enter(name)
	w.waitFor("the writer", func() bool { return len(check.Must(w.home.Writers())) == 1 })
	w.settle()
	return check.Must(w.home.Writer(name))
}

func (w *window) draft(writer int64, pad string) (label string, strokes ink.Strokes) {
	note := check.Must(w.home.Draft(writer, pad))
	return note.Label, check.Must(w.home.Page(note.ID, 0))
}

// copyPrompt writes whatever the pad asks for in the synthetic hand, and goes on.
func (w *window) copyPrompt(writer int64, pad string, box ink.Box) {
	lines, label := check.Must(w.home.Lines(writer)), ""
	w.waitFor("a new prompt", func() bool {
		label, _ = w.draft(writer, pad)
		return label != "" && !slices.ContainsFunc(lines, func(l store.Line) bool { return l.Text == label })
	})
	w.write(synth.SampleLines([]string{label}, uint64(len(lines)))[0].Strokes, box)
	if len(lines) == 5 {
		w.screenshot(pad)
	}
	w.xdotool("key ctrl+Return")
	w.waitFor("the line "+label, func() bool { return len(check.Must(w.home.Lines(writer))) == len(lines)+1 })
}

func (w *window) noteText(writer store.Writer, note store.Note) string {
	library := notes.Library{Home: w.home, Writer: writer}
	defer library.Close()
	return notes.Text(check.Must(library.Read(w.Context(), check.Must(w.home.Note(note.ID)))))
}

func TestEnrolPersonalizeWriteFixAndRestart(t *testing.T) {
	w := newWindow(t)
	w.start()
	w.screenshot("welcome")
	writer := w.welcome(synth.SampleWriter)
	for range personalize.UsualLines {
		w.copyPrompt(writer.ID, "teach", teachPad)
	}
	w.press("ctrl+2")
	w.screenshot("lines")
	w.press("ctrl+3")
	w.screenshot("personalize")
	w.xdotool("key ctrl+Return")
	w.waitFor("the run", func() bool { return len(check.Must(w.home.Runs(writer.ID))) == 1 })
	if run := check.Must(w.home.History(writer))[0]; !run.Active || run.Lines != personalize.UsualLines {
		t.Fatalf("the run scored %d lines, and is active: %v (%s)", run.Lines, run.Active, run.Refusal)
	}
	w.settle()
	w.screenshot("results")

	w.press("ctrl+n")
	note, texts := check.Must(w.home.Notes(writer.ID))[0], []string{"Meet the others at the station", "Bring the tickets and a map", "Ask Ingrid about room 214"}
	written := 0
	for i, line := range synth.SampleLines(texts, 7) {
		w.write(line.Strokes, noteRule(i))
		written += len(line.Strokes)
	}
	w.waitFor("every stroke", func() bool { return len(check.Must(w.home.Page(note.ID, 0))) == written })
	w.settle()
	if text := w.noteText(writer, note); score.Rate(strings.Join(texts, " "), text) > 0.1 {
		t.Errorf("the note reads %q", text)
	}
	w.click(firstWord[0], firstWord[1])
	w.screenshot("note")
	w.enter("Greet")
	w.waitFor("the fix", func() bool { return len(check.Must(w.home.Fixes(note.ID))) == 1 })
	w.press("ctrl+f")
	w.enter("greet")
	w.waitFor("the search index", func() bool { return len(check.Must(notes.Search(w.home, writer, "greet"))) == 1 })
	w.screenshot("search")

	w.xdotool("key ctrl+q")
	if err := w.process.Wait(); err != nil {
		t.Fatalf("quitting: %v", err)
	}
	w.start()
	w.screenshot("notes")
	if text := w.noteText(writer, note); !strings.HasPrefix(text, "Greet the") {
		t.Errorf("after a restart the note reads %q", text)
	}
	if lines := check.Must(w.home.Lines(writer.ID)); len(lines) != 31 || lines[30].Text != "Greet" || lines[30].Origin != store.Fixed {
		t.Errorf("the fix is not the last of 31 lines: there are %d", len(lines))
	}
	if words := check.Must(w.home.Lexicon(writer.ID)); !slices.Equal(words, []string{"Greet"}) {
		t.Errorf("the lexicon is %q", words)
	}
	// The restarted window must be on the same writer and note for this stroke to land there.
	w.click(400, 105)
	w.write(ink.Strokes{{Points: []ink.Point{{}, {X: 1, Y: 1}}}}, noteRule(4))
	w.waitFor("one more stroke", func() bool { return len(check.Must(w.home.Page(note.ID, 0))) == written+1 })
}

func TestFinishedStrokesSurviveAKill(t *testing.T) {
	t.Setenv("GOMAXPROCS", "2") // or a large machine would finish training before the kill
	w := newWindow(t)
	check.Must(w.home.Import("Ada", "en", personalize.SampleLines("en", 1)))
	writer := check.Must(w.home.Writer("Ada"))
	w.start()
	w.press("ctrl+3")
	w.click(1130, 55) // Thorough, so that it is still training at the kill
	w.xdotool("key ctrl+Return sleep 0.5 key ctrl+1 sleep 2")
	w.xdotool("mousemove 300 350 click 1")                                                                    // a dot
	w.xdotool("mousemove 400 350 mousedown 1 mousemove 420 380 mousemove 440 640 mousemove 60 660 mouseup 1") // ends off the pad
	w.xdotool("mousemove 500 350 mousedown 1 mousemove 520 380 mouseup 1")
	w.xdotool("mousemove 600 350 mousedown 1 mousemove 620 380") // unfinished
	count := func() int { _, strokes := w.draft(writer.ID, "teach"); return len(strokes) }
	w.waitFor("three strokes", func() bool { return count() == 3 })
	w.screenshot("training")
	w.kill()
	w.xdotool("mouseup 1")

	_, strokes := w.draft(writer.ID, "teach")
	if len(strokes[0].Points) != 1 || len(strokes[1].Points) != 4 || len(check.Must(w.home.Runs(writer.ID))) != 0 {
		t.Fatalf("after the kill there are strokes %v and %d runs", strokes, len(check.Must(w.home.Runs(writer.ID))))
	}
	// Erasing the dot shows that the new window has it on its pad.
	w.start()
	w.press("ctrl+1")
	w.press("ctrl+e")
	w.click(302, 351)
	w.waitFor("the erasure", func() bool { return count() == 2 })
	w.press("ctrl+z")
	w.waitFor("the undo", func() bool { return count() == 3 })
}

func TestRealInkReadsAsWellThroughTheMouse(t *testing.T) {
	const dev = "../../shared/data/unipen/dev/lines.jsonl.gz"
	if _, err := os.Stat(dev); err != nil {
		t.Skip("needs the UNIPEN dev lines in ../shared")
	}
	lines := personalize.ByWriter(check.Must(format.ReadLines(dev, format.LabelsRequired)))[0][:personalize.UsualLines]
	w := newWindow(t)
	w.start()
	writer := w.welcome("Replay")
	var replayed []ink.Line
	for i, line := range lines {
		w.write(line.Strokes, teachPad)
		w.waitFor("every stroke", func() bool {
			_, line.Strokes = w.draft(writer.ID, "teach")
			return len(line.Strokes) == len(lines[i].Strokes)
		})
		lines[i].Language, line.Language = "en", "en"
		replayed = append(replayed, line)
		w.xdotool("mousemove 465 495 click 1") // Clear
		w.waitFor("an empty pad", func() bool { _, strokes := w.draft(writer.ID, "teach"); return len(strokes) == 0 })
	}
	base := personalize.Model{Pack: check.Must(w.home.Packs.For("en"))}
	fromFile, fromMouse := check.Must(base.Evaluate(t.Context(), lines, 1)), check.Must(base.Evaluate(t.Context(), replayed, 1))
	tuned := check.Must(personalize.Demo(t.Context(), base.Pack, "Replay", "en", replayed, personalize.Options{Depth: personalize.Head, Seed: 1}))
	t.Logf("CER from the file %.2f, through the mouse %.2f, and after personalizing on that %.2f", fromFile.CER, fromMouse.CER, tuned.After.CER)
	if fromMouse.CER > fromFile.CER+1 {
		t.Error("the mouse cost more than a point")
	}
}

func TestAParticipantConsentsStopsResumesAndIsScored(t *testing.T) {
	w := newWindow(t)
	s := check.Must(study.New(w.home, store.Study{Name: "Pilot", Language: "en", Depth: "head", Consent: study.UsualConsent, TrainLines: 8}, 2))
	open := func() {
		w.start()
		w.press("ctrl+9")
		w.click(400, 105)
	}
	open()
	w.press("ctrl+Return")
	w.click(422, 294)
	w.click(422, 333)
	w.click(315, 506)
	w.screenshot("consent")
	w.click(927, 545)
	w.waitFor("the participant", func() bool { return len(check.Must(s.Participants())) == 1 })
	p, pad := check.Must(s.Participants())[0], ink.Box{Min: ink.Point{X: 60, Y: 260}, Max: ink.Point{X: 1200, Y: 350}}
	for range 4 {
		w.copyPrompt(p.Writer, "study", pad)
	}
	w.kill()
	open()
	w.screenshot("participants")
	w.click(1115, 145)
	for range 6 {
		w.copyPrompt(p.Writer, "study", pad)
	}
	w.settle()
	w.press("ctrl+Return")
	w.click(1100, 55)
	w.waitFor("the score", func() bool { return check.Must(s.Participants())[0].Result != "" })
	w.screenshot("cohort")
	if p = check.Must(s.Participants())[0]; p.Device != "pen" || p.Handedness != "right-handed" || p.Consented == "" {
		t.Errorf("the participant is recorded as %+v", p)
	}
}
