package dataset

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"inkfit/ink"
	"inkfit/ink/augment"
	"inkfit/ink/format"
	"inkfit/ink/synth"
)

// unusableFonts come out wrong on contact sheets: ornament, outlines or brush texture leave a
// centre line that no pen would follow.
var unusableFonts = strings.Fields(`AreYouSerious Babylonica ButterflyKids Cherish Comforter ComforterBrush Corinthia
	EastSeaDokdo Festive FleurDeLeah Fuggles GreyQo HerrVonMuellerhoff Inspiration IslandMoments KolkerBrush LavishlyYours
	LoveLight LoversQuarrel MeaCulpa MissFajardose MonsieurLaDoulaise MrDafoe MrDeHaviland MrsSaintDelafield MySoul Ole
	PassionsConflict Petemoss Praise PuppiesPlay Qwigley QwitcherGrypen RugeBoogie Ruthie SassyFrass Smooch Stalemate`)

// ReadFonts reads the handwriting fonts on one side of the split.
func ReadFonts(data string, split Split) (fonts []*synth.Font, err error) {
	folder := filepath.Join(data, "fonts", "handwriting")
	index, err := format.ReadText(filepath.Join(folder, "INDEX.tsv"), largestCorpus)
	if err != nil {
		return nil, err
	}
	for _, row := range strings.Split(strings.TrimSpace(index), "\n")[1:] {
		columns := strings.Split(row, "\t") // file, family, style, ...
		name := strings.TrimSuffix(columns[0], ".ttf")
		// Families such as Edu and Delius differ only after their first word, and stay together.
		if slices.Contains(unusableFonts, name) || !split.Holds(strings.Fields(columns[1])[0]) {
			continue
		}
		content, err := os.ReadFile(filepath.Join(folder, columns[0]))
		if err != nil {
			return nil, err
		}
		font, err := synth.ParseFont(name, content)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", columns[0], err)
		}
		font.Joined, font.CapitalsOnly = columns[2] == "cursive" || columns[2] == "stylised", columns[2] == "capitals"
		fonts = append(fonts, font)
	}
	return fonts, nil
}

// FontLine writes a text in one of the fonts, with habits of its own.
func FontLine(fonts []*synth.Font, text string, random *rand.Rand) ink.Line {
	font := pick(fonts, random)
	return font.Write(text, font.RandomHabits(random), random)
}

// Vary normalizes ink, and changes it as another day, hand or device might.
func Vary(strokes ink.Strokes, random *rand.Rand) augment.Variant {
	return augment.Vary(augment.OtherHabits(ink.Normalize(strokes), random), 0.6+(augment.MaxStrength-0.6)*random.Float64(), random)
}
