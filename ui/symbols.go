package ui

import (
	"errors"
	"fmt"
	"slices"

	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"inkfit/ink"
	"inkfit/personalize"
	"inkfit/store"
)

func (a *app) askSymbol() {
	entry, usual := &widget.Entry{PlaceHolder: "Type or paste any character that inkfit does not know"}, container.NewHBox()
	for _, symbol := range "→←✓•°£ßñλπ≈" {
		usual.Add(widget.NewButton(string(symbol), func() { entry.SetText(string(symbol)) }))
	}
	a.form("Teach a symbol", "Start", func() {
		if symbol := ink.CleanText(entry.Text); len([]rune(symbol)) != 1 {
			a.fail(errors.New("give exactly one character"))
		} else {
			a.showSymbol(symbol)
		}
	}, entry, widget.NewFormItem("Symbol", entry), widget.NewFormItem("Or pick one", usual))
}

func (a *app) showSymbol(symbol string) {
	prompts := personalize.SymbolPrompts(a.prompts(), symbol)
	if prompts == nil {
		a.fail(errors.New("this language has no prompts to set the symbol among; choose Write my own text, and use it in about ten lines"))
		return
	}
	a.enter(teachScreen)
	a.loadPad(a.writer.ID, "symbol "+symbol, func(s padState) {
		title := heading("")
		var c *copier
		advance := func() {
			left := slices.DeleteFunc(slices.Clone(prompts), func(prompt string) bool {
				return slices.ContainsFunc(s.lines, func(line store.Line) bool { return line.Text == prompt })
			})
			if len(left) == 0 {
				a.primary = func() { a.show(personalizeScreen) }
				a.present(emptyState("That is enough for "+symbol, "inkfit learns it the next time you personalize.", primaryButton("Personalize", a.primary)))
				return
			}
			title.SetText(fmt.Sprintf("Teaching %s: line %d of %d", symbol, len(prompts)-len(left)+1, len(prompts)))
			c.setLabel(left[0])
		}
		c = a.newCopier(s.draft, a.writer.Language, func(line store.Line) {
			s.lines = append(s.lines, line)
			advance()
		})
		c.origin = store.Chosen
		a.present(container.NewVBox(title, oneLine("Copy this, writing the symbol as you would in your notes:"), c.prompt,
			c.view(widget.NewButton("Stop", func() { a.show(teachScreen) }))))
		advance()
	})
}
