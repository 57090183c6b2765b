package dataset

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"unicode/utf8"

	"golang.org/x/sync/errgroup"

	"inkfit/ink"
	"inkfit/ink/synth"
)

// ScriptWriter writes one language of a described script, on one side of the split.
type ScriptWriter struct {
	Corpus *Corpus
	Fonts  []*synth.Font
	Split  Split
	head   int
}

// FindLanguage looks for a language in the descriptions. It gives its script, with that language
// alone, and its writer.
func FindLanguage(code, data string, sources []string, split Split) (s Script, w ScriptWriter, err error) {
	for _, source := range sources {
		if s, err = Describe(source, data); err != nil {
			return s, w, err
		}
		if !slices.ContainsFunc(s.Languages, func(l Language) bool { return l.Code == code }) {
			continue
		}
		if err = s.ReadCorpora([]string{code}); err == nil {
			w.Corpus, w.Split = s.Languages[0].Corpus, split
			w.Fonts, err = s.ReadFonts(split)
		}
		return s, w, err
	}
	return s, w, fmt.Errorf("none of %v describes the language %q", sources, code)
}

// Line has at least so many characters, in a font and with habits drawn for it.
func (w ScriptWriter) Line(length int, random *rand.Rand) ink.Line {
	for {
		line := FontLine(w.Fonts, w.Corpus.Line(length, w.Split, random), random)
		if len(line.Strokes) > 0 && utf8.RuneCountInString(line.Text) >= length {
			return line
		}
	}
}

// readScriptWriters gives a writer for each language of the recipe. A script's languages share its fonts and its head.
func readScriptWriters(data string, recipe Recipe) ([]ScriptWriter, error) {
	var group errgroup.Group
	byHead := make([][]ScriptWriter, len(recipe.Script))
	for head, source := range recipe.Script {
		group.Go(func() error {
			script, err := Describe(source, data)
			if err == nil {
				err = script.ReadCorpora(recipe.Lang)
			}
			if err != nil {
				return err
			}
			fonts, err := script.ReadFonts(Training)
			for _, language := range script.Languages {
				byHead[head] = append(byHead[head], ScriptWriter{language.Corpus, fonts, Training, head})
			}
			return err
		})
	}
	err := group.Wait()
	return slices.Concat(byHead...), err
}
