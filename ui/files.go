package ui

import (
	"os"
	"path/filepath"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/dialog"
	"fyne.io/fyne/v2/storage"
	"fyne.io/fyne/v2/widget"
	"github.com/adrg/xdg"
)

var fileDialogSize = fyne.NewSize(860, 560)

func (a *app) askOpen(chosen func(path string)) {
	a.browse(dialog.NewFileOpen(func(file fyne.URIReadCloser, err error) {
		if !a.fail(err) && file != nil && !a.fail(file.Close()) {
			a.lastFolder = filepath.Dir(file.URI().Path())
			chosen(file.URI().Path())
		}
	}, a.window))
}

func (a *app) askFolder(chosen func(path string)) {
	a.browse(dialog.NewFolderOpen(func(folder fyne.ListableURI, err error) {
		if !a.fail(err) && folder != nil {
			a.lastFolder = filepath.Dir(folder.Path())
			chosen(folder.Path())
		}
	}, a.window))
}

// forgetfulApp keeps Fyne's file dialog from recording, outside the home, which folders were visited.
type forgetfulApp struct{ fyne.App }

func (a forgetfulApp) Preferences() fyne.Preferences { return unsaved{a.App.Preferences()} }

type unsaved struct{ fyne.Preferences }

func (unsaved) SetString(string, string) {}
func (unsaved) SetInt(string, int)       {}

// browse lists whole names, which the dialog's icons would cut short, starting where the last file was.
func (a *app) browse(d *dialog.FileDialog) {
	if folder, err := storage.ListerForURI(storage.NewFileURI(a.lastFolder)); err == nil {
		d.SetLocation(folder)
	}
	d.SetView(dialog.ListView)
	d.Show()
	d.Resize(fileDialogSize)
}

// firstFolder is where files are opened and saved until the user goes elsewhere.
func firstFolder() string {
	if _, err := os.Stat(xdg.UserDirs.Documents); err != nil {
		return xdg.Home
	}
	return xdg.UserDirs.Documents
}

// askSave writes a file at a path that the user chooses. Fyne's own dialog is not used: it
// empties the chosen file, and makes it readable by others, before anything can be written.
func (a *app) askSave(name string, write func(path string) error) {
	name = strings.Map(func(r rune) rune { return either(strings.ContainsRune(`/\:*?"<>|`, r), '-', r) }, name)
	entry := &widget.Entry{Text: filepath.Join(a.lastFolder, name)}
	browse := widget.NewButton("Folder…", func() {
		a.askFolder(func(folder string) { entry.SetText(filepath.Join(folder, filepath.Base(entry.Text))) })
	})
	a.form("Save", "Save", func() {
		path := entry.Text
		if inHome, found := strings.CutPrefix(path, "~/"); found {
			path = filepath.Join(xdg.Home, inHome)
		} else if !filepath.IsAbs(path) {
			path = filepath.Join(a.lastFolder, path)
		}
		a.lastFolder = filepath.Dir(path)
		save := func() { a.change(func() error { return write(path) }, func() { a.say("Saved " + path) }) }
		if _, err := os.Stat(path); err == nil {
			a.confirm("Replace this file?", path, "Replace", save)
		} else {
			save()
		}
	}, entry, widget.NewFormItem("File", entry), widget.NewFormItem("", row(gap(0), browse)))
}
