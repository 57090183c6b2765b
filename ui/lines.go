package ui

import (
	"slices"
	"strconv"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"inkfit/ink"
	"inkfit/ink/format"
	"inkfit/personalize/report"
	"inkfit/store"
)

var originNames = map[store.Origin]string{store.Prompted: "copied", store.Imported: "imported", store.Fixed: "fixed in a note", store.Chosen: "for a symbol"}

// withLines loads the lines in the script of the writer's language.
func (a *app) withLines(show func([]store.Line)) {
	writer, pack := a.writer, a.pack
	load(a, func() ([]store.Line, error) { return a.home.PackLines(writer.ID, pack) }, show)
}

func (a *app) showLines() { a.showLinesFrom(0) }

func (a *app) showLinesFrom(offset float32) {
	writer := a.writer
	importing := widget.NewButton("Import lines…", func() {
		a.askOpen(func(path string) {
			a.change(func() error {
				lines, err := format.ReadLines(path, format.LabelsRequired)
				if err == nil {
					_, err = a.home.Import(writer.Name, writer.Language, lines)
				}
				return err
			}, a.showLines)
		})
	})
	a.withLines(func(lines []store.Line) {
		if len(lines) == 0 {
			a.present(emptyState("No lines yet", "The lines that you copy, and the words that you fix in notes, gather here.",
				primaryButton("Copy some lines", func() { a.show(teachScreen) }), importing))
			return
		}
		var rows *widget.List
		again := func() { a.showLinesFrom(rows.GetScrollOffset()) }
		rows = list(len(lines), 58, func(i int) fyne.CanvasObject {
			line := lines[i]
			relabel := widget.NewButton("Relabel", func() {
				a.askText("Relabel", "It says", line.Text, func(text string) {
					if text = ink.CleanText(text); text != "" && !a.fail(format.CheckLabel(text)) {
						a.change(func() error { return a.home.Relabel(line.ID, text) }, again)
					}
				})
			})
			remove := widget.NewButtonWithIcon("", theme.DeleteIcon(), func() {
				a.confirm("Delete this line?", line.Text, "Delete", func() {
					a.change(func() error { return a.home.DeleteLine(writer.ID, line.Strokes.Strokes) }, again)
				})
			})
			number := container.NewCenter(sized(46, 0, widget.NewLabel(strconv.Itoa(i+1))))
			text := middle(oneLine(line.Text))
			return container.NewBorder(nil, nil, container.NewHBox(number, picture(line.Strokes.Strokes, nil, 420, 48)), nil,
				row(text, aside(originNames[line.Origin]), relabel, remove))
		})
		a.present(page(rows, row(heading(report.Count(len(lines), "line")+" in "+strings.Join(a.pack.Codes(), ", ")), importing)))
		rows.ScrollToOffset(offset)
	})
}

// scoredLines counts the lines that a report can score.
func scoredLines(lines []store.Line) int {
	return len(slices.DeleteFunc(slices.Clone(lines), func(line store.Line) bool { return line.Origin.Picked() }))
}
