package assets

import (
	"embed"
	"encoding/base64"
	"fmt"
	"html/template"
	"io"
	"io/fs"
	"path"
	"strings"
	"unicode"

	"codeberg.org/go-fonts/liberation/liberationsansregular"
)

//go:embed fonts
var fontFiles embed.FS

// Script is a writing system whose font is built in, by its name in Unicode.
type Script string

// Scripts have fonts of their own. There are none in a program built before `make fonts`.
var Scripts = func() (scripts []Script) {
	files, _ := fs.Glob(fontFiles, "fonts/*.ttf") // the pattern is sound
	for _, file := range files {
		scripts = append(scripts, Script(strings.TrimSuffix(path.Base(file), ".ttf")))
	}
	return scripts
}()

// Font is a copy of the script's TrueType font, which also has Latin letters, digits and punctuation.
func (s Script) Font() []byte {
	data, _ := fontFiles.ReadFile("fonts/" + string(s) + ".ttf") // Scripts lists only what is there
	return data
}

// ScriptsIn are those of Scripts that a text uses.
func ScriptsIn(text string) (used []Script) {
	for _, script := range Scripts {
		letters := unicode.Scripts[string(script)]
		if strings.ContainsFunc(text, func(r rune) bool { return unicode.Is(letters, r) }) {
			used = append(used, script)
		}
	}
	if used == nil && strings.ContainsAny(text, "।॥") { // the dandas belong to no one script
		return ScriptsIn("क")
	}
	return used
}

// Font is the TrueType font to show a text in: that of a built-in script which it uses, or else
// one for Latin, Greek and Cyrillic. It may lack some of the text's characters.
func Font(text string) []byte {
	if used := ScriptsIn(text); len(used) > 0 {
		return used[0].Font()
	}
	return liberationsansregular.TTF
}

// FontFaces is CSS that defines the font family "inkfit" for the built-in scripts that a text uses,
// so that a page shows them on any machine. A page names its Latin font before it.
func FontFaces(text string) string {
	var css strings.Builder
	for _, script := range ScriptsIn(text) {
		// Accents, dandas and joiners are shared. A stray vowel sign is drawn in one font with whatever precedes it.
		ranges := "U+20-FF,U+951-952,U+964-965,U+200C-200D,U+25CC"
		for _, letters := range unicode.Scripts[string(script)].R16 {
			ranges += fmt.Sprintf(",U+%X-%X", letters.Lo, letters.Hi)
		}
		fmt.Fprintf(&css, "@font-face { font-family: inkfit; unicode-range: %s; src: url(data:font/ttf;base64,%s); }\n",
			ranges, base64.StdEncoding.EncodeToString(script.Font()))
	}
	return css.String()
}

// WritePage fills an HTML template, and ends its first style sheet with the FontFaces that its text needs.
func WritePage(w io.Writer, page *template.Template, content any) error {
	var filled strings.Builder
	if err := page.Execute(&filled, content); err != nil {
		return err
	}
	_, err := io.WriteString(w, strings.Replace(filled.String(), "</style>", FontFaces(filled.String())+"</style>", 1))
	return err
}
