package ui

import (
	"image/color"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"inkfit/ui/pad"
)

// themeChoices are also the values of the stored setting.
var themeChoices = []string{"System theme", "Light theme", "Dark theme"}

// palette gives the light and the dark form of the colours that differ from Fyne's.
var palette = map[fyne.ThemeColorName][2]color.NRGBA{
	theme.ColorNameBackground:       {{0xf5, 0xf6, 0xf8, 0xff}, {0x1b, 0x1d, 0x22, 0xff}},
	theme.ColorNameHeaderBackground: {{0xe8, 0xeb, 0xf0, 0xff}, {0x14, 0x15, 0x19, 0xff}},
	theme.ColorNameForeground:       {{0x1c, 0x24, 0x38, 0xff}, {0xe9, 0xec, 0xf2, 0xff}},
	theme.ColorNamePlaceHolder:      {{0x5f, 0x68, 0x78, 0xff}, {0xa0, 0xa7, 0xb4, 0xff}},
	theme.ColorNameButton:           {{0xe1, 0xe5, 0xec, 0xff}, {0x30, 0x34, 0x3d, 0xff}},
	theme.ColorNameInputBackground:  {{0xff, 0xff, 0xff, 0xff}, {0x26, 0x29, 0x31, 0xff}},
	theme.ColorNameInputBorder:      {{0xc6, 0xce, 0xdc, 0xff}, {0x45, 0x4b, 0x59, 0xff}},
	theme.ColorNamePrimary:          {{0x24, 0x62, 0xd8, 0xff}, {0x3f, 0x83, 0xf2, 0xff}},
	theme.ColorNameWarning:          {{0xbf, 0x4a, 0x08, 0xff}, {0xff, 0xa0, 0x5c, 0xff}},
	theme.ColorNameDisabled:         {{0x6b, 0x73, 0x82, 0xff}, {0x92, 0x99, 0xa6, 0xff}},
	pad.PaperColour:                 {{0xff, 0xff, 0xfe, 0xff}, {0x24, 0x27, 0x2e, 0xff}},
}

type inkTheme struct {
	fyne.Theme
	choice string
}

func (t inkTheme) Color(name fyne.ThemeColorName, variant fyne.ThemeVariant) color.Color {
	switch t.choice {
	case themeChoices[1]:
		variant = theme.VariantLight
	case themeChoices[2]:
		variant = theme.VariantDark
	}
	forms, own := palette[name]
	switch {
	case !own:
		return t.Theme.Color(name, variant)
	case variant == theme.VariantDark:
		return forms[1]
	}
	return forms[0]
}

// Size takes back from the padding what setLineBox adds to a line.
func (t inkTheme) Size(name fyne.ThemeSizeName) float32 {
	return t.Theme.Size(name) - map[fyne.ThemeSizeName]float32{theme.SizeNameInnerPadding: 1.5, theme.SizeNameLineSpacing: 3}[name]
}
