package main

import (
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"math/rand/v2"
	"os"
	"slices"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"

	"inkfit/ink"
	"inkfit/ink/format"
	"inkfit/ink/render"
	"inkfit/models/dataset"
)

const sheetColumns, sheetRows = 3, 26

type sheetCommand struct {
	dataFlag
	dataset.Recipe
	Page     int    `default:"1"`
	EachFont bool   `help:"Show one line in each font."`
	Lines    string `help:"Show a lines file."`
}

// Run writes a PNG to standard output.
func (c sheetCommand) Run() error {
	lines, err := c.lines()
	if err != nil {
		return err
	}
	const width, height, captionHeight = 620, 60, 14
	regular, err := opentype.Parse(goregular.TTF)
	if err != nil {
		return err
	}
	face, err := opentype.NewFace(regular, &opentype.FaceOptions{Size: 13, DPI: 72})
	if err != nil {
		return err
	}
	sheet := image.NewRGBA(image.Rect(0, 0, sheetColumns*width, sheetRows*height))
	draw.Draw(sheet, sheet.Bounds(), image.White, image.Point{}, draw.Src)
	for i, line := range lines[min(len(lines), (c.Page-1)*sheetColumns*sheetRows):min(len(lines), c.Page*sheetColumns*sheetRows)] {
		corner := image.Pt(i%sheetColumns*width, i/sheetColumns*height)
		picture := render.Picture(line.Strokes, width-20, height-captionHeight, 1.2, color.Black)
		draw.Draw(sheet, picture.Bounds().Add(corner), picture, image.Point{}, draw.Over)
		caption := font.Drawer{Dst: sheet, Src: image.NewUniform(color.RGBA{B: 200, A: 255}), Face: face, Dot: fixed.P(corner.X, corner.Y+height-4)}
		caption.DrawString(line.Text)
	}
	return png.Encode(os.Stdout, sheet)
}

func (c sheetCommand) lines() (lines []ink.Line, err error) {
	random := rand.New(rand.NewPCG(1, 0))
	switch {
	case c.Lines != "":
		return format.ReadLines(c.Lines, format.LabelsOptional)
	case c.EachFont:
		training, err := dataset.ReadFonts(c.Data, dataset.Training)
		if err != nil {
			return nil, err
		}
		validation, err := dataset.ReadFonts(c.Data, dataset.Validation)
		for _, font := range slices.Concat(training, validation) {
			line := font.Write("The Quick brown fox, âgé 47, jumps & digs", font.RandomHabits(random), random)
			lines = append(lines, ink.Line{Text: font.Name, Strokes: line.Strokes})
		}
		return lines, err
	}
	sampler, err := dataset.NewSampler(c.Data, c.Recipe)
	for err == nil && len(lines) < c.Page*sheetColumns*sheetRows {
		text, variant := sampler.Draw(random)
		lines = append(lines, ink.Line{Text: text, Strokes: variant.Strokes})
	}
	return lines, err
}
