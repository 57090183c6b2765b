package format

import (
	"encoding/xml"
	"fmt"
	"strconv"
	"strings"

	"inkfit/ink"
)

// xournal reads Xournal++ (.xopp) and Xournal (.xoj) files.
type xournal struct {
	*builder
	values []float64 // reused from stroke to stroke
}

func (x *xournal) open(path []xml.StartElement) {
	if len(path) == 2 && path[1].Name.Local == "page" {
		x.newPage()
	}
}

func (x *xournal) close(path []xml.StartElement, text []byte) {
	element := path[len(path)-1]
	if element.Name.Local != "stroke" {
		return
	}
	var err error
	if x.values, err = appendNumbers(x.values[:0], string(text)); err != nil {
		x.fail(damaged(fmt.Errorf("page %d has a stroke with a coordinate that is not a number", len(x.pages))))
		return
	}
	points := make([]ink.Point, len(x.values)/2)
	for i := range points {
		points[i] = ink.Point{X: x.values[2*i], Y: x.values[2*i+1]}
	}
	widths, _ := appendNumbers(x.values[:0], attribute(element, "width")) // the nominal one, then perhaps one a segment
	switch tool := attribute(element, "tool"); {
	case tool == "eraser" && len(widths) > 0:
		x.paintOver(points, widths[0])
	case tool == "pen" || tool == "":
		x.addVisible(points, widths[min(1, len(widths)):])
	}
}

// addVisible cuts a stroke at segments of no width. As in Xournal++, a lone point shows nothing.
func (x *xournal) addVisible(points []ink.Point, widths []float64) {
	first := 0
	for i := range points {
		if i == len(points)-1 || i < len(widths) && !(widths[i] > 0) {
			if i > first {
				x.add(points[first : i+1 : i+1])
			}
			first = i + 1
		}
	}
}

// Some versions wrote numbers in the user's locale, and C libraries spell NaN in several ways.
var numberSpellings = strings.NewReplacer(",", ".", "-nan(ind)", "nan", "-nan", "nan")

func appendNumbers(values []float64, text string) ([]float64, error) {
	if strings.Contains(text, ",") || strings.Contains(text, "n") {
		text = numberSpellings.Replace(text)
	}
	for field := range strings.FieldsSeq(text) {
		value, err := strconv.ParseFloat(field, 64)
		if err != nil {
			return nil, err
		}
		values = append(values, value)
	}
	return values, nil
}
