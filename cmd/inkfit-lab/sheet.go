package main

import (
	"image"
	"image/color"
	"image/png"
	"math/rand/v2"
	"os"
	"slices"

	"golang.org/x/image/draw"
	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"

	"inkfit/ink"
	"inkfit/ink/format"
	"inkfit/ink/render"
	"inkfit/models/dataset"
)

const sheetColumns, sheetRows = 4, 26

type sheetCommand struct {
	dataFlag
	dataset.Recipe
	Page     int    `default:"1"`
	EachFont bool   `help:"Show one line in each font; with --script, beside the font's own rendering."`
	Lines    string `help:"Show a lines file."`
}

// cell is one place on the sheet: ink, or else type.
type cell struct {
	ink.Line
	typeset image.Image
}

// Run writes a PNG to standard output.
func (c sheetCommand) Run() error {
	cells, err := c.cells()
	if err != nil {
		return err
	}
	const width, height, captionHeight = 480, 60, 14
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
	for i, cell := range cells[min(len(cells), (c.Page-1)*sheetColumns*sheetRows):min(len(cells), c.Page*sheetColumns*sheetRows)] {
		corner := image.Pt(i%sheetColumns*width, i/sheetColumns*height)
		picture := render.Picture(cell.Strokes, width-20, height-captionHeight, 1.2, color.Black)
		draw.Draw(sheet, picture.Bounds().Add(corner), picture, image.Point{}, draw.Over)
		if cell.typeset != nil {
			size := cell.typeset.Bounds().Size()
			area := image.Rect(0, 0, min(width, size.X*height/size.Y), height).Add(corner)
			mask := image.NewAlpha(area)
			draw.BiLinear.Scale(mask, area, cell.typeset, cell.typeset.Bounds(), draw.Src, nil)
			draw.DrawMask(sheet, area, image.Black, image.Point{}, mask, area.Min, draw.Over)
		}
		caption := font.Drawer{Dst: sheet, Src: image.NewUniform(color.RGBA{B: 200, A: 255}), Face: face, Dot: fixed.P(corner.X, corner.Y+height-4)}
		caption.DrawString(cell.Text)
	}
	return png.Encode(os.Stdout, sheet)
}

func (c sheetCommand) cells() (cells []cell, err error) {
	if !c.EachFont || c.Script == nil {
		lines, err := c.lines()
		for _, line := range lines {
			cells = append(cells, cell{Line: line})
		}
		return cells, err
	}
	random := rand.New(rand.NewPCG(1, 0))
	for _, source := range c.Script {
		script, err := dataset.Describe(source, c.Data)
		if err == nil {
			err = script.ReadCorpora(c.Lang)
		}
		if err != nil {
			return nil, err
		}
		text := script.Languages[0].Corpus.Line(24, dataset.Validation, random)
		for _, split := range []dataset.Split{dataset.Training, dataset.Validation} {
			fonts, err := script.ReadFonts(split)
			if err != nil {
				return nil, err
			}
			for _, font := range fonts {
				written := ink.Line{Text: font.Name, Strokes: font.Write(text, font.RandomHabits(random), random).Strokes}
				cells = append(cells, cell{typeset: font.Typeset(text)}, cell{Line: written})
			}
		}
	}
	return cells, nil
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
		text, variant, _ := sampler.Draw(random)
		lines = append(lines, ink.Line{Text: text, Strokes: variant.Strokes})
	}
	return lines, err
}
