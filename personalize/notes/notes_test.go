package notes_test

import (
	"context"
	"io"
	"math"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"inkfit/ink"
	"inkfit/ink/format"
	"inkfit/ink/synth"
	"inkfit/internal/check"
	"inkfit/lab"
	"inkfit/personalize"
	"inkfit/personalize/export"
	"inkfit/personalize/notes"
	"inkfit/personalize/score"
	"inkfit/store"
)

var sentences = []string{"Remember the garden party", "bring bread and cheese", "the train leaves at seven"}

// pageOf writes one text a line, and leaves a blank line for "".
func pageOf(texts ...string) (page lab.Page) {
	id := int64(0)
	for row, text := range texts {
		line := synth.PlainHand().Compose(text, true, nil, rand.New(rand.NewPCG(3, 1)))
		line.Strokes = line.Strokes.Map(func(p ink.Point) ink.Point { return ink.Point{X: 40 + 9*p.X, Y: 60 + 34*float64(row) + 9*p.Y} })
		for i := range line.Strokes {
			id++
			line.Strokes[i].ID = id
		}
		page = append(page, line)
	}
	return page
}

type fixture struct {
	*testing.T
	*notes.Library
	reader *notes.Reader
}

func newFixture(t *testing.T, language string) fixture {
	home := check.Must(personalize.Open(t.TempDir()))
	library := &notes.Library{Home: home, Writer: check.Must(home.AddWriter("Ada", language))}
	t.Cleanup(func() { home.Close(); library.Close() })
	return fixture{t, library, check.Must(library.Reader(t.Context(), language))}
}

func (f fixture) page(strokes ink.Strokes, fixes ...store.Fix) notes.Page {
	return notes.Page{Lines: check.Must(f.reader.ReadPage(f.Context(), strokes, fixes))}
}

func (f fixture) save(path string, pages ...lab.Page) string {
	check.OK(f, format.WriteFile(path, func(w io.Writer) error { return lab.WriteXournal(w, pages) }))
	return path
}

func (f fixture) search(query string) []notes.Hit {
	check.OK(f, notes.RefreshAll(f.Context(), f.Home, f.Writer, nil))
	return check.Must(notes.Search(f.Home, f.Writer, query))
}

func TestTurnedPagesAndANoteUpTheMarginAreRead(t *testing.T) {
	f, strokes, want := newFixture(t, "en"), pageOf(sentences...).Strokes(), strings.Join(sentences, "\n")+"\n"
	for _, degrees := range []float64{0, 20, 90, 180, 270} {
		if got := f.page(strokes.Turned(degrees * math.Pi / 180)).Text(); got != want {
			t.Errorf("turned %g: %q", degrees, got)
		}
	}
	margin := pageOf("ask about this").Strokes().Turned(-math.Pi / 2).Map(func(p ink.Point) ink.Point { return ink.Point{X: p.X + 330, Y: p.Y + 230} })
	for i := range margin {
		margin[i].ID += 1000
	}
	if got := f.page(append(strokes, margin...)).Text(); got != want+"ask about this\n" {
		t.Errorf("with a margin note: %q", got)
	}
}

func TestAScribbleIsMarkedRatherThanRead(t *testing.T) {
	strokes, random := pageOf(sentences...).Strokes(), rand.New(rand.NewPCG(1, 1))
	for i := range 12 {
		s := ink.Stroke{ID: int64(1000 + i)}
		for range 9 {
			s.Points = append(s.Points, ink.Point{X: 40 + 12*float64(i) + 18*random.Float64(), Y: 190 + 18*random.Float64()})
		}
		strokes = append(strokes, s)
	}
	if page := newFixture(t, "en").page(strokes); page.Text() != strings.Join(sentences, "\n")+"\n" || len(page.Lines) < 4 {
		t.Errorf("%q in %d lines", page.Text(), len(page.Lines))
	}
}

