package export

import (
	"io"
	"math"
	"strings"
	"unicode"

	"codeberg.org/go-pdf/fpdf"

	"inkfit/assets"
	"inkfit/personalize/notes"
)

// writePDF shows the ink, and lays unseen text on it. That is left unshaped, one glyph a character,
// so that every reader copies and searches it in the order in which it is stored.
func writePDF(w io.Writer, pages []notes.Page) error {
	const invisible = 3 // a text rendering mode
	pdf := fpdf.New("P", "pt", "A4", "")
	pdf.SetAutoPageBreak(false, 0)
	pdf.SetCatalogSort(true)
	added := map[string]bool{}
	for _, page := range pages {
		s := newSheet(page)
		pdf.AddPageFormat("P", fpdf.SizeType{Wd: s.width, Ht: s.height})
		pdf.SetLineCapStyle("round")
		pdf.SetLineJoinStyle("round")
		pdf.SetLineWidth(s.pen)
		for _, stroke := range s.strokes {
			pdf.MoveTo(stroke.Points[0].X, stroke.Points[0].Y)
			for _, p := range stroke.Points[min(1, len(stroke.Points)-1):] {
				pdf.LineTo(p.X, p.Y)
			}
			pdf.DrawPath("D")
		}
		pdf.SetTextRenderingMode(invisible)
		for _, l := range s.labels {
			text := strings.Map(func(r rune) rune {
				if r > 0xFFFF { // the library holds characters in 16 bits
					return unicode.ReplacementChar
				}
				return r
			}, l.text)
			family := "Latin"
			if used := assets.ScriptsIn(text); used != nil {
				family = string(used[0])
			}
			if !added[family] {
				pdf.AddUTF8FontFromBytes(family, "", assets.Font(text))
				added[family] = true
			}
			pdf.SetFont(family, "", l.size)
			pdf.TransformBegin()
			pdf.TransformRotate(-l.direction*180/math.Pi, l.start.X, l.start.Y)
			pdf.TransformScaleX(100*l.width/max(pdf.GetStringWidth(text), l.size/10), l.start.X, l.start.Y)
			pdf.Text(l.start.X, l.start.Y, text+" ")
			pdf.TransformEnd()
		}
	}
	return pdf.Output(w)
}
