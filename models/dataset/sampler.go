package dataset

import (
	"math/rand/v2"

	"inkfit/ink"
	"inkfit/ink/augment"
	"inkfit/ink/synth"
)

// Recipe says what a run trains on. Its tags make the options of `inkfit-lab batches`.
type Recipe struct {
	FontShare   float64 `default:"0.1" help:"Share of lines written in fonts; the rest is real ink."`
	RealAfter   uint64  `help:"From this step on, use real ink alone."`
	FrenchShare float64 `default:"0.12" help:"Share of lines in French, and of real lines with grafted accents."`
	WriterShare float64 `default:"1" help:"Share of the real writers to use."`
	Fonts       int     `help:"Use only so many fonts."`
	FontLines   uint64  `help:"Use only so many different font lines."`
	RealWords   bool    `default:"true" negatable:"" help:"Font lines hold words, rather than random letters."`
	Augment     bool    `default:"true" negatable:"" help:"Vary the ink."`
}

const lonePieceShare = 0.1 // of made-up lines: a word or a character by itself

// Sampler draws endless training lines.
type Sampler struct {
	recipe          Recipe
	english, french *Text
	fonts           []*synth.Font
	real            *realInk
}

// NewSampler loads what the recipe needs from the data folder.
func NewSampler(data string, recipe Recipe) (s *Sampler, err error) {
	s = &Sampler{recipe: recipe}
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
	if recipe.Fonts > 0 {
		rand.New(rand.NewPCG(3, 3)).Shuffle(len(s.fonts), func(i, j int) { s.fonts[i], s.fonts[j] = s.fonts[j], s.fonts[i] })
		s.fonts = s.fonts[:min(recipe.Fonts, len(s.fonts))]
	}
	if recipe.FontShare < 1 {
		s.real, err = readRealInk(data, recipe)
	}
	return s, err
}

// Draw gives a label and its ink.
func (s Sampler) Draw(random *rand.Rand) (string, augment.Variant) {
	var line ink.Line
	fromFont := random.Float64() < s.recipe.FontShare
	if fromFont && s.recipe.FontLines > 0 {
		random = rand.New(rand.NewPCG(random.Uint64N(s.recipe.FontLines), 0))
	}
	text, length, french := s.english, 6+random.IntN(40), random.Float64() < s.recipe.FrenchShare
	if french {
		text = s.french
	}
	if random.Float64() < lonePieceShare {
		length = 1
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
		return line.Text, augment.Variant{Strokes: ink.Normalize(line.Strokes), Step: ink.Step}
	}
	return line.Text, Vary(line.Strokes, random)
}
