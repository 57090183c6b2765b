package ui

import (
	"image"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"inkfit/ink"
	"inkfit/ink/render"
	"inkfit/ui/pad"
)

func either[T any](condition bool, then, otherwise T) T {
	if condition {
		return then
	}
	return otherwise
}

// gap is empty room.
func gap(size float32) fyne.CanvasObject { return sized(size, size) }

// sized gives content at least a width and a height.
func sized(width, height float32, content ...fyne.CanvasObject) *fyne.Container {
	room := &canvas.Rectangle{}
	room.SetMinSize(fyne.NewSize(width, height))
	return container.NewStack(append([]fyne.CanvasObject{room}, content...)...)
}

func margins(size float32, content fyne.CanvasObject) *fyne.Container {
	return container.New(layout.NewCustomPaddedLayout(size, size, size, size), content)
}

// middle centres content vertically, at its full width.
func middle(content fyne.CanvasObject) fyne.CanvasObject {
	return container.NewVBox(layout.NewSpacer(), content, layout.NewSpacer())
}

// backdrop is a rectangle that follows the theme.
type backdrop struct {
	widget.BaseWidget
	colour fyne.ThemeColorName
	fill   canvas.Rectangle
}

func newBackdrop(colour fyne.ThemeColorName) *backdrop {
	b := &backdrop{colour: colour}
	b.ExtendBaseWidget(b)
	b.Refresh()
	return b
}

func (b *backdrop) CreateRenderer() fyne.WidgetRenderer { return widget.NewSimpleRenderer(&b.fill) }

func (b *backdrop) Refresh() {
	b.fill.FillColor = theme.Color(b.colour)
	b.BaseWidget.Refresh()
}

func heading(text string) *widget.Label {
	return &widget.Label{Text: text, TextStyle: fyne.TextStyle{Bold: true}, SizeName: theme.SizeNameSubHeadingText, Truncation: fyne.TextTruncateEllipsis}
}

func paragraph(text string) *widget.Label {
	return &widget.Label{Text: text, Wrapping: fyne.TextWrapWord}
}

func oneLine(text string) *widget.Label {
	return &widget.Label{Text: text, Truncation: fyne.TextTruncateEllipsis}
}

// aside is a quiet remark beside something.
func aside(text string) *widget.Label {
	return &widget.Label{Text: text, Importance: widget.LowImportance}
}

func primaryButton(text string, tapped func()) *widget.Button {
	return &widget.Button{Text: text, Importance: widget.HighImportance, OnTapped: tapped}
}

// row stretches its first object, and sets the others to the right of it.
func row(stretched fyne.CanvasObject, others ...fyne.CanvasObject) *fyne.Container {
	for i, other := range others {
		others[i] = container.NewCenter(other)
	}
	return container.NewBorder(nil, nil, nil, container.NewHBox(others...), stretched)
}

// page is a screen: some rows at the top, and content that fills the rest.
func page(content fyne.CanvasObject, top ...fyne.CanvasObject) *fyne.Container {
	return container.NewBorder(container.NewVBox(top...), nil, nil, nil, content)
}

// emptyState says why a screen has nothing on it, and what to do.
func emptyState(title, advice string, actions ...fyne.CanvasObject) fyne.CanvasObject {
	top, text := heading(title), paragraph(advice)
	top.Alignment, text.Alignment = fyne.TextAlignCenter, fyne.TextAlignCenter
	return container.NewCenter(sized(560, 0, container.NewVBox(top, text, container.NewCenter(container.NewHBox(actions...)))))
}

// picture shows ink fitted into a size. marked, which may be nil, is more of it, in the theme's main colour.
func picture(strokes, marked ink.Strokes, width, height float32) fyne.CanvasObject {
	raster := canvas.NewRaster(func(w, h int) image.Image {
		pen, onto := 1.4*pad.Density(), image.NewRGBA(image.Rect(0, 0, w, h))
		fitted := render.Fit(slices.Concat(strokes, marked), ink.Box{Max: ink.Point{X: float64(w), Y: float64(h)}}.Grown(-2*pen))
		render.Draw(onto, fitted[:len(strokes)], pen, theme.Color(theme.ColorNameForeground))
		render.Draw(onto, fitted[len(strokes):], 1.6*pen, theme.Color(theme.ColorNamePrimary))
		return onto
	})
	raster.SetMinSize(fyne.NewSize(width, height))
	return container.NewCenter(raster)
}

// inkTools are the buttons for the screen's pads.
func (a *app) inkTools(clear func()) *fyne.Container {
	tools := a.tools
	eraser := widget.NewButtonWithIcon("Eraser", theme.ContentRemoveIcon(), nil)
	eraser.OnTapped = func() {
		tools.Lift()
		tools.Erasing = !tools.Erasing
		eraser.Importance = either(tools.Erasing, widget.HighImportance, widget.MediumImportance)
		eraser.Refresh()
	}
	a.toggleEraser = eraser.OnTapped
	return container.NewHBox(widget.NewButtonWithIcon("Undo", theme.ContentUndoIcon(), tools.Undo),
		widget.NewButtonWithIcon("Redo", theme.ContentRedoIcon(), tools.Redo), eraser, widget.NewButtonWithIcon("Clear", theme.ContentClearIcon(), clear))
}
