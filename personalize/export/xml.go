package export

import (
	"encoding/xml"
	"fmt"
	"io"
	"math"
	"strconv"
	"strings"

	"inkfit/assets"
	"inkfit/ink/render"
	"inkfit/personalize/notes"
)

func escapeXML(text string) string {
	var escaped strings.Builder
	_ = xml.EscapeText(&escaped, []byte(text)) // a Builder cannot fail
	return escaped.String()
}

// writeSVG sets the pages one below the other.
func writeSVG(w io.Writer, pages []notes.Page) error {
	var body strings.Builder
	var width, top float64
	for _, page := range pages {
		s := newSheet(page)
		fmt.Fprintf(&body, `<g transform="translate(0 %.1f)"><path d="%s" fill="none" stroke="#000" stroke-width="%.2f" stroke-linecap="round" stroke-linejoin="round"/>`+"\n",
			top, render.SVGPath(s.strokes), s.pen)
		for _, l := range s.labels {
			fmt.Fprintf(&body, `<text x="%.1f" y="%.1f" transform="rotate(%.0f %.1[1]f %.1[2]f)" font-size="%.1[4]f" textLength="%.1f" lengthAdjust="spacingAndGlyphs" fill-opacity="0">%s</text>%s`,
				l.start.X, l.start.Y, l.direction*180/math.Pi, l.size, l.width, escapeXML(l.text), map[bool]string{false: " ", true: "\n"}[l.endsLine])
		}
		body.WriteString("</g>\n")
		width, top = max(width, s.width), top+s.height
	}
	_, err := fmt.Fprintf(w, `%s<svg xmlns="http://www.w3.org/2000/svg" width="%.0fpt" height="%.0fpt" viewBox="0 0 %.0[2]f %.0[3]f" font-family="system-ui, inkfit, sans-serif">
<style>%s</style>
<rect width="100%%" height="100%%" fill="#fff"/>
%s</svg>
`, xml.Header, width, top, assets.FontFaces(body.String()), body.String())
	return err
}

// writeInkML keeps the traces in the order of reading, in groups for pages and lines. Words refer
// to them. InkML has no pages of its own, so each lies below the last.
func writeInkML(w io.Writer, pages []notes.Page) error {
	var body strings.Builder
	annotate := func(kind, text string) {
		fmt.Fprintf(&body, `<annotation type="%s">%s</annotation>`+"\n", kind, escapeXML(text))
	}
	number := func(value float64) string { return strconv.FormatFloat(value, 'f', -1, 32) }
	bottom := math.Inf(-1)
	for p, page := range pages {
		body.WriteString("<traceGroup>")
		annotate("page", strconv.Itoa(p+1))
		shift, above := 0.0, bottom
		for _, line := range page.Lines {
			shift = max(shift, above+line.Ink.Bounds().Height()-line.Ink.Bounds().Min.Y)
		}
		for _, line := range page.Lines {
			if body.WriteString("<traceGroup>"); line.Kind == "" {
				annotate("transcription", line.Text)
			} else {
				annotate("kind", string(line.Kind))
			}
			for _, stroke := range line.Ink {
				points := make([]string, len(stroke.Points))
				for i, at := range stroke.Points {
					points[i], bottom = number(at.X)+" "+number(at.Y+shift), max(bottom, at.Y+shift)
				}
				fmt.Fprintf(&body, `<trace xml:id="s%d">%s</trace>`+"\n", stroke.ID, strings.Join(points, ", "))
			}
			for _, word := range line.Words {
				body.WriteString("<traceGroup>")
				annotate("word", word.Text)
				for _, other := range word.Alternatives {
					annotate("alternative", other.Text)
				}
				for _, id := range word.Strokes {
					fmt.Fprintf(&body, `<traceView traceDataRef="#s%d"/>`, id)
				}
				body.WriteString("</traceGroup>\n")
			}
			body.WriteString("</traceGroup>\n")
		}
		body.WriteString("</traceGroup>\n")
	}
	_, err := fmt.Fprintf(w, `%s<ink xmlns="http://www.w3.org/2003/InkML">
<traceFormat><channel name="X" type="decimal" units="pt"/><channel name="Y" type="decimal" units="pt"/></traceFormat>
%s</ink>
`, xml.Header, body.String())
	return err
}
