package ui

import (
	"fmt"
	"image"
	"image/color"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgimg"

	"inkfit/personalize"
	"inkfit/personalize/report"
)

func (a *app) showResults() {
	writer := a.writer
	load(a, func() ([]personalize.Run, error) { return a.home.History(writer) }, func(runs []personalize.Run) {
		if len(runs) == 0 {
			a.present(emptyState("No results yet", "After you personalize, this shows how much better inkfit reads you, and how sure that is.",
				primaryButton("Personalize", func() { a.show(personalizeScreen) })))
			return
		}
		a.showRun(runs, len(runs)-1)
	})
}

func (a *app) showRun(runs []personalize.Run, shown int) {
	run, writer := runs[shown], a.writer
	use := func(id int64) func() {
		return func() {
			a.change(func() error { return a.home.UseRun(writer, id) }, func() {
				a.reloadModel()
				a.showResults()
				a.say(either(id == 0, "The base model now reads.", "That model now reads."))
			})
		}
	}
	history := list(len(runs), 44, func(i int) fyne.CanvasObject {
		i = len(runs) - 1 - i
		r, action := runs[i], fyne.CanvasObject(widget.NewButton("Use this model", use(runs[i].ID)))
		if r.Active || !r.Usable {
			action = widget.NewLabel(either(r.Active, "in use", either(r.Activated, "from an earlier base", "turned down")))
		}
		return row(oneLine(fmt.Sprintf("%s:  %s, %.1f%% to %.1f%%", runName(r), report.Count(len(r.Details), "line"), r.Before.CER, r.After.CER)),
			action, widget.NewButton("Show", func() { a.showRun(runs, i) }))
	})
	actions := a.saveButtons("inkfit report for "+writer.Name, run.Report)
	if a.primary = nil; shown == len(runs)-1 && run.Depth == string(personalize.Head) {
		a.primary = func() { a.personalize(writer, personalize.Full) }
		actions = append(actions, primaryButton("Next: try Thorough", a.primary))
	}
	a.present(page(container.NewAppTabs(
		container.NewTabItem("Summary", summary(run.Report)),
		container.NewTabItem("Line by line", lineByLine(run.Details)),
		container.NewTabItem("History", page(history, row(oneLine("Go back to an earlier model at any time."), widget.NewButton("Use the base model", use(0))))),
	), row(heading(runName(run)), actions...)))
}

func runName(run personalize.Run) string {
	return depthNames[personalize.Depth(run.Depth)] + " run, " + run.Created.Local().Format("2 Jan 2006, 15:04")
}

func (a *app) saveButtons(name string, document report.Document) (buttons []fyne.CanvasObject) {
	for _, kind := range []string{"HTML", "CSV"} {
		buttons = append(buttons, widget.NewButton("Save as "+kind, func() {
			a.askSave(name+"."+strings.ToLower(kind), func(path string) error { return report.Save(path, document) })
		}))
	}
	return buttons
}

// summary is a report's findings, charts and method.
func summary(document report.Document) fyne.CanvasObject {
	findings := document.Findings()
	verdict, method := paragraph(findings[0]), paragraph(document.Provenance())
	verdict.TextStyle.Bold, method.SizeName = true, theme.SizeNameCaptionText
	content := container.New(layout.NewCustomPaddedVBoxLayout(0), verdict, paragraph(strings.Join(findings[1:], " ")))
	var pictures []fyne.CanvasObject
	for i, chart := range document.Charts(color.Black) {
		const pixelsPerPoint = 1.36
		raster := canvas.NewRaster(func(width, _ int) image.Image {
			surface := vgimg.NewWith(vgimg.UseWH(report.ChartWidth, chart.Height), vgimg.UseBackgroundColor(color.Transparent),
				vgimg.UseDPI(max(1, int(float64(width)*float64(vg.Inch/report.ChartWidth)))))
			document.Charts(theme.Color(theme.ColorNameForeground))[i].Draw(draw.New(surface))
			return surface.Image()
		})
		raster.SetMinSize(fyne.NewSize(float32(report.ChartWidth)*pixelsPerPoint, float32(chart.Height)*pixelsPerPoint))
		pictures = append(pictures, container.NewVBox(container.NewCenter(raster)))
	}
	for pair := range slices.Chunk(pictures, 2) {
		content.Add(margins(4, container.NewGridWithColumns(2, pair...)))
	}
	content.Add(method)
	return container.NewVScroll(content)
}

func lineByLine(lines []report.Line) fyne.CanvasObject {
	return list(len(lines), 84, func(i int) fyne.CanvasObject {
		line, text := lines[i], widget.NewRichText()
		add := func(words string, colour fyne.ThemeColorName, bold bool) {
			text.Segments = append(text.Segments, &widget.TextSegment{Text: words, Style: widget.RichTextStyle{Inline: true, ColorName: colour, TextStyle: fyne.TextStyle{Bold: bold}}})
		}
		add(line.Truth, theme.ColorNameForeground, false)
		add(either(line.LeftOut, "   (left out of training)", "")+either(line.Picked, "   (not scored)", ""), theme.ColorNamePlaceHolder, false)
		for _, reading := range []string{line.Before, line.After} {
			add("\n", theme.ColorNameForeground, false)
			for _, piece := range report.Marked(line.Truth, reading) {
				add(piece.Text, either(piece.Wrong, theme.ColorNameWarning, theme.ColorNameForeground), piece.Wrong)
			}
		}
		names := widget.NewRichText(&widget.TextSegment{Text: "truth\nbefore\nafter", Style: widget.RichTextStyle{ColorName: theme.ColorNamePlaceHolder}})
		text.Truncation = fyne.TextTruncateClip
		return container.NewBorder(nil, nil, container.NewHBox(picture(line.Strokes, nil, 400, 56), names), nil, text)
	})
}
