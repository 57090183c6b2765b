package ui

import (
	"context"
	"slices"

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

// notePage is a page of ink with its text beside it.
type notePage struct {
	e       *editor
	number  int
	strokes ink.Strokes // as they were loaded
	place   func(ink.Point) ink.Point
	height  float32
	view    *fyne.Container
	pad     *pad.Pad // nil while the page is out of view
	text    *fyne.Container
	lines   []notes.Line

	reading, stale bool
}

func newNotePage(e *editor, number int, strokes ink.Strokes) *notePage {
	p := &notePage{e: e, number: number, strokes: strokes, height: pageHeight, place: func(at ink.Point) ink.Point { return at }}
	if e.note.Kind == store.File {
		const margin, largestZoom, tallest = 24, 2.0, 30000
		box := strokes.Bounds()
		zoom := min((pageWidth-2*margin)/box.Width(), largestZoom, tallest/box.Height())
		p.height = float32(max(box.Height()*zoom, 80) + 2*margin)
		p.place = func(at ink.Point) ink.Point {
			return ink.Point{X: margin + (at.X-box.Min.X)*zoom, Y: margin + (at.Y-box.Min.Y)*zoom}
		}
	}
	p.view = sized(pageWidth, p.height)
	return p
}

// setShown keeps a written page once it is built, since the undo history refers to its pad.
func (p *notePage) setShown(shown bool) {
	a, note := p.e.a, p.e.note
	switch {
	case !shown && note.Kind == store.File:
		p.pad, p.view.Objects = nil, p.view.Objects[:1]
		return
	case !shown || p.pad != nil:
		return
	case note.Kind == store.File:
		p.pad = pad.New(fyne.NewSize(pageWidth, p.height), nil, p.strokes.Map(p.place), nil)
	default:
		var rules []float32
		for y := float32(ruleSpacing); y < pageHeight; y += ruleSpacing {
			rules = append(rules, y)
		}
		p.pad = pad.New(fyne.NewSize(pageWidth, pageHeight), rules, p.strokes, a.tools)
		p.pad.OnChanged = func(added, removed ink.Strokes) {
			a.save(func() error { return a.home.ChangeStrokes(note.ID, p.number, added, removed) })
			p.read()
		}
	}
	p.text = container.NewWithoutLayout()
	p.view.Add(container.NewBorder(nil, nil, container.NewHBox(p.pad, gap(6)), nil, p.text))
	p.read()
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
	compute(p.e.a, func() (lines []notes.Line, err error) {
		err = model.use(language, func(reader *notes.Reader) error {
			lines, err = reader.ReadPage(context.Background(), strokes, fixes)
			return err
		})
		return lines, err
	}, func(lines []notes.Line) {
		p.lines, p.reading = lines, false
		if p.showText(); p.stale {
			p.read()
		}
	})
}

// showText sets each line's words level with its ink, or as near below as there is room.
func (p *notePage) showText() {
	type placedLine struct {
		notes.Line
		y float32
	}
	var lines []placedLine
	for _, line := range p.lines {
		if line.Kind == "" || line.Kind == notes.Unread {
			lines = append(lines, placedLine{line, float32(p.place(line.Ink.Centroid()).Y)})
		}
	}
	slices.SortStableFunc(lines, func(a, b placedLine) int { return int(a.y - b.y) })
	p.text.Objects = nil
	var bottom float32
	for _, line := range lines {
		at := fyne.NewPos(0, max(bottom, line.y-wordHeight/2))
		for _, word := range p.e.wordButtons(line.Line) {
			size := word.MinSize()
			if at.X > 0 && at.X+size.Width > textWidth {
				at = fyne.NewPos(12, at.Y+wordHeight)
			}
			word.Move(at)
			word.Resize(size)
			p.text.Objects, at.X = append(p.text.Objects, word), at.X+size.Width
		}
		bottom = at.Y + wordHeight
	}
	if p.text.Refresh(); bottom > p.view.MinSize().Height {
		p.view.Objects[0] = sized(pageWidth, bottom)
		p.e.scroll.Refresh()
	}
}
