package ui

import (
	"fmt"
	"slices"

	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"inkfit/personalize/study"
	"inkfit/store"
)

func (a *app) backToStudy(s study.Study) {
	a.leaveKiosk()
	a.reloadModel()
	a.showStudy(s)
}

func (a *app) showConsent(s study.Study) {
	a.enter(studiesScreen)
	load(a, s.FreeCode, func(suggested string) {
		code := &widget.Entry{Text: suggested}
		device := &widget.RadioGroup{Options: []string{"pen", "touchpad", "mouse", "finger"}, Horizontal: true}
		hand := &widget.RadioGroup{Options: []string{"right-handed", "left-handed", "either hand"}, Horizontal: true}
		agreed := widget.NewCheck("I have read this, and I agree.", nil)
		start := primaryButton("Start writing", func() {
			code, device, hand := code.Text, device.Selected, hand.Selected
			load(a, func() (store.Participant, error) { return s.Enrol(code, device, hand) }, func(p store.Participant) { a.showParticipant(s, p) })
		})
		check := func() {
			if start.Disable(); agreed.Checked && device.Selected != "" && hand.Selected != "" {
				start.Enable()
			}
		}
		device.OnChanged, hand.OnChanged, agreed.OnChanged = func(string) { check() }, func(string) { check() }, func(bool) { check() }
		check()
		a.enterKiosk(container.NewCenter(sized(680, 0, container.NewVBox(
			heading(s.Name), oneLine(fmt.Sprintf("You will copy %d short lines.", len(s.Prompts))),
			widget.NewForm(widget.NewFormItem("Your code", code), widget.NewFormItem("Writing with", device), widget.NewFormItem("You are", hand)),
			sized(0, 130, container.NewVScroll(paragraph(s.Consent))), agreed,
			row(gap(0), widget.NewButton("No, go back", func() { a.backToStudy(s) }), start)))))
	})
}

// showParticipant goes on from the first prompt that they have not written.
func (a *app) showParticipant(s study.Study, p store.Participant) {
	a.enter(studiesScreen)
	a.useModel(store.Writer{Language: s.Language}) // the base: the operator's own model knows another hand
	a.loadPad(p.Writer, "study", func(state padState) {
		title := heading("")
		var c *copier
		advance := func() {
			next := slices.IndexFunc(s.Prompts, func(prompt string) bool {
				return !slices.ContainsFunc(state.lines, func(line store.Line) bool { return line.Text == prompt })
			})
			if next < 0 {
				a.primary = func() { a.backToStudy(s) }
				a.enterKiosk(emptyState("Thank you", "That was the last line. Please hand the computer back. Your code is "+p.Code+".", primaryButton("Back to the study", a.primary)))
				return
			}
			title.SetText(fmt.Sprintf("%s: line %d of %d", p.Code, len(state.lines)+1, len(s.Prompts)))
			c.setLabel(s.Prompts[next])
		}
		c = a.newCopier(state.draft, s.Language, func(line store.Line) {
			state.lines = append(state.lines, line)
			advance()
		})
		redo := widget.NewButton("Redo last line", func() {
			if last := len(state.lines) - 1; last >= 0 && c.reopen(state.lines[last]) {
				state.lines = state.lines[:last]
				advance()
			}
		})
		a.enterKiosk(container.NewVBox(
			row(title, widget.NewButton("Withdraw…", func() { a.askWithdrawal(s, p) }), widget.NewButton("Stop for now", func() { a.backToStudy(s) })),
			oneLine(c.hint), c.prompt, c.view(redo)))
		advance()
	})
}
