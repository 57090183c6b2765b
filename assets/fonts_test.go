package assets

import (
	"bytes"
	"io/fs"
	"strings"
	"testing"

	"github.com/go-text/typesetting/font"
	"golang.org/x/text/unicode/norm"

	"inkfit/internal/check"
)

func TestFontHasEveryCharacterOfThePromptsAndOfGreekAndCyrillic(t *testing.T) {
	if len(Scripts) == 0 {
		t.Skip("the display fonts are absent; run make fonts")
	}
	texts := []string{"Καλημέρα, ἀρχή", "Съешь ещё, ґанок, қазақ"}
	for _, file := range check.Must(fs.Glob(Files, "prompts/*.txt")) {
		texts = append(texts, strings.ReplaceAll(string(check.Must(Files.ReadFile(file))), "\n", " "))
	}
	for _, text := range texts {
		if !norm.NFC.IsNormalString(text) {
			t.Errorf("%.20s... is not in NFC", text)
		}
		face := check.Must(font.ParseTTF(bytes.NewReader(Font(text))))
		for _, r := range text {
			if _, has := face.NominalGlyph(r); !has {
				t.Errorf("the font for %.20s... lacks %q", text, r)
			}
		}
	}
}
