package main

import (
	"bytes"
	"compress/gzip"
	"io"
	"math"
	"math/rand/v2"
	"strings"

	"inkfit/ink"
	"inkfit/ink/format"
	"inkfit/lab"
	"inkfit/models"
	"inkfit/models/dataset"
)

type synthCommand struct {
	scriptsFlag
	Lang   string        `default:"en"`
	Count  int           `required:""`
	Split  dataset.Split `default:"train" enum:"train,val" help:"The two sides share no font and no word."`
	Seed   uint64        `default:"1"`
	Output string        `short:"o" required:"" help:"A lines file; gzipped if its name ends in .gz."`
}

func (c synthCommand) isLatin() bool { return c.Script == nil && (c.Lang == "en" || c.Lang == "fr") }

func (c synthCommand) writer() (func(*rand.Rand) ink.Line, error) {
	if !c.isLatin() {
		_, writer, err := dataset.FindLanguage(c.Lang, c.Data, c.sources(), c.Split)
		return func(random *rand.Rand) ink.Line { return writer.Line(lab.ShortestValidation+random.IntN(20), random) }, err
	}
	text, err := dataset.ReadText(c.Data, c.Lang)
	if err != nil {
		return nil, err
	}
	fonts, err := dataset.ReadFonts(c.Data, c.Split)
	return func(random *rand.Rand) ink.Line {
		return dataset.FontLine(fonts, text.WordLine(10+random.IntN(35), c.Split, random), random)
	}, err
}

func (c synthCommand) Run() error {
	write, err := c.writer()
	if err != nil {
		return err
	}
	line := func(n int) ink.Line {
		random := rand.New(rand.NewPCG(c.Seed, uint64(n)))
		line := write(random)
		var strokes ink.Strokes
		if c.isLatin() && n%2 == 0 {
			strokes = ink.Normalize(line.Strokes)
		} else {
			strokes = dataset.Vary(line.Strokes, random).Strokes
		}
		line.Strokes = strokes.Map(func(p ink.Point) ink.Point { return ink.Point{X: math.Round(20 * p.X), Y: math.Round(20*p.Y) + 100} })
		return line
	}
	return format.WriteFile(c.Output, func(w io.Writer) error {
		const chunks, chunkLines = 32, 50
		for first := 0; first < c.Count; first += chunks * chunkLines {
			var encoded [chunks]bytes.Buffer
			err := models.OnAllCores(chunks, func(i int) error {
				var lines []ink.Line
				for n := first + i*chunkLines; n < min(c.Count, first+(i+1)*chunkLines); n++ {
					lines = append(lines, line(n))
				}
				return c.encode(&encoded[i], lines)
			})
			for i := 0; err == nil && i < chunks; i++ {
				_, err = encoded[i].WriteTo(w)
			}
			if err != nil {
				return err
			}
		}
		return nil
	})
}

// encode packs each chunk by itself, on its own core. Gzip streams end to end are one stream.
func (c synthCommand) encode(w io.Writer, lines []ink.Line) error {
	if !strings.HasSuffix(c.Output, ".gz") {
		return format.WriteLines(w, lines)
	}
	packed, _ := gzip.NewWriterLevel(w, gzip.BestSpeed) // the level is valid
	if err := format.WriteLines(packed, lines); err != nil {
		return err
	}
	return packed.Close()
}
