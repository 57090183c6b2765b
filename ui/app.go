// Package ui is inkfit's window. Each screen has a file, and is built anew whenever it is shown.
package ui

import (
	"slices"
	"strconv"
	"sync"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"inkfit/models"
	"inkfit/personalize"
	"inkfit/store"
	"inkfit/ui/pad"
)

// The window fits a screen of 1366 by 768, with room for a title bar and a panel.
var windowSize = fyne.NewSize(1280, 690)

// app is the window's state. Only Fyne's goroutine touches it.
type app struct {
	window fyne.Window
	home   *personalize.Home
	writer store.Writer // zero until there is one
	pack   *models.Pack // that reads the writer's language
	model  *liveModel
	queue  *queue
	status *statusBar

	frame     fyne.CanvasObject
	picker    *widget.Select
	languages *widget.Select
	buttons   map[string]*widget.Button
	body      *fyne.Container

	screen  string
	nested  bool       // it shows something within that screen, such as one note
	visit   int        // counts the screens shown, so that late results for an earlier one are dropped
	tools   *pad.Tools // of the screen's pads
	primary func()     // what Ctrl+Enter does on the screen
	onModel func()     // what the screen does when the model changes

	toggleEraser func()
	rereading    sync.Mutex
	onRereading  func(share float64)
	query        string // the last search
	lastFolder   string // where the last file was chosen
}

type screen struct {
	name string
	icon fyne.Resource
	show func(*app)
}

// The screens' names.
const (
	teachScreen       = "Teach"
	linesScreen       = "Lines"
	personalizeScreen = "Personalize"
	resultsScreen     = "Results"
	notesScreen       = "Notes"
	searchScreen      = "Search"
	lexiconScreen     = "Lexicon"
	writersScreen     = "Writers"
	studiesScreen     = "Studies"
	languagesScreen   = "Languages"
)

func screens() []screen {
	return []screen{
		{teachScreen, theme.DocumentCreateIcon(), (*app).showTeach},
		{linesScreen, theme.ListIcon(), (*app).showLines},
		{personalizeScreen, theme.MediaPlayIcon(), (*app).showPersonalize},
		{resultsScreen, theme.ConfirmIcon(), (*app).showResults},
		{notesScreen, theme.DocumentIcon(), (*app).showNotes},
		{searchScreen, theme.SearchIcon(), (*app).showSearch},
		{lexiconScreen, theme.FileTextIcon(), (*app).showLexicon},
		{writersScreen, theme.AccountIcon(), (*app).showWriters},
		{studiesScreen, theme.GridIcon(), (*app).showStudies},
		{languagesScreen, theme.SettingsIcon(), (*app).showLanguages},
	}
}

// Run shows the window on the home in folder, opens the note files given, and returns when the
// window has closed and everything is saved.
func Run(fyneApp fyne.App, folder string, files []string) {
	fyne.SetCurrentApp(forgetfulApp{fyneApp})
	window := fyneApp.NewWindow("inkfit")
	window.Resize(windowSize)
	home, err := personalize.Open(folder)
	if err != nil {
		window.SetContent(emptyState("inkfit cannot start", err.Error(), primaryButton("Quit", fyneApp.Quit)))
		window.ShowAndRun()
		return
	}
	defer home.Close()
	a := newApp(window, home)
	var left [2]int64
	fyneApp.Lifecycle().SetOnExitedForeground(func() { left = home.Stamp() })
	fyneApp.Lifecycle().SetOnEnteredForeground(func() {
		if left != [2]int64{} && left != home.Stamp() {
			a.catchUp()
		}
	})
	if len(files) > 0 {
		a.openFiles(files)
	}
	window.ShowAndRun()
	a.tools.Lift()
	a.queue.finish()
}

