package ui

import (
	"cmp"
	"errors"
	"fmt"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/dialog"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"inkfit/ink"
	"inkfit/ink/format"
	"inkfit/personalize"
	"inkfit/personalize/notes"
	"inkfit/store"
	"inkfit/ui/pad"
)

// draft is a pad's unfinished line, as it was stored.
type draft struct {
	store.Note
	strokes ink.Strokes
}

func loadDraft(home *personalize.Home, writer int64, padName string) (d draft, err error) {
	if d.Note, err = home.Draft(writer, padName); err == nil {
		d.strokes, err = home.Page(d.ID, 0)
	}
	return d, err
}

// copier is a prompt above a pad. Each stroke is saved as it ends, and becomes part of a stored
// line when the writer goes on.
type copier struct {
	a        *app
	model    *liveModel
	draft    store.Note
	language string
	origin   store.Origin
	stored   func(store.Line) // is told of each line, and sets the next label

	prompt   *widget.Label
	pad      *pad.Pad
	hint     string
	checking bool
}

func (a *app) newCopier(d draft, language string, stored func(store.Line)) *copier {
	c := &copier{a: a, model: a.model, draft: d.Note, language: language, origin: store.Prompted, stored: stored}
	c.prompt = &widget.Label{SizeName: theme.SizeNameHeadingText, Wrapping: fyne.TextWrapWord}
	c.hint = "Copy this on the line, in your everyday hand:"
	rule := float32(160)
	if known, _ := a.home.Packs.Language(language); ink.Hangs(known.Name) { // an unknown one fails when it is read
		c.hint, rule = "Copy this hanging from the line, in your everyday hand:", 90
	}
	c.pad = pad.New(fyne.NewSize(900, 250), []float32{rule}, d.strokes, a.tools)
	c.pad.OnChanged = func(added, removed ink.Strokes) {
		a.window.Canvas().Unfocus()
		a.save(func() error { return a.home.ChangeStrokes(d.ID, 0, added, removed) })
	}
	a.primary = c.next
	return c
}

// view puts more buttons beside Next.
func (c *copier) view(buttons ...fyne.CanvasObject) fyne.CanvasObject {
	next := primaryButton("Next line", c.next)
	next.Icon, next.IconPlacement = theme.NavigateNextIcon(), widget.ButtonIconTrailingText
	tools := c.a.inkTools(c.pad.Clear)
	tools.Add(aside("On a touchpad, hold Shift to write."))
	return container.NewVBox(c.pad, row(tools, append(buttons, next)...))
}

func (c *copier) setLabel(label string) {
	if c.prompt.SetText(label); label != c.draft.Label {
		c.draft.Label = label
		note := c.draft
		c.a.save(func() error {
			_, err := c.a.home.SaveNote(note)
			return err
		})
	}
}

// next reads the line first, and asks about one that plainly says something else.
func (c *copier) next() {
	c.a.tools.Lift()
	line := ink.Line{Language: c.language, Text: ink.CleanText(c.draft.Label), Strokes: c.pad.Strokes()}
	switch {
	case c.checking:
		return
	case len(line.Strokes) == 0:
		c.a.fail(errors.New("the pad is empty; write the line on it first"))
		return
	case format.CheckLabel(line.Text) != nil:
		c.a.fail(errors.New("type what the line says, in the box above the pad"))
		return
	}
	c.checking = true
	var reading notes.Line
	var failure error
	usualErrors := 0.05
	c.a.compute(func() error {
		failure = c.model.use(line.Language, func(reader *notes.Reader) (err error) {
			if reader.Model.Untaught() {
				usualErrors = 0.4 // it may misread nearly everything, so only the length tells
			}
			reading, err = reader.ReadLine(line.Strokes, 0)
			return err
		})
		return nil
	}, func() {
		if c.checking = false; c.a.fail(failure) || !personalize.Mismatched(line.Text, reading.Text, usualErrors) {
			c.keep(line)
			return
		}
		text := fmt.Sprintf("The line should say:\n%s\n\nbut it looks more like:\n%s", line.Text, cmp.Or(reading.Text, "(nothing)"))
		dialog.ShowCustomConfirm("Is this the whole line?", "It is right, keep it", "Go back to it", container.NewVBox(picture(line.Strokes, nil, 480, 60), message(text)), func(right bool) {
			if right {
				c.keep(line)
			}
		}, c.a.window)
	})
}

func (c *copier) keep(line ink.Line) {
	stored, note := c.a.home.Example(line, c.origin), c.draft
	c.a.save(func() error {
		return c.a.home.Atomically(func(s *store.Store) error {
			return cmp.Or(s.AddLines(note.Writer, stored), s.ChangeStrokes(note.ID, 0, nil, line.Strokes))
		})
	})
	c.pad.Apply(nil, line.Strokes)
	c.a.tools.Forget()
	if c.a.tools.Erasing {
		c.a.toggleEraser()
	}
	c.stored(stored)
}

// reopen takes a stored line back onto the pad, and says whether it could.
func (c *copier) reopen(line store.Line) bool {
	if len(c.pad.Strokes()) > 0 {
		return !c.a.fail(errors.New("finish or clear the line on the pad first"))
	}
	note := c.draft
	c.a.save(func() error {
		return c.a.home.Atomically(func(s *store.Store) error {
			return cmp.Or(s.DeleteLine(note.Writer, line.Strokes.Strokes), s.ChangeStrokes(note.ID, 0, line.Strokes.Strokes, nil))
		})
	})
	c.pad.Apply(line.Strokes.Strokes, nil)
	c.a.tools.Forget()
	c.setLabel(line.Text)
	return true
}
