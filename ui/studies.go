package ui

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/dialog"
	"fyne.io/fyne/v2/widget"

	"inkfit/personalize"
	"inkfit/personalize/report"
	"inkfit/personalize/study"
	"inkfit/store"
)

func (a *app) showStudies() {
	a.primary = a.askStudy
	create := primaryButton("New study", a.askStudy)
	load(a, func() ([]study.Study, error) { return study.All(a.home) }, func(studies []study.Study) {
		if len(studies) == 0 {
			a.present(emptyState("No studies yet", "A study measures how well inkfit reads a group of people. Each copies the same lines: the first train, and the rest test.",
				create, a.mergeButton()))
			return
		}
		rows := list(len(studies), 44, func(i int) fyne.CanvasObject {
			return row(oneLine(studies[i].Name), aside(design(studies[i])),
				widget.NewButton("Open", func() { a.showStudy(studies[i]) }))
		})
		rows.OnSelected = func(i int) { a.showStudy(studies[i]) }
		a.present(page(rows, row(heading("Studies"), a.mergeButton(), create)))
	})
}

func design(s study.Study) string {
	return fmt.Sprintf("%s; %d lines train and %d test; %s", s.Language, s.TrainLines, len(s.Prompts)-s.TrainLines, depthNames[personalize.Depth(s.Depth)])
}

func (a *app) mergeButton() *widget.Button {
	return widget.NewButton("Bring in a study file…", func() {
		a.askOpen(func(path string) {
			load(a, func() (study.Study, error) { return study.Merge(a.home, path) }, a.showStudy)
		})
	})
}

func (a *app) askStudy() {
	name, train, test, language := &widget.Entry{}, wholeNumberEntry("30"), wholeNumberEntry("10"), personalize.In(a.writer, "").Language
	prompts := &widget.Entry{MultiLine: true, Wrapping: fyne.TextWrapWord, PlaceHolder: "One a line, those that train first. Leave empty for inkfit's own, which are model-written."}
	consent := &widget.Entry{MultiLine: true, Wrapping: fyne.TextWrapWord, Text: study.UsualConsent}
	picker, depth := depthPicker()
	var form dialog.Dialog
	form = a.form("New study", "Create", func() {
		s := store.Study{Name: name.Text, Language: language, Depth: string(depth()), Consent: consent.Text, TrainLines: wholeNumber(train)}
		for prompt := range strings.Lines(prompts.Text) {
			if strings.TrimSpace(prompt) != "" {
				s.Prompts = append(s.Prompts, prompt)
			}
		}
		tests := wholeNumber(test)
		load(a, func() (created study.Study, err error) {
			if created, err = study.New(a.home, s, tests); err != nil {
				a.queue.post(form.Show) // under the error, so that the prompts need not be typed again
			}
			return created, err
		}, a.showStudy)
	}, name,
		widget.NewFormItem("Name", name), widget.NewFormItem("Language", a.languagePicker(language, func(code string) { language = code })),
		widget.NewFormItem("Lines that train", train), widget.NewFormItem("Lines that test", test), widget.NewFormItem("Depth", picker),
		widget.NewFormItem("Prompts", prompts), widget.NewFormItem("Consent", consent))
}

// showStudy is the operator's screen. It never shows anyone's ink.
func (a *app) showStudy(s study.Study) {
	a.enter(studiesScreen)
	load(a, s.Participants, func(participants []store.Participant) {
		a.primary = func() { a.showConsent(s) }
		content := emptyState("No participants yet", "Press Next participant, and hand over the computer.")
		if len(participants) > 0 {
			content = list(len(participants), 44, func(i int) fyne.CanvasObject { return a.participantRow(s, participants[i]) })
		}
		finished := len(slices.DeleteFunc(slices.Clone(participants), func(p store.Participant) bool { return p.Written < len(s.Prompts) }))
		remove := widget.NewButton("Delete study…", func() {
			a.confirm("Delete this study?", "The ink and results of all its participants will be erased from this computer.", "Delete for good", func() {
				a.change(func() error { return a.home.DeleteStudy(s.ID) }, func() { a.show(studiesScreen) })
			})
		})
		a.present(page(content,
			row(heading(s.Name), aside(fmt.Sprintf("%d of %s finished", finished, report.Count(len(participants), "participant"))), widget.NewButton("Report", func() { a.scoreStudy(s) }), primaryButton("Next participant", a.primary)),
			row(oneLine(design(s)), widget.NewButton("Save study file…", func() { a.askSave(s.Name+study.Extension, s.Export) }), a.mergeButton(),
				widget.NewButton("Export ink…", func() { a.askSave(s.Name+".jsonl", s.ExportInk) }), remove)))
	})
}

func (a *app) participantRow(s study.Study, p store.Participant) fyne.CanvasObject {
	resume := widget.NewButton("Resume", func() { a.showParticipant(s, p) })
	if p.Written >= len(s.Prompts) {
		resume.Disable()
	}
	details := fmt.Sprintf("%s, %s; %d of %d lines", p.Device, p.Handedness, p.Written, len(s.Prompts))
	if consented, err := time.Parse(time.RFC3339, p.Consented); err == nil {
		details = consented.Local().Format("2 Jan, 15:04") + "; " + details // tells apart two people with one code
	}
	return row(oneLine(p.Code), aside(details), resume,
		widget.NewButton("Withdraw…", func() { a.askWithdrawal(s, p) }))
}

func (a *app) askWithdrawal(s study.Study, p store.Participant) {
	a.confirm("Withdraw "+p.Code+"?", "All their writing and results will be erased for good, here and on any computer that later brings in this study's file.", "Withdraw and erase", func() {
		a.change(func() error { return a.home.Withdraw(s.ID, p.ID) }, func() { a.backToStudy(s) })
	})
}

func (a *app) scoreStudy(s study.Study) {
	var cohort report.Cohort
	visit := a.visit
	a.runJob("Scoring "+s.Name, func(ctx context.Context, progress func(float64)) (err error) {
		cohort, err = s.Report(ctx, progress)
		return err
	}, func() {
		if visit != a.visit {
			a.say(s.Name + " is scored. Open it and press Report.")
			return
		}
		a.enter(studiesScreen)
		table := cohort.WriterTable()
		writers := list(len(table), 36, func(i int) fyne.CanvasObject {
			cells := container.NewGridWithColumns(len(table[i]))
			for _, text := range table[i] {
				cells.Add(&widget.Label{Text: text, Truncation: fyne.TextTruncateEllipsis, TextStyle: fyne.TextStyle{Bold: i == 0}})
			}
			return cells
		})
		a.present(page(container.NewAppTabs(container.NewTabItem("Summary", summary(cohort)), container.NewTabItem("Writers", writers)),
			row(heading(cohort.Title()), append(a.saveButtons(s.Name, cohort), widget.NewButton("Back", func() { a.showStudy(s) }))...)))
	})
}
