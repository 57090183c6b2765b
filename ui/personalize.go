package ui

import (
	"context"
	"fmt"

	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"inkfit/ink"
	"inkfit/ink/augment"
	"inkfit/personalize"
	"inkfit/personalize/report"
	"inkfit/store"
)

var depthNames = map[personalize.Depth]string{personalize.Head: "Quick", personalize.Full: "Thorough"}

// depthPicker starts at Quick.
func depthPicker() (picker *widget.RadioGroup, depth func() personalize.Depth) {
	picker = &widget.RadioGroup{Options: []string{depthNames[personalize.Head], depthNames[personalize.Full]}, Horizontal: true, Required: true}
	picker.Selected = picker.Options[0]
	return picker, func() personalize.Depth {
		return either(picker.Selected == picker.Options[0], personalize.Head, personalize.Full)
	}
}

func (a *app) showPersonalize() {
	a.withLines(func(lines []store.Line) {
		if have := scoredLines(lines); have < personalize.MinLines {
			a.present(emptyState("A few more lines first",
				fmt.Sprintf("Personalizing needs at least %d copied lines, and works best with about %d. You have %d.", personalize.MinLines, personalize.UsualLines, have),
				primaryButton("Copy some lines", func() { a.show(teachScreen) })))
			return
		}
		gallery, caption, shown := container.NewGridWithColumns(4), oneLine(""), 0
		showNext := func() {
			line := lines[shown%len(lines)]
			caption.SetText(fmt.Sprintf("Each line becomes %d variants, as your hand varies from day to day. These are of “%s”", augment.VariantsPerLine, line.Text))
			gallery.Objects = nil
			for _, variant := range augment.Variants(ink.Normalize(line.Strokes.Strokes), uint64(shown)) {
				gallery.Objects = append(gallery.Objects, picture(variant.Strokes, nil, 250, 38))
			}
			gallery.Refresh()
			shown++
		}
		showNext()
		picker, depth := depthPicker()
		a.primary = func() { a.personalize(a.writer, depth()) }
		a.present(page(container.NewVScroll(gallery),
			row(heading("Learn from "+report.Count(len(lines), "line")), picker, primaryButton("Personalize", a.primary)),
			oneLine("Quick takes a few seconds. Thorough retrains the whole model in about half a minute, and usually gains more."),
			row(caption, widget.NewButton("Another line", showNext))))
	})
}

func (a *app) personalize(writer store.Writer, depth personalize.Depth) {
	var result report.Report
	visit := a.visit
	a.runJob("Learning "+writer.Name+"'s hand", func(ctx context.Context, progress func(float64)) (err error) {
		result, err = a.home.Personalize(ctx, writer, personalize.Options{Depth: depth, Seed: 1, Progress: progress})
		return err
	}, func() {
		if a.inKiosk() {
			return // the model is loaded when the participant has gone
		}
		a.reloadModel()
		where := "Its report is under Results" + either(a.pack.Reads(writer.Language), ".", ", once that language is chosen.")
		// Only a writer who is waiting for the report is taken to it.
		if a.screen == resultsScreen || a.screen == personalizeScreen && visit == a.visit {
			a.show(resultsScreen)
		} else if result.Activated {
			a.say(writer.Name + "'s new model is in use. " + where)
		} else {
			a.say("The new model was no better, so nothing has changed. " + where)
		}
	})
}
