package ui

import (
	"strconv"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/dialog"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/theme"

	"inkfit/assets"
)

const about = "inkfit " + assets.Version + " learns your handwriting and reads your notes. It never uses the network.\n\n" +
	"Its base model was trained on UNIPEN ink, by courtesy of the International Unipen Foundation, on open fonts, " +
	"and on text from Tatoeba, Common Voice, WordNet and SCOWL. The model card has the full credits."

func withControl(key fyne.KeyName) fyne.Shortcut {
	return &desktop.CustomShortcut{KeyName: key, Modifier: fyne.KeyModifierShortcutDefault}
}

// item does nothing while a dialog is up, which a shortcut would otherwise get past.
func (a *app) item(label string, shortcut fyne.Shortcut, action func()) *fyne.MenuItem {
	return &fyne.MenuItem{Label: label, Shortcut: shortcut, Action: func() {
		if a.window.Canvas().Overlays().Top() == nil && action != nil {
			action()
		}
	}}
}

func (a *app) editMenu() *fyne.Menu {
	// Undo and redo belong to a text field while it has the focus.
	history := func(label string, shortcut fyne.Shortcut, onInk func()) *fyne.MenuItem {
		return &fyne.MenuItem{Label: label, Shortcut: shortcut, Action: func() {
			if field, typing := a.window.Canvas().Focused().(fyne.Shortcutable); typing {
				field.TypedShortcut(shortcut)
			} else if a.window.Canvas().Overlays().Top() == nil {
				onInk()
			}
		}}
	}
	current := func(action *func()) func() {
		return func() {
			if *action != nil {
				(*action)()
			}
		}
	}
	return fyne.NewMenu("Edit",
		history("Undo", &fyne.ShortcutUndo{}, func() { a.tools.Undo() }),
		history("Redo", &fyne.ShortcutRedo{}, func() { a.tools.Redo() }),
		a.item("Eraser", withControl(fyne.KeyE), current(&a.toggleEraser)),
		a.item("Continue", withControl(fyne.KeyReturn), current(&a.primary)))
}

// writeWithShift spares a touchpad's user holding its button down. Any other key would turn the
// touchpad off, as typing does.
func (a *app) writeWithShift() {
	keys := a.window.Canvas().(desktop.Canvas)
	on := func(down bool) func(*fyne.KeyEvent) {
		return func(key *fyne.KeyEvent) {
			if key.Name == desktop.KeyShiftLeft || key.Name == desktop.KeyShiftRight {
				a.tools.Hold(down && a.window.Canvas().Overlays().Top() == nil)
			}
		}
	}
	keys.SetOnKeyDown(on(true))
	keys.SetOnKeyUp(on(false))
}

func (a *app) mainMenu() *fyne.MainMenu {
	view := fyne.NewMenu("View")
	for i, s := range screens() {
		view.Items = append(view.Items, a.item(s.name, withControl(fyne.KeyName(strconv.Itoa((i+1)%10))), func() { a.show(s.name) }))
	}
	view.Items = append(view.Items, fyne.NewMenuItemSeparator())
	for _, choice := range themeChoices {
		view.Items = append(view.Items, fyne.NewMenuItem(choice, func() {
			fyne.CurrentApp().Settings().SetTheme(inkTheme{theme.DefaultTheme(), choice})
			a.save(func() error { return a.home.Set("theme", choice) })
		}))
	}
	quit := &fyne.MenuItem{Label: "Quit", IsQuit: true, Shortcut: withControl(fyne.KeyQ), Action: a.window.Close}
	return fyne.NewMainMenu(
		fyne.NewMenu("File",
			a.item("New note", withControl(fyne.KeyN), a.newNote),
			a.item("Open a note file…", withControl(fyne.KeyO), a.askNoteFile),
			a.item("Add a folder of notes…", nil, a.askNoteFolder),
			a.item("Search notes", withControl(fyne.KeyF), func() { a.show(searchScreen) }), quit),
		a.editMenu(), view,
		fyne.NewMenu("Help", fyne.NewMenuItem("About inkfit", func() { dialog.ShowCustom("About inkfit", "Close", message(about), a.window) })))
}

// enterKiosk hides the sidebar, the menus and the status bar from a participant.
func (a *app) enterKiosk(content fyne.CanvasObject) {
	a.window.SetMainMenu(fyne.NewMainMenu(a.editMenu()))
	a.window.SetContent(margins(30, content))
}

func (a *app) leaveKiosk() {
	a.window.SetMainMenu(a.mainMenu())
	a.window.SetContent(a.frame)
}

func (a *app) inKiosk() bool { return a.window.Content() != a.frame }
