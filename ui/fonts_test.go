package ui

import (
	"bytes"
	"image/color"
	"math"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/driver/software"
	"fyne.io/fyne/v2/test"
	"fyne.io/fyne/v2/theme"
	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/language"
	"github.com/go-text/typesetting/shaping"
	"golang.org/x/image/math/fixed"

	"inkfit/assets"
	"inkfit/internal/check"
)

func TestEachScriptIsShapedWithItsBuiltInFontAndNotClipped(t *testing.T) {
	if len(assets.Scripts) == 0 {
		t.Skip("the display fonts are absent; run make fonts")
	}
	const size = 40
	LoadFonts(t.TempDir())
	look := inkTheme{Theme: theme.DefaultTheme()}
	test.NewTempApp(t).Settings().SetTheme(look)
	for _, word := range []string{"राष्ट्रीय", "উজ্জ্বল", "ସ୍ୱାସ୍ଥ୍ୟ", "కృష్ణుడు", "பௌர்ணமி", "സ്വപ്നം", "ಚಿಕ್ಕಮ್ಮ"} {
		letters := []rune(word)
		want := new(shaping.HarfbuzzShaper).Shape(shaping.Input{
			Text: letters, RunEnd: len(letters), Size: fixed.I(size), Script: language.LookupScript(letters[0]),
			Face: check.Must(font.ParseTTF(bytes.NewReader(assets.Font(word)))),
		})
		for _, style := range []fyne.TextStyle{{}, {Bold: true}} {
			if got := fyne.MeasureText(word, size, style).Width; math.Abs(float64(got)-float64(want.Advance)/64) > 0.1 {
				t.Errorf("%s is %v wide, and %v in its font", word, got, want.Advance)
			}
		}
		surface := software.NewTransparentCanvas()
		surface.SetPadded(false)
		surface.SetContent(&canvas.Text{Text: "1 " + word, TextSize: size, Color: color.Black})
		picture := surface.Capture()
		for x := range picture.Bounds().Dx() {
			if _, _, _, alpha := picture.At(x, picture.Bounds().Dy()-1).RGBA(); alpha > 0 {
				t.Errorf("%s runs off the bottom of its line", word)
				break
			}
		}
	}
}
