// Package pad is the widget that is written on.
package pad

import (
	"slices"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/widget"

	"inkfit/ink"
	"inkfit/ink/render"
)

const eraserReach = 7 // pixels

// Pad is ruled paper. Its strokes are in Fyne's device-independent pixels, from its top left.
type Pad struct {
	widget.BaseWidget
	// OnChanged is told of every finished stroke, erasure, undo and redo.
	OnChanged func(added, removed ink.Strokes)

	tools   *Tools // nil for a pad that only shows ink
	size    fyne.Size
	rules   []float32 // the y of each ruled line
	strokes ink.Strokes
	tiles   tiles

	down   bool
	origin fyne.Position // of the pad in the window, while the pen is down
	path   []ink.Point
	shown  [2]ink.Point // where the drawn ink ends, and the point that it heads for
	erased ink.Strokes
}

// New is a pad of at least the given size.
func New(size fyne.Size, rules []float32, strokes ink.Strokes, tools *Tools) *Pad {
	p := &Pad{tools: tools, size: size, rules: rules, strokes: slices.Clone(strokes)}
	p.tiles.pad = p
	p.ExtendBaseWidget(p)
	return p
}

// Strokes is a copy of the ink, in the order of writing.
func (p *Pad) Strokes() ink.Strokes { return slices.Clone(p.strokes) }

// Apply changes the ink without telling OnChanged or the undo history.
func (p *Pad) Apply(added, removed ink.Strokes) {
	gone := removed.IDs()
	p.strokes = slices.DeleteFunc(p.strokes, func(s ink.Stroke) bool { return slices.Contains(gone, s.ID) })
	p.strokes = append(p.strokes, added...)
	slices.SortStableFunc(p.strokes, func(a, b ink.Stroke) int { return int(a.ID - b.ID) })
	if changed := slices.Concat(added, removed); len(changed) > 0 {
		p.tiles.redraw(changed.Bounds())
	}
}

// Clear erases everything, in a way that can be undone.
func (p *Pad) Clear() {
	all := p.Strokes()
	p.Apply(nil, all)
	p.tools.record(change{p, nil, all})
}

// Fyne reports a press and its moves to a Mouseable, Hoverable widget without a drag threshold,
// so dots survive. Only a Draggable one hears of moves and a release outside it. The pad is all three.
var (
	_ desktop.Mouseable = (*Pad)(nil)
	_ desktop.Hoverable = (*Pad)(nil)
	_ fyne.Draggable    = (*Pad)(nil)
)

// MouseDown starts a stroke.
func (p *Pad) MouseDown(event *desktop.MouseEvent) {
	if p.tools != nil && event.Button == desktop.MouseButtonPrimary {
		p.press(event.PointEvent)
	}
}

func (p *Pad) press(event fyne.PointEvent) {
	p.tools.Lift()
	p.down, p.origin, p.path, p.tools.writing = true, event.AbsolutePosition.Subtract(event.Position), nil, p
	p.moveTo(event.AbsolutePosition)
}

// MouseUp ends the stroke.
func (p *Pad) MouseUp(event *desktop.MouseEvent) {
	if event.Button == desktop.MouseButtonPrimary {
		p.moveTo(event.AbsolutePosition)
		p.lift()
	}
}

// MouseMoved extends the stroke, or ends one whose release was never reported.
func (p *Pad) MouseMoved(event *desktop.MouseEvent) {
	if p.tools == nil {
		return
	}
	if p.tools.hovered, p.tools.pointer = p, event.PointEvent; event.Button == 0 && !p.tools.held {
		p.lift()
	}
	p.moveTo(event.AbsolutePosition)
}

// MouseIn is a move.
func (p *Pad) MouseIn(event *desktop.MouseEvent) { p.MouseMoved(event) }

// MouseOut leaves the stroke open, since the pen may come back.
func (p *Pad) MouseOut() {
	if p.tools != nil && p.tools.hovered == p {
		p.tools.hovered = nil
	}
}

// Dragged extends the stroke, on the pad or off it.
func (p *Pad) Dragged(event *fyne.DragEvent) { p.moveTo(event.AbsolutePosition) }

// DragEnd ends the stroke.
func (p *Pad) DragEnd() { p.lift() }

// Cursor shows where the pen will land.
func (p *Pad) Cursor() desktop.Cursor {
	if p.tools == nil {
		return desktop.DefaultCursor
	}
	return desktop.CrosshairCursor
}

func (p *Pad) moveTo(inWindow fyne.Position) {
	at := ink.Point{X: float64(inWindow.X - p.origin.X), Y: float64(inWindow.Y - p.origin.Y)}
	if !p.down || len(p.path) > 0 && p.path[len(p.path)-1] == at {
		return
	}
	p.path = append(p.path, at)
	switch {
	case p.tools.Erasing:
		p.eraseAlong(ink.Stroke{Points: p.path[max(0, len(p.path)-2):]})
	case len(p.path) == 1:
		p.shown = [2]ink.Point{at, at}
		p.tiles.draw(at)
	case p.shown[1].Distance(at) >= 2*render.FinestStep:
		// Drawing as far as the middle of the last move lets the corner before it be rounded.
		middle := p.shown[1].Towards(at, 0.5)
		p.tiles.draw(p.shown[0], p.shown[1], middle)
		p.shown = [2]ink.Point{middle, at}
	}
}

func (p *Pad) lift() {
	if !p.down {
		return
	}
	p.down, p.tools.held = false, false
	if p.tools.Erasing {
		p.tools.record(change{p, nil, p.erased})
		p.erased = nil
		return
	}
	p.tiles.draw(p.shown[0], p.shown[1], p.path[len(p.path)-1])
	// Fixes refer to ids, so none is ever used again, even after its stroke is erased.
	stroke := ink.Stroke{ID: time.Now().UnixMicro(), Points: p.path}
	if len(p.strokes) > 0 {
		stroke.ID = max(stroke.ID, p.strokes[len(p.strokes)-1].ID+1)
	}
	p.strokes = append(p.strokes, stroke)
	p.tools.record(change{p, ink.Strokes{stroke}, nil})
}

func (p *Pad) eraseAlong(sweep ink.Stroke) {
	const spacing = eraserReach / 2.0
	dabs, reach := sweep.Resample(1+int(sweep.Length()/spacing)), sweep.Bounds().Grown(eraserReach)
	var touched ink.Strokes
	for _, s := range p.strokes {
		if s.Bounds().Overlaps(reach) && slices.ContainsFunc(s.Resample(1+int(s.Length()/spacing)), func(at ink.Point) bool {
			return slices.ContainsFunc(dabs, func(dab ink.Point) bool { return dab.Distance(at) <= eraserReach })
		}) {
			touched = append(touched, s)
		}
	}
	if touched != nil {
		p.erased = append(p.erased, touched...)
		p.Apply(nil, touched)
	}
}
