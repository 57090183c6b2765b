package lab

import (
	"encoding/json"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"slices"

	"inkfit/ink"
	"inkfit/ink/augment"
	"inkfit/models"
	"inkfit/models/dataset"
	"inkfit/personalize"
)

// ShortestValidation is the fewest characters in a validation line.
const ShortestValidation = 20

// ValidationLines are augmented, and in fonts and words that were never trained on.
func ValidationLines(writer dataset.ScriptWriter, code string, count int) []ink.Line {
	lines := make([]ink.Line, count)
	for n := range lines {
		random := rand.New(rand.NewPCG(1, uint64(n)))
		lines[n] = writer.Line(ShortestValidation+random.IntN(20), random)
		lines[n].Language, lines[n].Strokes = code, dataset.Vary(lines[n].Strokes, random).Strokes
	}
	return lines
}

// SimulatedWriter copies the first prompts and then writes lines of other words, in one font
// of the writer's side of the split. Their stroke order, and how far each letter is from the font's, are their own.
func SimulatedWriter(writer dataset.ScriptWriter, language models.Language, quirks float64, seed uint64) (enrolment, test []ink.Line) {
	const testLines, dayToDay = 60, 1
	random := rand.New(rand.NewPCG(seed, 5))
	font := writer.Fonts[int(seed)%len(writer.Fonts)]
	habits := font.RandomHabits(random)
	habits.Quirks = quirks
	write := func(text string) ink.Line {
		line := font.Write(text, habits, random)
		line.Language, line.Strokes = language.Code, augment.Vary(ink.Normalize(line.Strokes), dayToDay, random).Strokes
		return line
	}
	for _, prompt := range personalize.FirstPrompts(personalize.PromptsOf(language), personalize.UsualLines) {
		enrolment = append(enrolment, write(prompt))
	}
	for range testLines {
		test = append(test, write(writer.Corpus.Line(ShortestValidation, writer.Split, random)))
	}
	return enrolment, test
}

// ReadTemplates reads a file of glyphs drawn with a pen: {glyph: {samples: [{strokes: [[{x, y}]]}]}}.
func ReadTemplates(path string) (lines []ink.Line, err error) {
	var glyphs map[string]struct {
		Samples []struct{ Strokes [][]ink.Point }
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	if err := json.Unmarshal(data, &glyphs); err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	for _, text := range slices.Sorted(maps.Keys(glyphs)) {
		for _, sample := range glyphs[text].Samples {
			line := ink.Line{Text: ink.CleanText(text)}
			for _, points := range sample.Strokes {
				if len(points) > 0 {
					line.Strokes = append(line.Strokes, ink.Stroke{Points: points})
				}
			}
			lines = append(lines, line)
		}
	}
	return lines, nil
}

// Recognition counts glyphs that were read exactly, and those whose own label was the likeliest of all the labels.
type Recognition struct{ Glyphs, Labels, Read, Chosen int }

// RecognizeGlyphs scores single glyphs, both read freely and chosen from among their labels.
func RecognizeGlyphs(reader *models.Reader, glyphs []ink.Line) (r Recognition, err error) {
	var labels []string
	for _, glyph := range glyphs {
		labels = append(labels, glyph.Text)
	}
	labels = slices.Compact(labels)
	r = Recognition{Glyphs: len(glyphs), Labels: len(labels)}
	for _, glyph := range glyphs {
		reading, err := reader.Read(glyph.Strokes)
		if err != nil {
			return r, err
		}
		losses := make([]float64, len(labels))
		for i, label := range labels {
			losses[i] = reading.Loss(label)
		}
		if reading.Text == glyph.Text {
			r.Read++
		}
		if labels[slices.Index(losses, slices.Min(losses))] == glyph.Text {
			r.Chosen++
		}
	}
	return r, nil
}
