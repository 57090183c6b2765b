package export

import (
	"encoding/xml"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"inkfit/assets"
	"inkfit/ink"
	"inkfit/internal/check"
	"inkfit/models"
	"inkfit/personalize/notes"
)

// pageSaying has a zigzag for each word.
func pageSaying(texts []string) (page notes.Page) {
	var id int64
	for row, text := range texts {
		var line notes.Line
		x, y := 0.0, 40*float64(row)
		for word := range strings.FieldsSeq(text) {
			id++
			stroke := ink.Stroke{ID: id}
			for i := range 2*len([]rune(word)) + 1 {
				stroke.Points, x = append(stroke.Points, ink.Point{X: x, Y: y + 12*float64(i%2)}), x+4
			}
			line.Ink, x = append(line.Ink, stroke), x+10
			line.Words = append(line.Words, notes.Word{Word: models.Word{Text: word, Strokes: []int64{id}}})
		}
		line.Text = text
		page.Lines = append(page.Lines, line)
	}
	return page
}

func saved(t *testing.T, kind string, texts ...string) string {
	path := filepath.Join(t.TempDir(), "out."+kind)
	check.OK(t, Save(path, kind, []notes.Page{pageSaying(texts)}, ""))
	return path
}

func TestAPDFGivesBackEveryScriptInLogicalOrder(t *testing.T) {
	if _, err := exec.LookPath("pdftotext"); err != nil {
		t.Skip("needs pdftotext")
	}
	samples := [][]string{{"Καλημέρα κόσμε, съешь ещё", "र्\u200dय അവന്\u200d ಕಾರ್\u200cಗೆ", "Ravi-रवि-রবি → ૐ (a\\b)"}}
	for _, file := range check.Must(fs.Glob(assets.Files, "prompts/*.txt")) {
		samples = append(samples, strings.Split(strings.TrimSpace(string(check.Must(assets.Files.ReadFile(file)))), "\n"))
	}
	for _, texts := range samples {
		got := ink.CleanText(string(check.Must(exec.Command("pdftotext", saved(t, "pdf", texts...), "-").Output())))
		if want := ink.CleanText(strings.Join(texts, " ")); got != want {
			t.Errorf("got  %s\nwant %s", got, want)
		}
	}
}

func TestAnSVGCarriesTheFontsThatItsTextNeeds(t *testing.T) {
	if len(assets.Scripts) == 0 {
		t.Skip("the display fonts are absent; run make fonts")
	}
	for text, fonts := range map[string]int{"plain <words>": 0, "किताब ಪುಸ್ತಕ": 2} {
		var svg struct {
			Style string   `xml:"style"`
			Words []string `xml:"g>text"`
		}
		check.OK(t, xml.Unmarshal(check.Must(os.ReadFile(saved(t, "svg", text))), &svg))
		if got := strings.Count(svg.Style, "@font-face"); got != fonts || strings.Join(svg.Words, " ") != text {
			t.Errorf("%q came back as %q, with %d fonts", text, svg.Words, got)
		}
	}
}
