package ui

import (
	"errors"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"

	"inkfit/models"
	"inkfit/personalize"
)

// languagePicker shows names, and gives the chosen one's code.
func (a *app) languagePicker(code string, changed func(code string)) *widget.Select {
	picker := &widget.Select{PlaceHolder: "Malayalam (language)"} // which sets its width
	a.fillLanguages(picker, code, changed)
	return picker
}

func (a *app) fillLanguages(picker *widget.Select, code string, changed func(code string)) {
	packs, _ := a.home.Packs.All() // the Languages screen names the faults
	var codes []string
	picker.Options, picker.Selected = nil, code
	for _, pack := range packs {
		for _, language := range pack.Languages {
			if picker.Options, codes = append(picker.Options, language.Title()), append(codes, language.Code); language.Code == code {
				picker.Selected = language.Title()
			}
		}
	}
	picker.OnChanged = func(string) {
		if chosen := codes[picker.SelectedIndex()]; chosen != code {
			code = chosen
			changed(code)
		}
	}
	picker.Refresh()
}

// setLanguage changes what the writer's new lines and notes are in, and whose model the screens show.
func (a *app) setLanguage(code, screen string) {
	writer := a.writer
	load(a, func() (string, error) { return writer.Name, a.home.SetLanguage(writer.ID, code) }, func(name string) { a.switchWriter(name, screen) })
}

func (a *app) showLanguages() {
	var packs []*models.Pack
	var faults []error
	var installed []string
	a.change(func() error {
		packs, faults = a.home.Packs.All()
		installed = a.home.Packs.InstalledNames()
		return nil
	}, func() {
		var rows []func() fyne.CanvasObject
		for _, pack := range packs {
			for _, language := range pack.Languages {
				rows = append(rows, func() fyne.CanvasObject { return a.languageRow(pack, language) })
			}
			installed = slices.DeleteFunc(installed, func(name string) bool { return name == pack.Name && a.home.Packs.Installed(pack) })
		}
		for _, name := range installed {
			rows = append(rows, func() fyne.CanvasObject {
				return row(oneLine("The pack "+name+" cannot be used"), widget.NewButton("Why?", func() { a.fail(errors.Join(faults...)) }), a.removePackButton(name))
			})
		}
		a.present(page(list(len(rows), 38, func(i int) fyne.CanvasObject { return rows[i]() }),
			row(heading("Languages"), widget.NewButton("Install a pack…", a.askPack)), paragraph(personalize.StarterNotice+" Each script has a personal model of its own.")))
	})
}

func (a *app) languageRow(pack *models.Pack, language models.Language) fyne.CanvasObject {
	name := oneLine(language.Title())
	name.TextStyle.Bold = language.Code == a.writer.Language
	var others []fyne.CanvasObject
	if pack.Starter {
		others = append(others, aside("starter model"))
	}
	if a.home.Packs.Installed(pack) {
		others = append(others, a.removePackButton(pack.Name))
	}
	if a.writer.ID != 0 {
		others = append(others, widget.NewButton("Teach my hand", func() { a.setLanguage(language.Code, teachScreen) }))
	}
	return row(name, others...)
}

func (a *app) askPack() {
	a.askFolder(func(folder string) {
		compute(a, func() (*models.Pack, error) { return a.home.Packs.Install(folder) }, func(pack *models.Pack) {
			a.switchWriter(a.writer.Name, languagesScreen)
			a.say("Installed " + pack.Name + ", which reads " + strings.Join(pack.Codes(), ", ") + ".")
		})
	})
}

func (a *app) removePackButton(name string) *widget.Button {
	return widget.NewButton("Remove…", func() {
		a.confirm("Remove the pack "+name+"?", "Its languages will no longer be read. Writers keep their lines, notes and models, for when it is installed again.", "Remove", func() {
			a.change(func() error { return a.home.Packs.Remove(name) }, func() { a.switchWriter(a.writer.Name, languagesScreen) })
		})
	})
}
