// Package dataset turns public ink and text into training material for the base recognizer.
package dataset

import (
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"inkfit/ink"
	"inkfit/ink/format"
)

// TuningWriters are kept out of the base model, so that every setting can be chosen on them.
var TuningWriters = []string{
	"d04-w001", "d04-w005", "d09-w002", "d09-w010", "d10-w002", "d16-w005", "d16-w006",
	"d25-w001", "d34-w002", "d34-w006", "d34-w008", "d34-w010",
}

// Ink is real handwriting by writer, with tidied labels.
type Ink map[string][]ink.Line

// All is every line, writer by writer.
func (lines Ink) All() (all []ink.Line) {
	for _, writer := range slices.Sorted(maps.Keys(lines)) {
		all = append(all, lines[writer]...)
	}
	return all
}

// DevLines is the file of lines that are only ever scored.
func DevLines(data string) string { return filepath.Join(data, "unipen", "dev", "lines.jsonl.gz") }

// ReadTraining reads one kind of training ink (lines, words or chars) from the data folder,
// and sets the tuning writers apart.
func ReadTraining(data, kind string) (training, tuning Ink, err error) {
	training, tuning = Ink{}, Ink{}
	for line, err := range format.Lines(filepath.Join(data, "unipen", "train", kind+".jsonl.gz"), format.LabelsOptional) {
		if err != nil {
			return nil, nil, err
		}
		if line.Text = tidyLabel(line.Text); line.Text == "" || !isKeyboardText(line.Text) {
			continue
		}
		side := training
		if slices.Contains(TuningWriters, line.Writer) {
			side = tuning
		}
		side[line.Writer] = append(side[line.Writer], line)
	}
	return training, tuning, nil
}

// DropScoredTexts removes lines that say what a dev line says, so that no scored text is learned.
func (lines Ink) DropScoredTexts(data string) error {
	scored := map[string]bool{}
	for line, err := range format.Lines(DevLines(data), format.LabelsRequired) {
		if err != nil {
			return err
		}
		scored[tidyLabel(line.Text)] = true
	}
	for writer := range lines {
		lines[writer] = slices.DeleteFunc(lines[writer], func(line ink.Line) bool { return scored[line.Text] })
	}
	return nil
}

var (
	spaceBefore = regexp.MustCompile(`([\w)"']) ([.,;:!?)]+)( |$)`)
	spaceAfter  = regexp.MustCompile(`\( `)
	contraction = regexp.MustCompile(`(\pL) ?' ?(s|t|d|m|ll|re|ve)\b`)
	quotation   = regexp.MustCompile(`(^| )" ([^"]+) "`)
)

// tidyLabel removes the spaces that some transcribers put around punctuation.
func tidyLabel(text string) string {
	text = quotation.ReplaceAllString(contraction.ReplaceAllString(text, "$1'$2"), `$1"$2"`)
	for range 2 { // matches share their spaces, as in "( a ) ."
		text = spaceBefore.ReplaceAllString(text, "$1$2$3")
	}
	return spaceAfter.ReplaceAllString(text, "(")
}

func isKeyboardText(text string) bool {
	return !strings.ContainsFunc(text, func(r rune) bool { return r < ' ' || r > '~' })
}
