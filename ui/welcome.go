package ui

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"inkfit/assets"
	"inkfit/models"
	"inkfit/store"
)

func (a *app) showWelcome() {
	icon := canvas.NewImageFromResource(fyne.NewStaticResource("icon.png", assets.Icon))
	icon.SetMinSize(fyne.NewSquareSize(88))
	name, language := &widget.Entry{PlaceHolder: "Your name"}, models.DefaultLanguage
	a.primary = func() { a.addWriter(name.Text, language) }
	name.OnSubmitted = func(string) { a.primary() }
	welcome := emptyState("Welcome to inkfit",
		"Copy about 30 short lines with a pen, a touchpad or a mouse, and inkfit learns to read your hand. "+
			"It takes about ten minutes, and you can stop and come back. Everything stays on this computer.",
		sized(240, 0, name), a.languagePicker(language, func(code string) { language = code }), primaryButton("Start", a.primary))
	a.present(container.NewCenter(container.NewVBox(container.NewCenter(icon), welcome)))
	a.window.Canvas().Focus(name)
}

func (a *app) addWriter(name, language string) {
	load(a, func() (store.Writer, error) { return a.home.AddWriter(name, language) }, func(w store.Writer) { a.switchWriter(w.Name, teachScreen) })
}