func newApp(window fyne.Window, home *personalize.Home) *app {
	a := &app{window: window, home: home, tools: &pad.Tools{}, buttons: map[string]*widget.Button{}, body: container.NewStack(), lastFolder: firstFolder()}
	choice, _ := home.Setting("theme") // a store that cannot be read says so at its next use
	fyne.CurrentApp().Settings().SetTheme(inkTheme{theme.DefaultTheme(), choice})
	a.queue, a.status = newQueue(a.askRetry), newStatusBar()
	a.picker = widget.NewSelect(nil, func(name string) {
		if name != a.writer.Name {
			a.switchWriter(name, a.screen)
		}
	})
	a.picker.PlaceHolder = "No writer yet"
	a.languages = &widget.Select{PlaceHolder: "Language"}
	sidebar := container.NewVBox(a.picker, a.languages, gap(8))
	for _, s := range screens() {
		a.buttons[s.name] = &widget.Button{Text: s.name, Icon: s.icon, Alignment: widget.ButtonAlignLeading, OnTapped: func() { a.show(s.name) }}
		sidebar.Add(a.buttons[s.name])
	}
	side := container.NewStack(newBackdrop(theme.ColorNameHeaderBackground), sized(172, 0, margins(8, sidebar)))
	a.frame = container.NewBorder(nil, nil, side, nil, container.NewBorder(nil, a.status.view, nil, nil, margins(10, a.body)))
	a.leaveKiosk()
	window.SetPadded(false)
	window.SetOnDropped(func(_ fyne.Position, dropped []fyne.URI) {
		var paths []string
		for _, uri := range dropped {
			paths = append(paths, uri.Path())
		}
		a.openFiles(paths)
	})
	a.writeWithShift()
	a.loadWriters("")
	a.show(either(a.writer.Lines < personalize.UsualLines, teachScreen, notesScreen))
	return a
}

// loadWriters fills the picker and chooses a writer: the one named, or else the last one used.
func (a *app) loadWriters(name string) {
	writers, err := a.home.Writers()
	last, _ := a.home.Setting("writer")
	a.fail(err)
	a.writer, a.picker.Options = store.Writer{}, nil
	for _, w := range writers {
		a.picker.Options = append(a.picker.Options, w.Name)
	}
	named := slices.IndexFunc(writers, func(w store.Writer) bool { return w.Name == name })
	if used := slices.IndexFunc(writers, func(w store.Writer) bool { return strconv.FormatInt(w.ID, 10) == last }); named < 0 {
		named = max(0, used)
	}
	if len(writers) > 0 {
		a.writer = writers[named]
	}
	a.picker.Selected = a.writer.Name
	a.picker.Refresh()
	if a.pack, err = a.home.Packs.For(a.writer.Language); err != nil {
		// Their pack has been removed or damaged. The stored choice stays, for when it is back.
		packs, _ := a.home.Packs.All()
		a.pack, a.writer.Language = packs[0], packs[0].Languages[0].Code
	}
	a.languages.Hidden = a.writer.ID == 0
	a.fillLanguages(a.languages, a.writer.Language, func(code string) { a.setLanguage(code, a.screen) })
	a.frame.Refresh()
	a.reloadModel()
}

// catchUp takes in what the command line or another window stored while this one was behind.
func (a *app) catchUp() {
	if a.inKiosk() {
		return
	}
	before := a.writer
	a.loadWriters(before.Name)
	if a.writer.ID != before.ID || !a.nested && a.window.Canvas().Overlays().Top() == nil {
		a.show(a.screen)
	}
}

func (a *app) switchWriter(name, screen string) {
	a.query = ""
	a.loadWriters(name)
	id := strconv.FormatInt(a.writer.ID, 10)
	a.save(func() error { return a.home.Set("writer", id) })
	a.show(screen)
}

// show goes to a screen. Those that belong to a writer give way to the welcome until there is one.
func (a *app) show(name string) {
	a.enter(name)
	if a.nested = false; a.writer.ID == 0 && !slices.Contains([]string{writersScreen, studiesScreen, languagesScreen}, name) {
		a.showWelcome()
		return
	}
	all := screens()
	all[slices.IndexFunc(all, func(s screen) bool { return s.name == name })].show(a)
}

// enter leaves the present screen, and marks a place in the sidebar.
func (a *app) enter(name string) {
	a.tools.Lift()
	a.screen, a.visit, a.tools, a.primary, a.onModel, a.toggleEraser = name, a.visit+1, &pad.Tools{}, nil, nil, nil
	a.nested = true
	for other, button := range a.buttons {
		button.Importance = either(other == name, widget.HighImportance, widget.LowImportance)
		button.Refresh()
	}
	if a.status.cancel == nil {
		a.say("")
	}
	a.window.Canvas().Unfocus()
	a.present(gap(0))
}

func (a *app) present(content fyne.CanvasObject) {
	a.body.Objects = []fyne.CanvasObject{content}
	a.body.Refresh()
}
