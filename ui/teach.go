package ui

import (
	"cmp"
	"fmt"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/widget"

	"inkfit/models"
	"inkfit/personalize"
	"inkfit/personalize/report"
	"inkfit/store"
)

type teach struct {
	*copier
	lines   []store.Line
	prompts []string
	skipped []string

	title, coverage *widget.Label
	progress        *widget.ProgressBar
	ready           *widget.Button
	ownText         *widget.Check
	label           *widget.Entry
}

// padState is what a screen with a copier loads.
type padState struct {
	lines []store.Line
	draft draft
}

func (a *app) loadPad(writer int64, padName string, loaded func(padState)) {
	load(a, func() (s padState, err error) {
		if s.lines, err = a.home.Lines(writer); err == nil {
			s.draft, err = loadDraft(a.home, writer, padName)
		}
		return s, err
	}, loaded)
}

// prompts are those of the writer's language.
func (a *app) prompts() []string {
	language, _ := a.pack.Language(a.writer.Language) // the pack was found by it
	return personalize.PromptsOf(language)
}

func (a *app) showTeach() {
	padName := "teach"
	if !a.pack.Reads(models.DefaultLanguage) {
		padName += " " + a.pack.Name // a line begun in one script is not finished in another
	}
	a.loadPad(a.writer.ID, padName, func(s padState) {
		s.lines = slices.DeleteFunc(s.lines, func(line store.Line) bool { return !a.pack.Reads(line.Language) })
		t := &teach{lines: s.lines, prompts: a.prompts(), title: heading(""), coverage: oneLine(""), progress: widget.NewProgressBar()}
		t.copier = a.newCopier(s.draft, a.writer.Language, func(line store.Line) {
			if a.pack.Reads(line.Language) {
				t.lines = append(t.lines, line)
			}
			t.advance()
		})
		a.present(t.build())
		if label := s.draft.Label; len(s.draft.strokes) > 0 {
			t.resume(label)
		} else {
			t.advance()
		}
	})
}

func (t *teach) build() fyne.CanvasObject {
	a := t.a
	t.progress.Max, t.progress.TextFormatter = personalize.UsualLines, func() string { return fmt.Sprintf("%.0f of %d lines", t.progress.Value, personalize.UsualLines) }
	t.ready = primaryButton("Personalize", func() { a.show(personalizeScreen) })
	t.label = &widget.Entry{PlaceHolder: "Type what you write below", OnChanged: t.setLabel}
	typed := container.NewVBox(gap(2), t.label)
	typed.Hide()
	t.ownText = widget.NewCheck("Write my own text", func(own bool) {
		typed.Hidden, t.prompt.Hidden = !own, own
		a.body.Refresh()
		t.advance()
	})
	skip := widget.NewButton("Skip", func() {
		t.skipped = append(t.skipped, t.draft.Label)
		t.pad.Clear()
		t.advance()
	})
	notice := personalize.PromptsNotice
	if a.pack.Starter {
		notice = personalize.StarterNotice + " " + notice
	}
	small := paragraph(notice)
	small.Importance = widget.LowImportance
	return container.NewVBox(
		row(t.title, t.ready, widget.NewButton("Teach a symbol", a.askSymbol)),
		container.New(layout.NewCustomPaddedLayout(0, 0, 8, 0), t.progress),
		row(oneLine(t.hint), t.ownText),
		sized(0, 56, t.prompt, typed),
		t.view(widget.NewButton("Redo last line", t.redoLast), skip),
		t.coverage, small)
}

func (t *teach) redoLast() {
	for i, line := range slices.Backward(t.lines) {
		if line.Origin == store.Prompted {
			if t.reopen(line) {
				t.lines = slices.Delete(t.lines, i, i+1)
				t.resume(line.Text)
			}
			return
		}
	}
}

// resume shows a label that already has ink.
func (t *teach) resume(label string) {
	t.ownText.SetChecked(!slices.Contains(t.prompts, label))
	t.label.SetText(label)
	t.setLabel(label)
	t.showProgress()
}

func (t *teach) written() (texts []string) {
	for _, line := range t.lines {
		if !line.Origin.Picked() {
			texts = append(texts, line.Text)
		}
	}
	return texts
}

func (t *teach) advance() {
	t.showProgress()
	next := cmp.Or(personalize.NextPrompt(t.prompts, t.written(), t.skipped), personalize.NextPrompt(t.prompts, t.written(), nil))
	if t.ownText.Checked {
		t.label.SetText("")
		t.setLabel("")
	} else if t.setLabel(next); next == "" {
		t.ownText.SetChecked(true)
	}
}

func (t *teach) showProgress() {
	written := t.written()
	t.progress.SetValue(float64(len(written)))
	t.title.SetText("Teach inkfit your hand")
	if t.ready.Hidden = len(written) < personalize.UsualLines; !t.ready.Hidden {
		t.title.SetText(fmt.Sprintf("%d lines: enough to personalize. More help further.", len(written)))
	}
	missing, wanted := personalize.Missing(t.prompts, written)
	text := fmt.Sprintf("You have written %d of %d letters, digits and signs.", wanted-len(missing), wanted)
	if len(missing) > 0 && len(written) > 0 {
		text += " Still to come: " + report.Spaced(string(missing))
	}
	t.coverage.SetText(text)
	t.a.body.Refresh()
}
