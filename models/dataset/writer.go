package dataset

import (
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

// Writer writes the script's first language, whose corpus has been read.
func (s Script) Writer(split Split) (ScriptWriter, error) {
	fonts, err := s.ReadFonts(split)
	return ScriptWriter{Corpus: s.Languages[0].Corpus, Fonts: fonts, Split: split}, err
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
