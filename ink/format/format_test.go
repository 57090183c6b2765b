package format

import (
	"archive/zip"
	"bytes"
	"compress/gzip"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"inkfit/ink"
	"inkfit/internal/check"
)

const goodRecord = `{"text": "hi", "strokes": [{"x": [0, 1], "y": [2, 3]}]}` + "\n"

func saved(t *testing.T, name, content string) string {
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func gzipped(content string) string {
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	_, _ = io.WriteString(w, content)
	w.Close()
	return packed.String()
}

func zipped(namesAndContents ...string) string {
	var packed bytes.Buffer
	w := zip.NewWriter(&packed)
	for i := 0; i < len(namesAndContents); i += 2 {
		part, _ := w.Create(namesAndContents[i])
		_, _ = io.WriteString(part, namesAndContents[i+1])
	}
	w.Close()
	return packed.String()
}

func utf16(text string) string {
	encoded, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
	return encoded
}

func TestBadLinesFilesNameTheFileTheRecordAndTheCause(t *testing.T) {
	for content, want := range map[string]string{
		"":                           "the file is empty",
		goodRecord + `{"text": "a",`: "record 2: not valid JSON",
		goodRecord + `{"text": "a", "strokes": [{"x": [1, 2], "y": [1]}]}`: "record 2: stroke 1: x has 2 values but y has 1",
		`{"text": "a", "strokes": [{"x": [NaN], "y": [1]}]}`:               "not finite",
		`{"text": "a", "strokes": [{"x": [null], "y": [1]}]}`:              "record 1: stroke 1: point 1 has a coordinate that is not a finite number",
		`{"text": "a", "strokes": [{"x": [1e999], "y": [1]}]}`:             "not a finite number",
		`{"strokes": [{"x": [1], "y": [1]}]}`:                              "record 1: no label",
		`{"text": "a", "strokes": []}`:                                     "record 1: no ink",
		"[" + goodRecord[:len(goodRecord)-1] + "]":                         "one record on each line",
		gzipped(goodRecord)[:30]:                                           "damaged or cut off",
		strings.Replace(goodRecord, "hi", "h\xe9", 1):                      "not UTF-8",
	} {
		path := saved(t, "lines.jsonl", content)
		if lines, err := ReadLines(path, LabelsRequired); lines != nil || err == nil || !strings.HasPrefix(err.Error(), path) || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", content, err, want)
		}
	}
}

func TestLinesFilesReadTheSameHoweverTheyWereSaved(t *testing.T) {
	clean := goodRecord + strings.Replace(goodRecord, "hi", "é a", 1)
	want, _ := ReadLines(saved(t, "a", clean), LabelsRequired)
	var rewritten bytes.Buffer
	if err := WriteLines(&rewritten, want); err != nil || len(want) != 2 {
		t.Fatal(want, err)
	}
	for _, content := range []string{
		"\ufeff" + clean, strings.ReplaceAll(clean, "\n", "\r\n\r\n"), utf16(clean), gzipped(clean), strings.TrimSpace(clean),
		strings.Replace(clean, "é a", " e\u0301\u00a0 a", 1), rewritten.String(),
	} {
		if got, err := ReadLines(saved(t, "a", content), LabelsRequired); !reflect.DeepEqual(got, want) {
			t.Errorf("%q: got %v, %v", content, got, err)
		}
	}
}

func xournalPage(strokes string) string {
	return `<?xml version="1.0" encoding="ISO-8859-1"?><xournal><page><layer>` + strokes + `</layer></page></xournal>`
}

func binaryOf(values ...any) (data []byte) {
	for _, value := range values {
		data, _ = binary.Append(data, binary.LittleEndian, value)
	}
	return data
}

func remarkableHead(version int) string { return fmt.Sprintf("%s%-11d", remarkableMagic, version) }

// sceneBlock is a version 6 block whose first field is the id (0, group).
func sceneBlock(kind, group byte, index byte, inner []byte) string {
	body := binaryOf([]byte{0x1f, 0, group, index<<4 | 0xc}, uint32(len(inner)), inner)
	return string(binaryOf(uint32(len(body)), []byte{0, 2, 2, kind}, body))
}

