package lab

import (
	"math"
	"slices"
	"strings"

	"inkfit/ink"
	"inkfit/models"
	"inkfit/models/dataset"
	"inkfit/personalize"
)

// PackInk gathers the real training ink. It leaves out lines and words whose ink plainly does not
// say their label, such as lines that were cut off, and finds each line's letters, for accents.
func PackInk(data string, reader *models.Reader) (packed dataset.Packed, mislabelled int, err error) {
	for kind, pieces := range map[string]*[]dataset.Piece{"lines": &packed.Lines, "words": &packed.Words, "chars": &packed.Characters} {
		training, _, err := dataset.ReadTraining(data, kind)
		if err == nil && kind == "lines" {
			err = training.DropScoredTexts(data)
		}
		if err != nil {
			return packed, 0, err
		}
		lines := slices.DeleteFunc(training.All(), func(line ink.Line) bool { return kind == "words" && strings.Contains(line.Text, " ") })
		*pieces = make([]dataset.Piece, len(lines))
		err = models.OnAllCores(len(lines), func(i int) (err error) {
			(*pieces)[i], err = packPiece(lines[i], kind == "lines", reader)
			return err
		})
		if err != nil {
			return packed, 0, err
		}
		*pieces = slices.DeleteFunc(*pieces, func(p dataset.Piece) bool { return p.Steps == nil })
		mislabelled += len(lines) - len(*pieces)
	}
	return packed, mislabelled, nil
}

// packPiece gives the zero piece for mislabelled ink.
func packPiece(line ink.Line, whole bool, reader *models.Reader) (dataset.Piece, error) {
	const usualErrors = -0.1 // stricter than for a user's lines, since the reader has trained on these
	if !whole && len(line.Text) < personalize.ShortestJudged {
		return dataset.NewPiece(line), nil
	}
	reading, err := reader.Read(line.Strokes)
	if err != nil || personalize.Mismatched(line.Text, reading.Text, usualErrors) {
		return dataset.Piece{}, err
	}
	if !whole {
		return dataset.NewPiece(line), nil
	}
	found, _ := reading.Align(line.Text)
	line.Strokes = ink.Normalize(line.Strokes)
	piece := dataset.NewPiece(line)
	for _, x := range found.Centres {
		piece.Centres = append(piece.Centres, math.Round(8*x)/8) // round numbers pack small
	}
	return piece, nil
}
