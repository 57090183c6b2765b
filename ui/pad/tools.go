package pad

import (
	"fyne.io/fyne/v2"

	"inkfit/ink"
)

// Tools are shared by the pads of one screen: the eraser, and one history for undo and redo.
type Tools struct {
	Erasing bool

	done, undone []change
	writing      *Pad // where the pen was last put down
	hovered      *Pad // where the pointer is; nil when it is over no pad
	pointer      fyne.PointEvent
	held         bool // a key holds the pen down
}

type change struct {
	pad            *Pad
	added, removed ink.Strokes
}

func (c change) announce() {
	if c.pad.OnChanged != nil {
		c.pad.OnChanged(c.added, c.removed)
	}
}

// record notes a change that its pad already shows.
func (t *Tools) record(c change) {
	if len(c.added)+len(c.removed) > 0 {
		t.done, t.undone = append(t.done, c), nil
		c.announce()
	}
}

// Lift ends the stroke that is under way, if there is one.
func (t *Tools) Lift() {
	if t.writing != nil {
		t.writing.lift()
	}
}

// Hold puts the pen down under the pointer with no button pressed, or lifts it again.
func (t *Tools) Hold(down bool) {
	switch {
	case down && t.hovered != nil && !t.hovered.down:
		t.hovered.press(t.pointer)
		t.held = true
	case !down && t.held:
		t.Lift()
	}
}

// Undo takes back the last change.
func (t *Tools) Undo() { t.reverse(&t.done, &t.undone) }

// Redo takes back the last undo.
func (t *Tools) Redo() { t.reverse(&t.undone, &t.done) }

// Forget empties the history.
func (t *Tools) Forget() { t.done, t.undone = nil, nil }

func (t *Tools) reverse(from, to *[]change) {
	if t.Lift(); len(*from) == 0 {
		return
	}
	c := (*from)[len(*from)-1]
	c.added, c.removed = c.removed, c.added
	*from, *to = (*from)[:len(*from)-1], append(*to, c)
	c.pad.Apply(c.added, c.removed)
	c.announce()
}
