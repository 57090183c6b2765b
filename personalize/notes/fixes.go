package notes

import (
	"cmp"
	"errors"
	"path/filepath"
	"slices"
	"strings"

	"inkfit/ink"
	"inkfit/ink/format"
	"inkfit/models"
	"inkfit/personalize"
	"inkfit/store"
)

// applyFixes puts the writer's text in place of whatever the fixed strokes were read as. A fix
// holds while any of its strokes is left, and shows in the line that has the most of them.
func (r *Reader) applyFixes(lines []Line, fixes []store.Fix) error {
	if len(fixes) == 0 {
		return nil
	}
	lineOf := map[int64]int{}
	for i, line := range lines {
		for _, id := range line.Strokes {
			lineOf[id] = i
		}
	}
	fixed, added := map[int64]bool{}, make([][]Word, len(lines))
	for _, fix := range fixes {
		held, home := map[int][]int64{}, -1
		for _, id := range fix.Strokes {
			if i, present := lineOf[id]; present {
				if held[i], fixed[id] = append(held[i], id), true; len(held[i]) > len(held[home]) {
					home = i
				}
			}
		}
		if home >= 0 {
			added[home] = append(added[home], Word{models.Word{Text: fix.Text, Strokes: held[home], Confidence: 1}, true})
		}
	}
	for i, line := range lines {
		if !slices.ContainsFunc(line.Strokes, func(id int64) bool { return fixed[id] }) {
			continue
		}
		words, err := r.unfixedWords(line, fixed)
		if err != nil {
			return err
		}
		lines[i] = line.withWords(append(words, added[i]...))
	}
	return nil
}

// unfixedWords reads again what is left of a word that a fix covers only in part.
func (r *Reader) unfixedWords(line Line, fixed map[int64]bool) (words []Word, err error) {
	for i, word := range line.Words {
		left := slices.DeleteFunc(slices.Clone(word.Strokes), func(id int64) bool { return fixed[id] })
		switch box := line.Ink.Only(left).Bounds(); {
		case len(word.Strokes) == 0 && i > 0 && slices.ContainsFunc(line.Words[i-1].Strokes, func(id int64) bool { return fixed[id] }):
			// It was joined to the fixed word, whose text now covers both.
		case len(left) == len(word.Strokes):
			words = append(words, word)
		case min(box.Width(), box.Height()) > 0.8*line.Unit:
			rest, err := r.ReadLine(line.Ink.Only(left), line.Direction)
			if err != nil {
				return nil, err
			}
			words = append(words, rest.Words...)
		}
	}
	return words, nil
}

// withWords orders words along the line, and makes its text from them.
func (l Line) withWords(words []Word) Line {
	type placed struct {
		Word
		x float64
	}
	upright, row, x := l.Upright(), make([]placed, len(words)), 0.0
	for i, word := range words {
		if len(word.Strokes) > 0 {
			x = upright.Only(word.Strokes).Bounds().Centre().X
		}
		row[i] = placed{word, x}
	}
	slices.SortStableFunc(row, func(a, b placed) int { return cmp.Compare(a.x, b.x) })
	var texts []string
	for l.Words = nil; len(row) > 0; row = row[1:] {
		l.Words, texts = append(l.Words, row[0].Word), append(texts, row[0].Text)
	}
	if l.Text = strings.Join(texts, " "); l.Text != "" {
		l.Kind = ""
	}
	return l
}

// Fix records what some of a line's strokes say. They also become the writer's training ink, and
// their words join the lexicon.
func Fix(home *personalize.Home, note store.Note, line Line, strokes []int64, text string) error {
	if text = ink.CleanText(text); text == "" || len(strokes) == 0 {
		return errors.New("a fix needs some ink and the text that it says")
	}
	if err := format.CheckLabel(text); err != nil {
		return err
	}
	return home.Atomically(func(s *store.Store) error {
		if err := s.AddFix(note.ID, store.Fix{Strokes: strokes, Text: text}); err != nil || note.Writer == 0 {
			return err
		}
		example := ink.Line{Language: note.Language, Text: text, Strokes: line.Upright().Only(strokes)}
		return cmp.Or(forgetFixes(s, note, line, strokes), s.AddLines(note.Writer, home.Example(example, store.Fixed)), s.AddWords(note.Writer, personalize.LexiconWords(text)))
	})
}

// forgetFixes drops the training ink of a line's earlier fixes on any of these strokes.
func forgetFixes(s *store.Store, note store.Note, line Line, strokes []int64) error {
	for _, word := range line.Words {
		if word.Fixed && slices.ContainsFunc(word.Strokes, func(id int64) bool { return slices.Contains(strokes, id) }) {
			if err := s.DeleteLine(note.Writer, line.Upright().Only(word.Strokes)); err != nil {
				return err
			}
		}
	}
	return nil
}

// LearnLines stores lines whose text the writer has checked, all of them and not only the wrong
// ones, so that unlike fixes they can be scored.
func LearnLines(home *personalize.Home, note store.Note, lines []Line) (count int, err error) {
	err = home.Atomically(func(s *store.Store) error {
		for _, line := range lines {
			if line.Text == "" {
				continue
			}
			example := ink.Line{Language: note.Language, Text: line.Text, Strokes: line.Upright()}
			if err := cmp.Or(forgetFixes(s, note, line, line.Strokes), s.AddLines(note.Writer, home.Example(example, store.Imported))); err != nil {
				return err
			}
			count++
		}
		return nil
	})
	return count, err
}

// FileFixes are the language and the fixes that a writer has given a file, if it is among their
// stored notes.
func (l *Library) FileFixes(path string) (language string, fixes []store.Fix, err error) {
	source, err := filepath.Abs(path)
	if err != nil || l.Writer.ID == 0 {
		return "", nil, err
	}
	note, err := l.Home.FileNote(l.Writer.ID, source)
	if errors.Is(err, store.ErrNotFound) {
		return "", nil, nil
	} else if err != nil {
		return "", nil, err
	}
	fixes, err = l.Home.Fixes(note.ID)
	return note.Language, fixes, err
}
