package ui

import (
	"context"
	"fmt"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/widget"

	"inkfit/ink"
	"inkfit/personalize/notes"
	"inkfit/personalize/report"
)

func (a *app) showSearch() {
	writer, results, count := a.writer, container.NewStack(), widget.NewLabel("")
	query := &widget.Entry{Text: a.query, PlaceHolder: "Search " + writer.Name + "'s notes"}
	put := func(content fyne.CanvasObject) {
		results.Objects = []fyne.CanvasObject{content}
		results.Refresh()
	}
	query.OnChanged = func(text string) {
		a.query = text
		compute(a, func() ([]notes.Hit, error) { return notes.Search(a.home, writer, text) }, func(hits []notes.Hit) {
			switch {
			case text != query.Text:
			case strings.TrimSpace(text) == "":
				count.SetText("")
				put(emptyState("Search your handwriting", "Case and accents do not matter, and a word is often found even where the text has it wrong."))
			case len(hits) == 0:
				count.SetText("")
				put(emptyState("Nothing found", "Every word must be whole, and in one line."))
			default:
				count.SetText(report.Count(len(hits), "line"))
				rows := list(len(hits), 66, func(i int) fyne.CanvasObject { return a.hitRow(hits[i]) })
				rows.OnSelected = func(i int) { a.showHit(hits[i]) }
				put(rows)
			}
		})
	}
	a.present(page(results, row(query, count)))
	a.window.Canvas().Focus(query)
	query.TypedShortcut(&fyne.ShortcutSelectAll{})
	query.OnChanged(query.Text)
	a.onRereading = func(share float64) { count.SetText(fmt.Sprintf("Reading notes again: %.0f%%", 100*share)) }
	a.afterSaves(func() {
		a.compute(func() error {
			a.rereading.Lock() // an earlier visit may still be at it
			defer a.rereading.Unlock()
			return notes.RefreshAll(context.Background(), a.home, writer, func(share float64) { a.queue.post(func() { a.onRereading(share) }) })
		}, func() { query.OnChanged(query.Text) })
	})
}

func (a *app) hitRow(hit notes.Hit) fyne.CanvasObject {
	shown := sized(480, 52)
	compute(a, func() (parts [2]ink.Strokes, err error) {
		parts[0], parts[1], err = hit.Ink(a.home)
		return parts, err
	}, func(parts [2]ink.Strokes) { shown.Add(picture(parts[1], parts[0], 480, 52)) })
	where := oneLine(fmt.Sprintf("%s, page %d", hit.Note, hit.Page))
	where.Importance = widget.LowImportance
	return container.NewBorder(nil, nil, shown, nil, container.New(layout.NewCustomPaddedVBoxLayout(-12), oneLine(hit.Text), where))
}
