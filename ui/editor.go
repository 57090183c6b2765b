package ui

import (
	"context"
	"fmt"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"inkfit/personalize"
	"inkfit/personalize/notes"
	"inkfit/store"
)

// editor is an open note: its pages, one below the other.
type editor struct {
	a       *app
	note    store.Note
	fixes   []store.Fix
	hit     notes.Hit // that the note was opened at; zero if none
	arrived bool      // the view has been taken to the hit
	pages   []*notePage
	column  *fyne.Container
	scroll  *container.Scroll
	bar     *noteBar
}

func (a *app) showNote(id int64) { a.showHit(notes.Hit{NoteID: id}) }

// showHit opens a note at a hit's line, with its words marked.
func (a *app) showHit(hit notes.Hit) {
	a.enter(notesScreen)
	e := &editor{a: a, hit: hit, column: container.NewVBox()}
	a.change(func() (err error) {
		if e.note, err = a.home.Note(hit.NoteID); err != nil {
			return fmt.Errorf("the note cannot be opened: %w", err)
		}
		e.fixes, err = a.home.Fixes(hit.NoteID)
		return err
	}, func() {
		for range e.note.Pages {
			e.addPage()
		}
		e.scroll, e.bar = container.NewVScroll(e.column), newNoteBar(e)
		e.scroll.OnScrolled = func(fyne.Position) { e.reveal() }
		a.present(page(e.scroll, e.bar.view))
		a.onModel = func() {
			for _, p := range e.pages {
				p.read()
			}
			e.bar.checkOffers()
		}
		e.goTo(hit.Page-1, 0)
		e.bar.checkOffers()
	})
}

// writer is the note's owner, in the note's language.
func (e *editor) writer() store.Writer { return personalize.In(e.a.writer, e.note.Language) }

func (e *editor) addPage() {
	p := newNotePage(e, len(e.pages))
	e.pages, e.column.Objects = append(e.pages, p), append(e.column.Objects, p.view)
}

// goTo puts a height on a page, counted from 0, at the top of the view.
func (e *editor) goTo(page int, y float32) {
	if len(e.pages) > 0 {
		e.scroll.ScrollToOffset(e.pages[min(max(page, 0), len(e.pages)-1)].view.Position().AddXY(0, max(y, 0)))
		e.reveal()
	}
}

// reveal builds the pages that are in view, and lets go of a file's pages that are not.
func (e *editor) reveal() {
	for _, p := range e.pages {
		top := p.view.Position().Y - e.scroll.Offset.Y
		p.setShown(top < e.scroll.Size().Height+pageHeight/2 && top+p.view.Size().Height > -pageHeight/2)
	}
	e.bar.showPlace()
}

// pageInView is the page a quarter of the way down the view. The note must have a page.
func (e *editor) pageInView() *notePage {
	for _, p := range e.pages {
		if p.view.Position().Y+p.view.Size().Height > e.scroll.Offset.Y+e.scroll.Size().Height/4 {
			return p
		}
	}
	return e.pages[len(e.pages)-1]
}

// setHeight resizes a page without moving what is in view, since a page's height is not known
// until its ink has loaded.
func (e *editor) setHeight(p *notePage, height float32) {
	if height == p.view.Size().Height {
		return
	}
	anchor := e.pageInView()
	below := e.scroll.Offset.Y - anchor.view.Position().Y
	p.view.Objects[0] = sized(pageWidth, height)
	e.column.Resize(fyne.NewSize(e.column.Size().Width, max(e.column.MinSize().Height, e.scroll.Size().Height)))
	e.column.Layout.Layout(e.column.Objects, e.column.Size())
	e.scroll.ScrollToOffset(anchor.view.Position().AddXY(0, below))
	e.reveal()
}

func (e *editor) fix(p *notePage, line notes.Line, strokes []int64, text string) {
	a, id := e.a, e.note.ID
	var before store.Note
	load(a, func() (_ []store.Fix, err error) {
		if before, err = a.home.Note(id); err == nil {
			err = notes.Fix(a.home, before, line, strokes, text)
		}
		if err != nil {
			return nil, err
		}
		return a.home.Fixes(id)
	}, func(fixes []store.Fix) {
		e.fixes = fixes
		a.reloadModel() // the lexicon has grown
		if model := a.model; before.Kind == store.File {
			a.compute(func() error {
				return model.use(before.Language, func(reader *notes.Reader) error {
					return reader.StorePage(context.Background(), a.home, before, p.number, fixes)
				})
			}, func() {})
		}
	})
}

// withReading reads the whole note.
func (e *editor) withReading(use func([]notes.Page)) {
	a, id, visit := e.a, e.note.ID, e.a.visit
	library := notes.Library{Home: a.home, Writer: a.writer}
	var pages []notes.Page
	read := func(ctx context.Context, progress func(float64)) error {
		defer library.Close()
		note, err := a.home.Note(id)
		if library.Progress = progress; err == nil {
			pages, err = library.Read(ctx, note)
		}
		return err
	}
	done := func() {
		if visit == a.visit {
			use(pages)
		}
	}
	// A short note must not wait for a running job, and a long one must not look like a hang.
	const manyPages = 20
	if len(e.pages) > manyPages {
		a.runJob("Reading "+e.note.Name, read, done)
	} else {
		a.afterSaves(func() { a.compute(func() error { return read(context.Background(), nil) }, done) })
	}
}
