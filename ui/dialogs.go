package ui

import (
	"errors"
	"strconv"
	"strings"
	"unicode"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/dialog"
	"fyne.io/fyne/v2/widget"
)

func message(text string) fyne.CanvasObject {
	const longest = 700 // characters; more would not fit the window
	runes := []rune(text)
	if len(runes) > longest {
		runes = append(runes[:longest], '…')
	}
	label := paragraph(string(runes))
	label.Resize(fyne.NewSize(480, 0)) // so that it knows its height
	return sized(480, 0, label)
}

// fail shows an error, if there is one, and says whether there was.
func (a *app) fail(err error) bool {
	if err != nil {
		text := []rune(err.Error() + ".")
		text[0] = unicode.ToUpper(text[0])
		dialog.ShowCustom("That did not work", "OK", message(string(text)), a.window)
	}
	return err != nil
}

func (a *app) askRetry(err error, answer chan<- bool) {
	text := "Your last change could not be saved. It is still here, and will be saved when you try again.\n\n" + err.Error()
	dialog.ShowCustomConfirm("Not saved yet", "Try again", "Drop the change", message(text), func(again bool) { answer <- again }, a.window)
}

// confirm asks before something that cannot be undone.
func (a *app) confirm(title, text, action string, confirmed func()) {
	d := dialog.NewCustomConfirm(title, action, "Cancel", message(text), func(yes bool) {
		if yes {
			confirmed()
		}
	}, a.window)
	d.SetConfirmImportance(widget.DangerImportance)
	d.Show()
}

// form asks for some values. Enter in its first field submits it. Showing it again keeps what was typed.
func (a *app) form(title, action string, submitted func(), first *widget.Entry, items ...*widget.FormItem) dialog.Dialog {
	d := dialog.NewForm(title, action, "Cancel", items, func(yes bool) {
		if yes {
			submitted()
		}
	}, a.window)
	first.OnSubmitted = func(string) { d.Submit() }
	d.Resize(fyne.NewSize(640, 0))
	d.Show()
	a.window.Canvas().Focus(first)
	first.TypedShortcut(&fyne.ShortcutSelectAll{})
	return d
}

func (a *app) askText(title, label, text string, given func(string)) {
	entry := &widget.Entry{Text: text}
	a.form(title, "OK", func() { given(entry.Text) }, entry, widget.NewFormItem(label, entry))
}

func wholeNumberEntry(text string) *widget.Entry {
	return &widget.Entry{Text: text, Validator: func(text string) error {
		if _, err := strconv.ParseUint(strings.TrimSpace(text), 10, 16); err != nil {
			return errors.New("a whole number")
		}
		return nil
	}}
}

func wholeNumber(entry *widget.Entry) int {
	n, _ := strconv.Atoi(strings.TrimSpace(entry.Text)) // validated
	return n
}