func sceneStrokeIn(group byte, tool uint32) string {
	return sceneBlock(strokeBlock, group, 6, binaryOf([]byte{3, 0x14}, tool, []byte{0x5c}, uint32(14), []float32{226, 452}, make([]byte, 6)))
}

var (
	oldStroke = binaryOf([]uint32{1, 1, 15, 0, 0, 0, 0, 1}, []float32{226, 452, 0, 0, 0, 0})
	inkMLRoot = `<ink xmlns="http://www.w3.org/2003/InkML">`

	// handMade files, with the strokes that each page should have.
	handMade = map[string]string{
		xournalPage(`<stroke width="1">1 2 3 4 5</stroke><stroke tool="highlighter">1 1 2 2</stroke><stroke>9 9</stroke>`): "[[{1 2} {3 4}]]",
		xournalPage("<text>\xe9</text><stroke width=\"1,5\">1,5 2\n3 4</stroke>"):                                          "[[{1.5 2} {3 4}]]",
		utf16(xournalPage(`<stroke width="1 1 -nan 1">0 0 1 1 2 2 3 3</stroke>`)):                                          "[[{0 0} {1 1}] [{2 2} {3 3}]]",
		xournalPage(`<stroke>1 1 2 2</stroke><stroke>50 1 60 2</stroke><stroke tool="eraser" width="9">0 0 3 3</stroke>`):  "[[{50 1} {60 2}]]",
		zipped("content.xml", xournalPage(`<stroke>1 2 3 4</stroke>`)):                                                     "[[{1 2} {3 4}]]",

		inkMLRoot + `<trace>10 10,'1'-2,"1"0,0 0,</trace><trace type="penUp">1 1</trace><trace/></ink>`:                                                 "[[{10 10} {11 8} {13 6} {15 4}]]",
		inkMLRoot + `<traceFormat><channel name="T"/><channel name="Y" units="in"/><channel name="X"/></traceFormat><trace>7 1-#A, 8 ? *</trace></ink>`: "[[{-10 72} {-10 72}]]",
		inkMLRoot + `<definitions><brush xml:id="h"><brushProperty name="rasterOp" value="maskPen"/></brush><trace>5 5</trace></definitions>` +
			`<traceGroup brushRef="#h"><trace>1 1</trace></traceGroup><trace>2 2</trace></ink>`: "[[{2 2}]]",

		gzipped(`{"version":"0.9.0","data":{"engine_snapshot":{"stroke_components":[{"value":null},` +
			`{"value":{"brushstroke":{"path":{"start":{"pos":[4,8]},"segments":[]}}}},` +
			`{"value":{"brushstroke":{"path":{"start":{"pos":[0,0]},"segments":[{"lineto":{"end":{"pos":[4,4]}}}]}}}},` +
			`{"value":{"brushstroke":{"path":{"start":{"pos":[1,1]},"segments":[]}}}}],` +
			`"chrono_components":[{"value":null},{"value":{"t":9}},{"value":{"t":2}},{"value":{"t":3,"layer":"highlighter"}}]}}}`): "[[{0 0} {3 3}] [{3 6}]]",

		remarkableHead(5) + string(oldStroke): "[[{72 144}]]",
		remarkableHead(3) + string(binaryOf([]uint32{1, 1, 2, 0, 0, 0, 1}, []float32{226, 452, 0, 0, 0, 0})):                                      "[[{72 144}]]",
		remarkableHead(6) + sceneStrokeIn(11, 15) + sceneStrokeIn(11, 18) + sceneStrokeIn(12, 15) + sceneBlock(nodeBlock, 12, 3, []byte{0x21, 0}): "[[{72 144}]]",
		zipped("n.content", `{"pageCount": 2}`, "n/1.rm", remarkableHead(5)+string(oldStroke)):                                                    "[][[{72 144}]]",
	}
)

func TestNoteFilesGiveTheirVisiblePenStrokes(t *testing.T) {
	for content, want := range handMade {
		document, err := Read(saved(t, "misnamed.txt", content))
		got := ""
		for _, page := range document.Pages {
			var strokes [][]ink.Point
			for _, s := range page.Strokes.Map(func(p ink.Point) ink.Point {
				return ink.Point{X: math.Round(p.X*100) / 100, Y: math.Round(p.Y*100) / 100}
			}) {
				strokes = append(strokes, s.Points)
			}
			got += fmt.Sprint(strokes)
		}
		if got != want {
			t.Errorf("%q: got %s, %v; want %s", content, got, err, want)
		}
	}
}

