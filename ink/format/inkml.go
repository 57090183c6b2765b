package format

import (
	"cmp"
	"encoding/xml"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// pointsPer converts InkML's units of length.
var pointsPer = map[string]float64{"mm": 72 / 25.4, "cm": 72 / 2.54, "m": 72 / 0.0254, "in": 72, "pt": 1, "himetric": 0.72 / 25.4, "anoto": 72 / 25.4 / 26.4}

type channel struct {
	name, units, resolutionUnits string
	resolution                   float64
	reversed                     bool
}

// scale turns the channel's values into points, as far as the file says how.
func (c channel) scale() float64 {
	scale := cmp.Or(pointsPer[c.units], 1)
	if c.resolution > 0 {
		scale = cmp.Or(pointsPer[strings.TrimPrefix(c.resolutionUnits, "1/")], scale) / c.resolution
	}
	if c.reversed {
		return -scale
	}
	return scale
}

// inkContext is what applies to a trace. Contexts, ink sources, formats and brushes each set a part.
type inkContext struct {
	channels    *[]channel
	highlighter *bool
}

// inkML reads the W3C's Ink Markup Language.
type inkML struct {
	*builder
	space   string
	named   map[string]inkContext
	current inkContext
	defined *[]channel // the latest format, which stands in where a trace has none
	stack   []inkContext
}

func newInkML(b *builder, root xml.StartElement) *inkML {
	return &inkML{builder: b, space: root.Name.Space, named: map[string]inkContext{}, defined: &[]channel{{name: "X"}, {name: "Y"}}}
}

func (c inkContext) over(under inkContext) inkContext {
	return inkContext{cmp.Or(c.channels, under.channels), cmp.Or(c.highlighter, under.highlighter)}
}

// livescribe files give each page a group, and differences without their prefix.
func (r *inkML) livescribe() bool {
	return slices.ContainsFunc(*r.defined, func(c channel) bool { return c.units == "anoto" })
}

func (r *inkML) open(path []xml.StartElement) {
	element, own := path[len(path)-1], inkContext{}
	for _, reference := range []string{"contextRef", "inkSourceRef", "traceFormatRef", "brushRef"} {
		own = r.named[strings.TrimPrefix(attribute(element, reference), "#")].over(own)
	}
	switch r.nameOf(element) {
	case "traceFormat":
		r.defined = new([]channel)
		own.channels = r.defined
	case "brush":
		own.highlighter = new(own.highlighter != nil && *own.highlighter)
	case "channel":
		*r.defined = append(*r.defined, channel{name: attribute(element, "name"), units: attribute(element, "units"), reversed: attribute(element, "orientation") == "-ve"})
	case "channelProperty":
		for i, c := range *r.defined {
			if c.name == attribute(element, "channel") && attribute(element, "name") == "resolution" {
				c.resolution, _ = strconv.ParseFloat(attribute(element, "value"), 64) // 0 means unknown
				c.resolutionUnits = attribute(element, "units")
				(*r.defined)[i] = c
			}
		}
	case "brushProperty":
		if brush := r.stack[len(r.stack)-1]; brush.highlighter != nil && attribute(element, "name") == "rasterOp" {
			*brush.highlighter = attribute(element, "value") == "maskPen"
		}
	case "traceGroup":
		if len(path) == 2 && r.livescribe() {
			r.newPage()
		}
	}
	r.stack = append(r.stack, own)
}

// nameOf is "" for the elements that other programs nest inside, whose names may be the same.
func (r *inkML) nameOf(element xml.StartElement) string {
	if element.Name.Space != r.space {
		return ""
	}
	return element.Name.Local
}

func (r *inkML) close(path []xml.StartElement, text []byte) {
	last := len(path) - 1
	element, own := path[last], r.stack[last]
	switch r.nameOf(element) {
	case "context", "inkSource", "traceFormat", "brush":
		if id := attribute(element, "id"); id != "" {
			r.named[id] = own
		}
		if last == 1 {
			r.current = own.over(r.current)
		} else if last > 1 && r.nameOf(path[last-1]) != "definitions" {
			r.stack[last-1] = own.over(r.stack[last-1])
		}
	case "trace":
		if attribute(element, "type") != "penUp" && !slices.ContainsFunc(path, func(e xml.StartElement) bool { return r.nameOf(e) == "definitions" }) {
			r.addTrace(string(text))
		}
	case "ink":
		if len(r.pages) == 0 {
			r.newPage()
		}
	}
	r.stack = r.stack[:last]
}

func (r *inkML) addTrace(text string) {
	context := r.current.over(inkContext{r.defined, new(false)})
	for _, inner := range r.stack {
		context = inner.over(context)
	}
	if *context.highlighter {
		return
	}
	points, err := parseTrace(text, *context.channels, r.livescribe())
	if err != nil {
		r.fail(damaged(fmt.Errorf("a trace %w", err)))
	}
	r.add(points)
}
