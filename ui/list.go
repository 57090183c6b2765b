package ui

import (
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/widget"

	"inkfit/ink"
)

// list makes only the rows that are in view.
func list(count int, height float32, makeRow func(i int) fyne.CanvasObject) *widget.List {
	l := widget.NewList(func() int { return count }, func() fyne.CanvasObject { return sized(0, height) }, func(i int, item fyne.CanvasObject) {
		holder := item.(*fyne.Container)
		holder.Objects = append(holder.Objects[:1], container.New(layout.NewCustomPaddedLayout(0, 0, 0, 14), middle(makeRow(i))))
		holder.Refresh()
	})
	l.OnSelected = l.Unselect
	return l
}

// narrowedList is a list of the items whose text holds what is typed in an entry. opened may be nil.
func narrowedList[T any](items []T, typed *widget.Entry, height float32, text func(T) string, makeRow func(T) fyne.CanvasObject, opened func(T)) *widget.List {
	shown := items
	l := list(0, height, func(i int) fyne.CanvasObject { return makeRow(shown[i]) })
	if l.Length = func() int { return len(shown) }; opened != nil {
		l.OnSelected = func(i int) { opened(shown[i]) }
	}
	typed.OnChanged = func(part string) {
		part = strings.ToLower(ink.CleanText(part))
		shown = slices.DeleteFunc(slices.Clone(items), func(item T) bool { return !strings.Contains(strings.ToLower(text(item)), part) })
		l.Refresh()
		l.ScrollToTop()
	}
	if typed.Text != "" {
		typed.OnChanged(typed.Text)
	}
	return l
}
