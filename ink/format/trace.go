package format

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"inkfit/ink"
)

// valuePrefixes mark a value as absolute, a difference or a second difference. The index is its order.
const valuePrefixes = `!'"`

// track follows one channel of an InkML trace.
type track struct {
	order   int        // of its latest prefix, which holds until the next
	changes [3]float64 // the value, its difference and its second difference
}

// advance takes a number, "*" to repeat the last of the same order, or "?" for no value.
func (t *track) advance(text string) (err error) {
	given := t.changes[t.order]
	switch {
	case text == "?":
		return nil
	case strings.IndexByte(text, '#') >= 0:
		var whole int64
		whole, err = strconv.ParseInt(strings.Replace(text, "#", "", 1), 16, 64)
		given = float64(whole)
	case text != "*":
		given, err = strconv.ParseFloat(text, 64)
	}
	if err != nil {
		return fmt.Errorf("has %.20q where a finite number belongs", text)
	}
	before := t.changes
	t.changes[t.order] = given
	for i := t.order - 1; i >= 0; i-- {
		t.changes[i] += t.changes[i+1]
	}
	for i := t.order + 1; i < len(t.changes); i++ {
		t.changes[i] = t.changes[i-1] - before[i-1]
	}
	return nil
}

func isSpace(c byte) bool { return c <= ' ' }

func skipSpace(text string) string {
	for text != "" && isSpace(text[0]) {
		text = text[1:]
	}
	return text
}

// cutValue parts the first value from the rest. A sign or a prefix starts another, as a space does.
// order is -1 for a value without a prefix.
func cutValue(text string) (order int, value, rest string) {
	order = -1
	if text = skipSpace(text); text != "" && text[0] < '*' {
		if order = strings.IndexByte(valuePrefixes, text[0]); order >= 0 {
			text = skipSpace(text[1:])
		}
	}
	for end := range len(text) {
		switch c := text[end]; {
		case c >= '0' && c <= '9' || c == '.':
		case c == '*' || c == '?' || c == 'T' || c == 'F' && !strings.Contains(text[:end], "#"):
			return order, text[:max(end, 1)], text[max(end, 1):]
		case end == 0:
		case c == '-' || c == '+':
			if text[end-1]|0x20 != 'e' || strings.Contains(text[:end], "#") { // not an exponent's sign
				return order, text[:end], text[end:]
			}
		case isSpace(c) || strings.IndexByte(valuePrefixes, c) >= 0 || c == '#' && text[:end] != "-" && text[:end] != "+":
			return order, text[:end], text[end:]
		}
	}
	return order, text, ""
}

// parseTrace reads X and Y. With differences, every point after the first is one, prefix or not.
func parseTrace(text string, channels []channel, differences bool) ([]ink.Point, error) {
	x := slices.IndexFunc(channels, func(c channel) bool { return c.name == "X" })
	y := slices.IndexFunc(channels, func(c channel) bool { return c.name == "Y" })
	if x < 0 || y < 0 {
		return nil, errors.New("has no X and Y channels")
	}
	scaleX, scaleY, tracks := channels[x].scale(), channels[y].scale(), make([]track, max(x, y)+1)
	points := make([]ink.Point, 0, min(strings.Count(text, ",")+1, len(text)/3+1))
	for rest := range strings.SplitSeq(text, ",") {
		if skipSpace(rest) == "" {
			continue
		}
		for i := range tracks {
			order, value, after := cutValue(rest)
			if rest = after; value == "" {
				return nil, errors.New("has a point without two numbers")
			}
			if order >= 0 {
				tracks[i].order = order
			} else if differences && len(points) > 0 {
				tracks[i].order = 1
			}
			if i == x || i == y {
				if err := tracks[i].advance(value); err != nil {
					return nil, err
				}
			}
		}
		points = append(points, ink.Point{X: tracks[x].changes[0] * scaleX, Y: tracks[y].changes[0] * scaleY})
	}
	return points, nil
}
