package ui

import (
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"inkfit/models"
	"inkfit/personalize/notes"
)

const (
	wordHeight   = 22
	wordTextSize = 15
)

// wordButton is a word of a note's text.
type wordButton struct {
	widget.BaseWidget
	colour    fyne.ThemeColorName
	text      canvas.Text
	underline canvas.Rectangle
	tapped    func()
}

// wordButtons sets the words at the marked places in bold.
func (p *notePage) wordButtons(line notes.Line, marked []int) (buttons []*wordButton) {
	words := line.Words
	if len(words) == 0 {
		words = []notes.Word{{Word: models.Word{Strokes: line.Strokes, Confidence: 1}}}
	}
	for i, word := range words {
		b := &wordButton{colour: theme.ColorNameForeground, text: canvas.Text{Text: word.Text, TextSize: wordTextSize, TextStyle: fyne.TextStyle{Bold: slices.Contains(marked, i)}}}
		switch {
		case word.Text == "":
			b.colour, b.text.Text, b.text.TextStyle.Italic = theme.ColorNamePlaceHolder, "not read", true
		case word.Fixed:
			b.colour = theme.ColorNamePrimary
		case word.Confidence < notes.Doubtful:
			b.colour = theme.ColorNameWarning
		}
		b.tapped = func() { p.offerFixes(b, line, joinedWord(words, i)) }
		b.ExtendBaseWidget(b)
		buttons = append(buttons, b)
	}
	return buttons
}

// joinedWord takes in the neighbours that were written without lifting the pen, and so have no
// strokes of their own to tie a fix to.
func joinedWord(words []notes.Word, i int) notes.Word {
	for i > 0 && len(words[i].Strokes) == 0 {
		i--
	}
	word := words[i]
	for _, next := range words[i+1:] {
		if len(next.Strokes) > 0 && len(word.Strokes) > 0 {
			break
		}
		word.Text, word.Alternatives, word.Strokes = word.Text+" "+next.Text, nil, slices.Concat(word.Strokes, next.Strokes)
	}
	return word
}

func (b *wordButton) CreateRenderer() fyne.WidgetRenderer {
	b.paint()
	b.text.Resize(b.text.MinSize())
	// A doubtful word is underlined too, for those who cannot tell the colours apart.
	b.underline.Hidden = b.colour != theme.ColorNameWarning
	b.underline.Move(fyne.NewPos(0, wordHeight-2))
	b.underline.Resize(fyne.NewSize(b.text.MinSize().Width, 1.5))
	return widget.NewSimpleRenderer(container.NewWithoutLayout(&b.text, &b.underline))
}

func (b *wordButton) paint() {
	b.text.Color, b.underline.FillColor = theme.Color(b.colour), theme.Color(b.colour)
}

func (b *wordButton) Refresh() {
	b.paint()
	b.BaseWidget.Refresh()
}

func (b *wordButton) MinSize() fyne.Size { return fyne.NewSize(b.text.MinSize().Width+5, wordHeight) }

func (b *wordButton) Tapped(*fyne.PointEvent) { b.tapped() }

func (b *wordButton) Cursor() desktop.Cursor { return desktop.PointerCursor }

type escapableEntry struct {
	widget.Entry
	escaped func()
}

func (e *escapableEntry) TypedKey(key *fyne.KeyEvent) {
	if key.Name == fyne.KeyEscape {
		e.escaped()
	} else {
		e.Entry.TypedKey(key)
	}
}

// offerFixes shows a word's ink with its other readings, and a box that takes a typed fix.
func (p *notePage) offerFixes(beside fyne.CanvasObject, line notes.Line, word notes.Word) {
	e := p.e
	content := container.NewVBox(picture(line.Upright().Only(word.Strokes), nil, 260, 50))
	popUp := widget.NewPopUp(margins(4, content), e.a.window.Canvas())
	fix := func(strokes []int64, text string) {
		if popUp.Hide(); strings.TrimSpace(text) != "" {
			e.fix(p, line, strokes, text)
		}
	}
	entry := &escapableEntry{escaped: popUp.Hide}
	entry.Text, entry.PlaceHolder, entry.OnSubmitted = word.Text, "Type what it says", func(text string) { fix(word.Strokes, text) }
	entry.ExtendBaseWidget(entry)
	content.Add(row(entry, &widget.Button{Icon: theme.ConfirmIcon(), Importance: widget.HighImportance, OnTapped: func() { entry.OnSubmitted(entry.Text) }}))
	for _, other := range word.Alternatives {
		content.Add(&widget.Button{Text: other.Text, Alignment: widget.ButtonAlignLeading, Importance: widget.LowImportance, OnTapped: func() { fix(word.Strokes, other.Text) }})
	}
	if len(line.Words) > 1 {
		content.Add(widget.NewButton("Retype the whole line…", func() {
			popUp.Hide()
			e.a.askText("Retype the line", "It says", line.Text, func(text string) { fix(line.Strokes, text) })
		}))
	}
	popUp.ShowAtRelativePosition(fyne.NewPos(0, wordHeight), beside)
	e.a.window.Canvas().Focus(entry)
	entry.TypedShortcut(&fyne.ShortcutSelectAll{})
}
