package study

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"inkfit/ink/format"
	"inkfit/ink/synth"
	"inkfit/internal/check"
	"inkfit/personalize"
	"inkfit/store"
)

func laptop(t *testing.T) *personalize.Home {
	home := check.Must(personalize.Open(t.TempDir()))
	t.Cleanup(func() { home.Close() })
	return home
}

func (s Study) write(t *testing.T, p store.Participant, prompts []string, seed uint64) {
	for _, line := range synth.SampleLines(prompts, seed) {
		line.Language = s.Language
		check.OK(t, s.home.AddLines(p.Writer, store.NewLine(line, store.Prompted)))
	}
}

func (s Study) carryTo(t *testing.T, home *personalize.Home) Study {
	path := filepath.Join(t.TempDir(), "study")
	check.OK(t, s.Export(path))
	return check.Must(Merge(home, path))
}

func TestTwoLaptopsMergeWithoutDoubleCountingOrMixingPeopleUp(t *testing.T) {
	a := check.Must(New(laptop(t), store.Study{Name: "Pilot", Language: "en", Depth: "head", TrainLines: 8}, 2))
	mover, leaver := check.Must(a.Enrol("P01", "pen", "left-handed")), check.Must(a.Enrol("P02", "pen", "left-handed"))
	a.write(t, mover, a.Prompts[:4], 1)
	a.write(t, leaver, a.Prompts, 2)
	b := a.carryTo(t, laptop(t))
	b.write(t, check.Must(b.Participants())[0], b.Prompts[4:], 1)
	a.write(t, check.Must(a.Enrol("P03", "pen", "right-handed")), a.Prompts, 3)
	b.write(t, check.Must(b.Enrol("P03", "mouse", "right-handed")), b.Prompts, 4)
	check.OK(t, a.home.Withdraw(a.ID, leaver.ID))

	b.carryTo(t, a.home)
	b.carryTo(t, a.home)
	c := check.Must(a.Report(t.Context(), nil))
	if c.Writers != 3 || c.Lines != 6 || c.Rows[0].Writer != "P01" || c.Rows[1].Writer == c.Rows[2].Writer || c.Rows[1].Device == c.Rows[2].Device {
		t.Fatal(c)
	}
	a.carryTo(t, b.home)
	if people := check.Must(b.Participants()); len(people) != 3 || people[0].Result == "" || len(check.Must(b.home.Writers())) != 0 {
		t.Errorf("the other laptop has %+v", people)
	}

	// A result from another base is made again rather than pooled.
	p := check.Must(a.Participants())[0]
	check.OK(t, a.home.SetResult(p.ID, strings.Replace(p.Result, c.Base, "other", 1)))
	if again := check.Must(a.Report(t.Context(), nil)); again.Comparison != c.Comparison || again.Base != c.Base {
		t.Error(again)
	}

	path := filepath.Join(t.TempDir(), "ink.jsonl")
	check.OK(t, a.ExportInk(path))
	if hands := personalize.ByWriter(check.Must(format.ReadLines(path, format.LabelsRequired))); len(hands) != 3 || hands[0][9].Text != a.Prompts[9] {
		t.Errorf("%d writers were exported", len(hands))
	}
}

func TestBadStudiesAndCodesAreRefused(t *testing.T) {
	home, prompts := laptop(t), personalize.FirstPrompts(personalize.Prompts("en"), 9)
	usable := store.Study{Name: "Pilot", Language: "en", Depth: "head", TrainLines: 8, Prompts: prompts}
	repeating, short := usable, usable
	repeating.Prompts, short.TrainLines = append(prompts[:8:8], strings.ToUpper(prompts[0])), 3
	for _, bad := range []store.Study{repeating, short} {
		if _, err := New(home, bad, 1); err == nil {
			t.Errorf("accepted %+v", bad)
		}
	}
	s := check.Must(New(home, usable, 1))
	check.Must(s.Enrol("P01", "pen", ""))
	if _, err := s.Enrol("p01", "pen", ""); err == nil || check.Must(s.FreeCode()) != "P02" {
		t.Error("a code was given twice")
	}
	path := filepath.Join(t.TempDir(), "study")
	s.Depth = "full"
	check.OK(t, s.Export(path))
	if _, err := Merge(home, path); err == nil || !strings.Contains(err.Error(), "differ") {
		t.Errorf("merging another depth: %v", err)
	}
	check.OK(t, os.WriteFile(path, []byte("{}"), 0o600))
	if _, err := Merge(home, path); err == nil || !strings.Contains(err.Error(), "not a study") {
		t.Errorf("merging another file: %v", err)
	}
}

const releasedStudy = "../../testdata/home-v1-full/Pilot.inkfit-study"

func TestAStudyFileOfFormatVersion1OpensWhole(t *testing.T) {
	s := check.Must(Merge(laptop(t), releasedStudy))
	p := check.Must(s.Participants())[0]
	lines, next, err := s.Lines(p)
	got := fmt.Sprintln(s.Name, s.Consent, s.TrainLines, p.Code, p.Device, p.Handedness, len(p.Result), len(lines), next, err, len(check.Must(s.home.Withdrawals(s.ID))))
	if got != "Pilot I agree. 8 P01 pen left-handed 355 9  <nil> 1\n" || lines[0].Strokes.Fingerprint() != "40da11462810d0895925dc690ae609aa" {
		t.Error(got)
	}
}

// FuzzMerge holds that whatever is merged can be listed and saved again.
func FuzzMerge(f *testing.F) {
	const study = `"study":{"id":"s","name":"n","language":"en","depth":"head","train_lines":8,"prompts":["a","b","c","d","e","f","g","h","i"]}`
	f.Add([]byte(`{"format":"inkfit study","version":1,"content":{` + study + `,"withdrawn":["q"],` +
		`"participants":[{"id":"p","code":"P01","lines":[{"text":"a","ink":"AQAAAAAAAAABAAAAAK36XG1FTpNAAAAAAAAA8D8="}]}]}}`))
	path := filepath.Join(f.TempDir(), "study")
	f.Fuzz(func(t *testing.T, archive []byte) {
		home := laptop(t)
		check.OK(t, os.WriteFile(path, archive, 0o600))
		if s, err := Merge(home, path); err == nil {
			check.OK(t, s.Export(path), s.ExportInk(path))
		} else if len(check.Must(home.Studies())) > 0 {
			t.Errorf("a study was left by: %v", err)
		}
	})
}
