package ui

import (
	"context"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"inkfit/ink"
	"inkfit/personalize/notes"
	"inkfit/store"
	"inkfit/ui/pad"
)

const (
	pageWidth, pageHeight = 720, 1040
	ruleSpacing           = 80
	textWidth             = 350
)

// notePage is a page of ink with its text beside it. Its ink is loaded when it comes into view.
type notePage struct {
	e       *editor
	number  int
	strokes ink.Strokes // as they were loaded
	place   func(ink.Point) ink.Point
	height  float32 // of the ink
	view    *fyne.Container
	pad     *pad.Pad // nil while the page is out of view
	text    *fyne.Container
	lines   []notes.Line

	shown, loading bool
	reading, stale bool
}

func newNotePage(e *editor, number int) *notePage {
	return &notePage{e: e, number: number, height: pageHeight, place: func(at ink.Point) ink.Point { return at }, view: sized(pageWidth, pageHeight)}
}

// setShown keeps a written page once it is built, since the undo history refers to its pad.
func (p *notePage) setShown(shown bool) {
	a, id := p.e.a, p.e.note.ID
	switch p.shown = shown; {
	case !shown && p.e.note.Kind == store.File:
		p.pad, p.strokes, p.lines, p.view.Objects = nil, nil, nil, p.view.Objects[:1]
	case shown && p.pad == nil && !p.loading:
		p.loading = true
		load(a, func() (ink.Strokes, error) { return a.home.Page(id, p.number) }, func(strokes ink.Strokes) {
			if p.loading = false; p.shown {
				p.build(strokes)
			}
		})
	}
}

func (p *notePage) build(strokes ink.Strokes) {
	if p.strokes = strokes; p.e.note.Kind == store.File {
		p.pad = p.fittedPad()
	} else {
		p.pad = p.ruledPad()
	}
	p.text = container.NewWithoutLayout()
	p.view.Add(container.NewBorder(nil, nil, container.NewHBox(p.pad, gap(6)), nil, p.text))
	p.read()
	p.e.setHeight(p, p.height)
}

func (p *notePage) fittedPad() *pad.Pad {
	const margin, largestZoom, tallest = 24, 2.0, 30000
	box := p.strokes.Bounds()
	zoom := min((pageWidth-2*margin)/box.Width(), largestZoom, tallest/box.Height())
	p.height = float32(max(box.Height()*zoom, 80) + 2*margin)
	p.place = func(at ink.Point) ink.Point {
		return ink.Point{X: margin + (at.X-box.Min.X)*zoom, Y: margin + (at.Y-box.Min.Y)*zoom}
	}
	return pad.New(fyne.NewSize(pageWidth, p.height), nil, p.strokes.Map(p.place), nil)
}

func (p *notePage) ruledPad() *pad.Pad {
	a, id := p.e.a, p.e.note.ID
	var rules []float32
	for y := float32(ruleSpacing); y < pageHeight; y += ruleSpacing {
		rules = append(rules, y)
	}
	paper := pad.New(fyne.NewSize(pageWidth, pageHeight), rules, p.strokes, a.tools)
	paper.OnChanged = func(added, removed ink.Strokes) {
		a.window.Canvas().Unfocus()
		a.save(func() error { return a.home.ChangeStrokes(id, p.number, added, removed) })
		p.read()
	}
	return paper
}

// read follows the ink. While one reading is under way, changes only mark it stale.
func (p *notePage) read() {
	if p.stale = true; p.reading || p.pad == nil {
		return
	}
	strokes, fixes, model, language := p.strokes, p.e.fixes, p.e.a.model, p.e.note.Language
	if p.e.note.Kind == store.Written {
		strokes = p.pad.Strokes()
	}
	p.reading, p.stale = true, false
	var lines []notes.Line
	var failure error
	p.e.a.compute(func() error {
		failure = model.use(language, func(reader *notes.Reader) (err error) {
			lines, err = reader.ReadPage(context.Background(), strokes, fixes)
			return err
		})
		return nil
	}, func() {
		if p.reading = false; failure != nil {
			p.e.a.say("This page cannot be read: " + strings.ReplaceAll(failure.Error(), "\n", ". ")) // a dialog would come with every stroke
		} else if p.pad != nil {
			p.lines = lines
			p.showText()
		}
		if p.stale {
			p.read()
		}
	})
}

func (p *notePage) showText() {
	hit := p.e.hit
	var rows [][]*wordButton
	var levels []float32
	found := -1
	for n, line := range p.lines {
		if line.Kind != "" && line.Kind != notes.Unread {
			continue
		}
		var marked []int
		if hit.Page == p.number+1 && hit.Line == n+1 {
			marked, found = hit.Words, len(rows)
		}
		rows, levels = append(rows, p.wordButtons(line, marked)), append(levels, float32(p.place(line.Ink.Centroid()).Y)-wordHeight/2)
	}
	bottom := arrangeWords(rows, levels, p.height)
	p.text.Objects = nil
	for _, word := range slices.Concat(rows...) {
		p.text.Objects = append(p.text.Objects, word)
	}
	p.text.Refresh()
	if p.e.setHeight(p, max(p.height, bottom)); found >= 0 && !p.e.arrived {
		p.e.arrived = true
		p.e.goTo(p.number, rows[found][0].Position().Y-2*ruleSpacing)
	}
}

// arrangeWords keeps rows in reading order, each level with its ink. Text in columns cannot be, and
// is set closely from the top if it would run off the page.
func arrangeWords(rows [][]*wordButton, levels []float32, height float32) (bottom float32) {
	if bottom = setWords(rows, levels); bottom > height && !slices.IsSorted(levels) {
		return setWords(rows, make([]float32, len(rows)))
	}
	return bottom
}

// setWords starts each row at its level, or as near below as there is room.
func setWords(rows [][]*wordButton, levels []float32) (bottom float32) {
	for i, row := range rows {
		at := fyne.NewPos(0, max(bottom, levels[i]))
		for _, word := range row {
			size := word.MinSize()
			if at.X > 0 && at.X+size.Width > textWidth {
				at = fyne.NewPos(12, at.Y+wordHeight)
			}
			word.Move(at)
			word.Resize(size)
			at.X += size.Width
		}
		bottom = at.Y + wordHeight
	}
	return bottom
}
