package pad

import (
	"image"
	"image/color"
	"image/draw"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"

	"inkfit/ink"
	"inkfit/ink/render"
)

const (
	tileSide = 128 // screen pixels
	penWidth = 2.2
)

// PaperColour names the pad's background in a theme.
const PaperColour fyne.ThemeColorName = "paper"

// tiles hold a pad's ink as small pictures, made only where there is some. A move of the pen
// then costs one or two of them, however full the page is. It is also the pad's renderer.
type tiles struct {
	pad      *Pad
	scale    float64 // screen pixels to one of Fyne's; 0 until the pad is shown
	colour   color.Color
	width    float32
	pictures map[image.Point]*canvas.Image
	paper    *canvas.Rectangle
	rules    []*canvas.Line
	layer    *fyne.Container
}

// CreateRenderer is Fyne's to call.
func (p *Pad) CreateRenderer() fyne.WidgetRenderer {
	t := &p.tiles
	t.paper, t.rules, t.scale = &canvas.Rectangle{CornerRadius: 6, StrokeWidth: 1}, nil, 0
	t.layer = container.NewWithoutLayout()
	for range p.rules {
		t.rules = append(t.rules, &canvas.Line{StrokeWidth: 1})
	}
	t.Refresh()
	return t
}

func (t *tiles) Destroy() { t.scale, t.pictures = 0, nil }

func (t *tiles) MinSize() fyne.Size { return t.pad.size }

func (t *tiles) Objects() []fyne.CanvasObject {
	objects := []fyne.CanvasObject{t.paper}
	for _, rule := range t.rules {
		objects = append(objects, rule)
	}
	return append(objects, t.layer)
}

func (t *tiles) Layout(size fyne.Size) {
	t.paper.Resize(size)
	t.layer.Resize(size)
	for i, rule := range t.rules {
		rule.Position1, rule.Position2 = fyne.NewPos(12, t.pad.rules[i]), fyne.NewPos(size.Width-12, t.pad.rules[i])
	}
	t.Refresh()
}

// Refresh draws the ink anew only if the theme, the width or the screen's density has changed.
func (t *tiles) Refresh() {
	t.paper.FillColor, t.paper.StrokeColor = theme.Color(PaperColour), theme.Color(theme.ColorNameInputBorder)
	for _, rule := range t.rules {
		rule.StrokeColor = theme.Color(theme.ColorNameInputBorder)
	}
	scale, colour, size := Density(), theme.Color(theme.ColorNameForeground), t.pad.Size().Max(t.pad.size)
	if scale != t.scale || colour != t.colour || size.Width != t.width {
		t.scale, t.colour, t.width, t.pictures, t.layer.Objects = scale, colour, size.Width, map[image.Point]*canvas.Image{}, nil
		t.redraw(ink.Box{Max: ink.Point{X: float64(size.Width), Y: float64(size.Height)}})
	}
	canvas.Refresh(t.paper)
}

// Density is the number of screen pixels to one of Fyne's.
func Density() float64 {
	for _, window := range fyne.CurrentApp().Driver().AllWindows() {
		const across = 1000
		pixels, _ := window.Canvas().PixelCoordinateForPosition(fyne.NewPos(across, 0))
		return max(1, float64(pixels)/across)
	}
	return 1
}

// draw adds a short piece of a stroke.
func (t *tiles) draw(points ...ink.Point) {
	stroke := ink.Stroke{Points: points}
	t.paint(stroke, t.pixels(stroke.Bounds()))
}

// redraw paints a part of the pad from its strokes.
func (t *tiles) redraw(box ink.Box) {
	area := t.pixels(box)
	for corner, picture := range t.pictures {
		if area.Overlaps(picture.Image.Bounds().Add(corner)) {
			draw.Draw(t.inPlace(corner), area, image.Transparent, image.Point{}, draw.Src)
			canvas.Refresh(picture)
		}
	}
	for _, s := range t.pad.strokes {
		t.paint(s, t.pixels(s.Bounds()).Intersect(area))
	}
}

// pixels is the part of the pad that ink within a box may touch.
func (t *tiles) pixels(box ink.Box) image.Rectangle {
	box, size := box.Grown(penWidth+1), t.pad.Size().Max(t.pad.size)
	at := func(x, y float64) image.Point { return image.Pt(int(x*t.scale), int(y*t.scale)) }
	return image.Rectangle{at(box.Min.X, box.Min.Y), at(box.Max.X, box.Max.Y)}.Intersect(image.Rectangle{Max: at(float64(size.Width), float64(size.Height))})
}

func (t *tiles) paint(s ink.Stroke, area image.Rectangle) {
	if area.Empty() {
		return
	}
	scaled := ink.Strokes{s}.Map(func(p ink.Point) ink.Point { return ink.Point{X: p.X * t.scale, Y: p.Y * t.scale} })
	for y := area.Min.Y / tileSide * tileSide; y < area.Max.Y; y += tileSide {
		for x := area.Min.X / tileSide * tileSide; x < area.Max.X; x += tileSide {
			picture := t.tileAt(image.Pt(x, y))
			render.Draw(t.inPlace(image.Pt(x, y)).SubImage(area).(*image.RGBA), scaled, penWidth*t.scale, t.colour)
			canvas.Refresh(picture)
		}
	}
}

func (t *tiles) tileAt(corner image.Point) *canvas.Image {
	if t.pictures[corner] == nil {
		picture := &canvas.Image{Image: image.NewRGBA(image.Rect(0, 0, tileSide, tileSide)), ScaleMode: canvas.ImageScalePixels}
		picture.Move(fyne.NewPos(float32(float64(corner.X)/t.scale), float32(float64(corner.Y)/t.scale)))
		picture.Resize(fyne.NewSquareSize(float32(tileSide / t.scale)))
		t.pictures[corner], t.layer.Objects = picture, append(t.layer.Objects, picture)
		canvas.Refresh(t.paper) // a picture that has never been painted cannot ask for a frame
	}
	return t.pictures[corner]
}

// inPlace views a tile's pixels in the pad's coordinates.
func (t *tiles) inPlace(corner image.Point) *image.RGBA {
	view := *t.pictures[corner].Image.(*image.RGBA)
	view.Rect = view.Rect.Add(corner)
	return &view
}