func TestCutOffNoteFilesSaySo(t *testing.T) {
	for content := range handMade {
		if _, err := Read(saved(t, "cut.xopp", content[:len(content)-5])); !errors.Is(err, ErrDamaged) {
			t.Errorf("%q: got %v", content, err)
		}
	}
}

func TestFilesPastALimitOrOfAnotherKindAreRefused(t *testing.T) {
	for content, want := range map[string]string{
		"<xournal>" + strings.Repeat("<page/>", MaxPages+1) + "</xournal>":      "more pages than the limit",
		"<ink>" + strings.Repeat("<traceGroup>", MaxNesting):                    "nested deeper",
		"<ink>" + strings.Repeat("<trace>1 1</trace>", MaxPageStrokes+1):        "more strokes than the limit",
		strings.Repeat(gzipped(strings.Repeat(" ", 1<<24)), MaxFileBytes>>24+1): "larger than the limit",
		xournalPage("<stroke>1 inf 2 2</stroke>"):                               "not a finite number",
		"%PDF-1.7":          "hold no pen strokes",
		"<html></html>":     "neither Xournal nor InkML",
		zipped("a.txt", ""): "holds no Xournal++ or reMarkable notebook",
		remarkableHead(7):   "version",
	} {
		if _, err := Read(saved(t, "note", content)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestRealNoteFilesHaveTheirPagesAndStrokes(t *testing.T) {
	const folder = "../../../shared/ink-files/"
	index, err := os.ReadFile(folder + "INDEX.tsv")
	if err != nil {
		t.Skip("needs the note files in ../shared")
	}
	for _, row := range strings.Split(strings.TrimSpace(string(index)), "\n")[1:] {
		columns := strings.Split(row, "\t")
		document, err := Read(folder + columns[0])
		strokes := 0
		for _, page := range document.Pages {
			strokes += page.Drawn
		}
		if got := fmt.Sprint(len(document.Pages), strokes); got != columns[3]+" "+columns[4] {
			t.Errorf("%s: got %s, %v; want %v", columns[0], got, err, columns[3:5])
		}
	}
}

func TestAFailedWriteLeavesTheOldFileAndAGoodOneIsPrivate(t *testing.T) {
	path := saved(t, "out", "old")
	if err := WriteFile(path, func(io.Writer) error { return io.ErrShortWrite }); err == nil {
		t.Fatal("the failure was lost")
	}
	entries, _ := os.ReadDir(filepath.Dir(path))
	if content, _ := os.ReadFile(path); string(content) != "old" || len(entries) != 1 {
		t.Errorf("the file holds %q, beside %d others", content, len(entries)-1)
	}
	if err := errors.Join(os.Chmod(path, 0o644), WriteFile(path, func(io.Writer) error { return nil })); err != nil {
		t.Fatal(err)
	}
	link := path + ".link"
	if err := errors.Join(os.Symlink(path, link), WriteFile(link, func(w io.Writer) error { return WriteLines(w, make([]ink.Line, 1)) })); err != nil {
		t.Fatal(err)
	}
	if info, _ := os.Stat(path); info.Size() == 0 || info.Mode().Perm() != 0o600 {
		t.Errorf("the file has %d bytes and the mode %v", info.Size(), info.Mode())
	}
}

// FuzzParse reaches every reader.
func FuzzParse(f *testing.F) {
	f.Add([]byte(goodRecord))
	for content := range handMade {
		f.Add(check.Must(io.ReadAll(check.Must(sourceOf([]byte(content)).unpacked()))))
	}
	f.Fuzz(func(t *testing.T, content []byte) {
		document, err := parse(bytes.NewReader(content), int64(len(content)), sourceOf(content), false)
		for i := 0; err == nil && i < len(document.Pages); i++ {
			if _, err := document.Pages[i].Strokes.Pack().Unpack(); err != nil {
				t.Errorf("page %d holds ink that could not be stored: %v", i, err)
			}
		}
	})
}
