package main

import (
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"math/rand/v2"
	"os"

	"golang.org/x/image/font"
	"golang.org/x/image/font/basicfont"
	"golang.org/x/image/math/fixed"

	"inkfit/ink/render"
	"inkfit/models/dataset"
)

type sheetCommand struct {
	dataFlag
	Seed uint64 `default:"1"`
}

// Run writes a PNG to standard output.
func (c sheetCommand) Run() error {
	const columns, rows, width, height, captionHeight = 2, 18, 800, 64, 16
	sampler, err := dataset.NewSampler(c.Data)
	if err != nil {
		return err
	}
	sheet := image.NewRGBA(image.Rect(0, 0, columns*width, rows*height))
	draw.Draw(sheet, sheet.Bounds(), image.White, image.Point{}, draw.Src)
	random := rand.New(rand.NewPCG(c.Seed, 0))
	for i := range columns * rows {
		corner := image.Pt(i%columns*width, i/columns*height)
		text, variant := sampler.Draw(random)
		picture := render.Picture(variant.Strokes, width-20, height-captionHeight, 1.3, color.Black)
		draw.Draw(sheet, picture.Bounds().Add(corner), picture, image.Point{}, draw.Over)
		caption := font.Drawer{Dst: sheet, Src: image.NewUniform(color.RGBA{B: 200, A: 255}), Face: basicfont.Face7x13, Dot: fixed.P(corner.X, corner.Y+height-5)}
		caption.DrawString(text)
	}
	return png.Encode(os.Stdout, sheet)
}