func TestAFixFollowsItsStrokes(t *testing.T) {
	f, strokes := newFixture(t, "en"), pageOf(sentences...).Strokes()
	bread := f.page(strokes).Lines[1].Words[1].Strokes
	fix := store.Fix{Strokes: bread, Text: "Brot"}
	for want, c := range map[string]struct {
		strokes ink.Strokes
		fix     store.Fix
	}{
		"Remember the garden party\nbring Brot and cheese\nthe train leaves at seven\n": {strokes, fix},
		"Brot and cheese\nthe train leaves at seven\n":                                  {strokes[bread[1]-1:], fix},
		"the train leaves at seven\n":                                                   {pageOf(sentences...)[2].Strokes, fix},
		"bring T read and cheese\n":                                                     {pageOf(sentences...)[1].Strokes, store.Fix{Strokes: bread[:1], Text: "T"}},
	} {
		if got := f.page(c.strokes, c.fix).Text(); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestAChangedFileIsReadAgainAndKeepsItsFixes(t *testing.T) {
	f := newFixture(t, "en")
	path := f.save(filepath.Join(t.TempDir(), "week.xopp"), pageOf(sentences...))
	add := func(wantChanged bool) store.Note {
		note, changed, err := f.Add(t.Context(), path, "")
		if err != nil || changed != wantChanged {
			t.Fatalf("changed: %v, %v", changed, err)
		}
		return note
	}
	note := add(true)
	add(false)
	line := check.Must(f.Read(t.Context(), note))[0].Lines[1]
	check.OK(t, notes.Fix(f.Home, note, line, line.Words[3].Strokes, "Comté"))
	f.save(path, pageOf("a new first page"), pageOf(sentences...))
	add(true)
	hits := f.search("BREAD comte")
	if len(hits) != 1 || hits[0].Note != "week.xopp" || hits[0].Page != 2 || hits[0].Line != 2 || hits[0].Text != "bring bread and Comté" || len(f.search("cheese")) != 0 {
		t.Fatalf("%+v", hits)
	}
	if matched, _, err := hits[0].Ink(f.Home); err != nil || len(matched) != len(line.Words[1].Strokes)+len(line.Words[3].Strokes) {
		t.Errorf("%d strokes matched, %v", len(matched), err)
	}
	if lines := check.Must(f.Home.Lines(f.Writer.ID)); len(lines) != 1 || lines[0].Origin != store.Fixed || !slices.Equal(check.Must(f.Home.Lexicon(f.Writer.ID)), []string{"Comté"}) {
		t.Errorf("the fix became %+v", lines)
	}
	if other := check.Must(notes.Search(f.Home, check.Must(f.Home.AddWriter("Bo", "en")), "bread")); len(other) != 0 {
		t.Error("another writer found Ada's note")
	}
}

func TestSearchFindsWordsThatTheTranscriptGotWrong(t *testing.T) {
	f, lines := newFixture(t, "en"), synth.SampleLines(personalize.Prompts("en"), 1)
	_, _, err := f.Add(t.Context(), f.save(filepath.Join(t.TempDir(), "all.xopp"), lab.Assemble(lines, 20, 1)...), "")
	check.OK(t, err)
	rescued := 0
	for _, line := range lines {
		for _, word := range personalize.LexiconWords(strings.ToLower(line.Text)) {
			if slices.ContainsFunc(f.search(word), func(hit notes.Hit) bool {
				return score.Rate(line.Text, hit.Text) < 0.3 && !strings.Contains(strings.ToLower(hit.Text), word)
			}) {
				rescued++
			}
		}
	}
	if rescued < 10 {
		t.Errorf("%d misread words were found", rescued)
	}
}

func TestLinesAreMatchedToSentencesByWhatTheySay(t *testing.T) {
	page := newFixture(t, "en").page(pageOf(sentences[2], "something else entirely", sentences[0], sentences[0], "bring bread").Strokes())
	labelled, unmatched := notes.Label([]notes.Page{page}, sentences)
	if !slices.EqualFunc(labelled, []int{2, 0, 0}, func(l ink.Line, i int) bool { return l.Text == sentences[i] }) || len(unmatched) != 2 {
		t.Errorf("%d labelled; left over: %q", len(labelled), unmatched)
	}
}

func TestWatchReportsNewFilesButNotHiddenOnes(t *testing.T) {
	folder := t.TempDir()
	ctx, stop := context.WithTimeout(t.Context(), time.Minute)
	defer stop()
	var reported []string
	for _, name := range []string{".hidden.xopp", "a.txt", "a.xopp"} {
		check.OK(t, os.WriteFile(filepath.Join(folder, name), nil, 0o600))
	}
	notes.Watch(ctx, []string{folder}, time.Millisecond, func(file string) {
		if reported = append(reported, filepath.Base(file)); len(reported) == 1 {
			check.OK(t, os.WriteFile(filepath.Join(folder, "b.RM"), nil, 0o600))
		} else {
			stop()
		}
	})
	if !slices.Equal(reported, []string{"a.xopp", "b.RM"}) {
		t.Error(reported)
	}
}

func (f fixture) exported(kind string, pages ...notes.Page) (path, content string) {
	path = filepath.Join(f.TempDir(), "out."+kind)
	check.OK(f, export.Save(path, kind, pages, ""))
	return path, string(check.Must(os.ReadFile(path)))
}

func TestExportsKeepStructureInkAndPlainText(t *testing.T) {
	f := newFixture(t, "en")
	strokes := pageOf("Things to do", "- call the bank", "- water the garden", "", "and then", "go home", "", "rest").Strokes()
	page := f.page(strokes)
	page = f.page(strokes, store.Fix{Strokes: page.Lines[5].Strokes, Text: "<b>*rest*"})
	if _, got := f.exported("md", page); got != "Things to do\n\n- call the bank\n- water the garden\n\nand then\ngo home\n\n\\<b\\>\\*rest\\*\n" {
		t.Errorf("Markdown: %q", got)
	}
	if _, got := f.exported("svg", page); !strings.Contains(got, ">garden</text>") || strings.Contains(got, "<b>") {
		t.Errorf("SVG: %.500s", got)
	}
	path, content := f.exported("inkml", page)
	again := check.Must(format.Read(path)).Pages[0].Strokes
	if len(again) != len(strokes) || again.Bounds().Max.Distance(strokes.Bounds().Max) > 0.01 || !strings.Contains(content, ">Things to do</annotation>") {
		t.Errorf("InkML has %d of %d strokes", len(again), len(strokes))
	}
	if err := export.Save(path, "txt", []notes.Page{page}, filepath.Dir(path)+"/./out.inkml"); err == nil {
		t.Error("the source was written over")
	}
}

func TestAPDFHoldsTheReadingWithItsAccents(t *testing.T) {
	if _, err := exec.LookPath("pdftotext"); err != nil {
		t.Skip("needs pdftotext")
	}
	f := newFixture(t, "fr")
	page := f.page(pageOf("le garçon est déjà là", "une fenêtre ouverte").Strokes().Turned(0.04))
	path, _ := f.exported("pdf", page, notes.Page{})
	if got := string(check.Must(exec.Command("pdftotext", path, "-").Output())); ink.CleanText(got) != ink.CleanText(page.Text()) || !strings.Contains(got, "déjà") {
		t.Errorf("got %q, want %q", got, page.Text())
	}
}

func TestAFixToOnePageIsSearchableWithoutReadingTheOthers(t *testing.T) {
	f := newFixture(t, "en")
	note, _, err := f.Add(t.Context(), f.save(filepath.Join(t.TempDir(), "term.xopp"), pageOf("a new first page"), pageOf(sentences...)), "")
	check.OK(t, err)
	pages, tag := check.Must(f.Read(t.Context(), note)), check.Must(f.Home.Tag(f.Writer))
	fix := func(page int, text string) (store func()) {
		before, line := check.Must(f.Home.Note(note.ID)), pages[page].Lines[0]
		check.OK(t, notes.Fix(f.Home, before, line, line.Strokes, text))
		fixes := check.Must(f.Home.Fixes(note.ID))
		return func() { check.OK(t, f.reader.StorePage(t.Context(), f.Home, before, page, fixes)) }
	}
	due := func() bool { return check.Must(f.Home.Note(note.ID)).ReadWith != tag }
	if fix(1, "Zorbek")(); due() || f.search("zorbek")[0].Page != 2 || len(f.search("first")) != 1 {
		t.Error("the fix was not stored alone")
	}
	first, second := fix(0, "Quux"), fix(1, "Wibble")
	first()
	if second(); !due() || len(f.search("quux"))+len(f.search("wibble")) != 2 {
		t.Error("one of two quick fixes was lost to search")
	}
}
