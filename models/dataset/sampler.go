package dataset

import (
	"math/rand/v2"

	"inkfit/ink"
	"inkfit/ink/augment"
	"inkfit/ink/synth"
)

// Recipe says what a run trains on. Its tags make the options of inkfit-batches.
type Recipe struct {
	Ink         string   `default:"build/ink.gob.gz" help:"The real ink, from inkfit-lab pack-ink."`
	View        ink.View `default:"" enum:",picture" help:"Show the network a picture, and not the path of the pen."`
	FontShare   float64  `default:"0.1" help:"Share of lines written in fonts; the rest is real ink."`
	RealAfter   uint64   `help:"From this step on, use real ink alone."`
	FrenchShare float64  `default:"0.12" help:"Share of lines in French, and of real lines with grafted accents."`
	WriterShare float64  `default:"1" help:"Share of the real writers to use."`
	Fonts       int      `help:"Use only so many fonts."`
	FontLines   uint64   `help:"Use only so many different font lines."`
	RealWords   bool     `default:"true" negatable:"" help:"Font lines hold words, rather than random letters."`
	Guides      bool     `default:"true" negatable:"" help:"A plain hand guides the pen through Latin fonts."`
	Script      []string `help:"Train on fonts of these described scripts, one for each head, and not on Latin."`
	Lang        []string `help:"Of those scripts, use only these languages."`
	Augment     bool     `default:"true" negatable:"" help:"Vary the ink."`
}

// lineLength is in characters. One made-up line in ten is a word or a character by itself.
func lineLength(random *rand.Rand) int {
	if random.IntN(10) == 0 {
		return 1
	}
	return 6 + random.IntN(40)
}

// Sampler draws endless training lines.
type Sampler struct {
	recipe          Recipe
	english, french *Text
	fonts           []*synth.Font
	real            *realInk
	writers         []ScriptWriter
}

// NewSampler loads what the recipe needs from the data folder.
func NewSampler(data string, recipe Recipe) (s *Sampler, err error) {
	s = &Sampler{recipe: recipe}
	if recipe.Script != nil {
		s.writers, err = readScriptWriters(data, recipe)
		return s, err
	}
	if s.english, err = ReadText(data, "en"); err != nil {
		return nil, err
	}
	if recipe.FrenchShare > 0 {
		if s.french, err = ReadText(data, "fr"); err != nil {
			return nil, err
		}
	}
	if s.fonts, err = ReadFonts(data, Training); err != nil {
		return nil, err
	}
	for _, font := range s.fonts {
		font.Unguided = !recipe.Guides
	}
	if recipe.Fonts > 0 {
		rand.New(rand.NewPCG(3, 3)).Shuffle(len(s.fonts), func(i, j int) { s.fonts[i], s.fonts[j] = s.fonts[j], s.fonts[i] })
		s.fonts = s.fonts[:min(recipe.Fonts, len(s.fonts))]
	}
	if recipe.FontShare < 1 {
		s.real, err = readRealInk(recipe)
	}
	return s, err
}

// Draw gives a label, its ink, and the head that learns it.
func (s Sampler) Draw(random *rand.Rand) (string, augment.Variant, int) {
	if s.writers != nil {
		writer := pick(s.writers, random)
		line := writer.Line(lineLength(random), random)
		return line.Text, Vary(line.Strokes, random), writer.head
	}
	var line ink.Line
	fromFont := random.Float64() < s.recipe.FontShare
	if fromFont && s.recipe.FontLines > 0 {
		random = rand.New(rand.NewPCG(random.Uint64N(s.recipe.FontLines), 0))
	}
	text, length, french := s.english, lineLength(random), random.Float64() < s.recipe.FrenchShare
	if french {
		text = s.french
	}
	if fromFont {
		label := text.WordLine(length, Training, random)
		if !s.recipe.RealWords {
			label = scrambled(label, random)
		}
		line = FontLine(s.fonts, label, random)
	} else {
		line = s.real.draw(text.NoteLine(length, 0.4*random.Float64()*random.Float64()+0.03, random), french, random)
	}
	if !s.recipe.Augment {
		return line.Text, augment.Variant{Strokes: ink.Normalize(line.Strokes), Step: ink.Step}, 0
	}
	return line.Text, Vary(line.Strokes, random), 0
}
