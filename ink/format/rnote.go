package format

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"

	"inkfit/ink"
)

const pointsPerRnotePixel = 72.0 / 96

// rnoteSlot is a stroke's place in any of a snapshot's three lists. Most fields are in only one.
type rnoteSlot struct {
	Value struct {
		Brush *struct {
			Path json.RawMessage `json:"path"`
		} `json:"brushstroke"`
		Time    float64         `json:"t"`
		Layer   json.RawMessage `json:"layer"`
		Trashed bool            `json:"trashed"`
	} `json:"value"`
}

// rnoteStroke is what the three lists say of one slot.
type rnoteStroke struct {
	points []ink.Point
	time   float64
	unread bool // it is highlighter, or in the trash
}

type rnoteElement struct {
	Position [2]float64 `json:"pos"`
}

// rnoteSegment holds the fields of every kind of segment, in every version.
type rnoteSegment struct {
	Start   *rnoteElement `json:"start"`
	Element *rnoteElement `json:"element"`
	End     *rnoteElement `json:"end"`
	Control *[2]float64   `json:"cp"`
	First   *[2]float64   `json:"cp1"`
	Second  *[2]float64   `json:"cp2"`
}

// readRnote reads Rnote's one canvas as one page.
func (b *builder) readRnote(content io.Reader) error {
	b.newPage()
	var strokes []rnoteStroke // by slot
	file, found := newJSONWalker(asLooseText(content), MaxRnoteItem), false
	err := file.within([]string{"data"}, func() error {
		return file.within([]string{"engine_snapshot", "store_snapshot"}, func() error {
			found = true
			return file.within([]string{"stroke_components", "chrono_components", "trash_components"}, func() error { return b.readSlots(file, &strokes) })
		})
	})
	if err != nil {
		return err
	} else if !found {
		return fmt.Errorf("%w: its JSON is not that of Rnote 0.5 or later", ErrUnsupported)
	}
	slices.SortStableFunc(strokes, func(a, b rnoteStroke) int { return cmp.Compare(a.time, b.time) })
	for _, stroke := range strokes {
		if !stroke.unread {
			b.add(stroke.points)
		}
	}
	return nil
}

// readSlots adds what one list says to strokes.
func (b *builder) readSlots(file jsonWalker, strokes *[]rnoteStroke) error {
	brushes, points := 0, 0
	return file.items(func(i int) (err error) {
		var slot rnoteSlot
		if err := file.decode(&slot); err != nil {
			return err
		}
		if i >= MaxStrokes {
			return tooMany("strokes", MaxStrokes)
		} else if i == len(*strokes) {
			*strokes = append(*strokes, rnoteStroke{})
		}
		stroke, value := &(*strokes)[i], slot.Value
		stroke.time = cmp.Or(value.Time, stroke.time)
		stroke.unread = stroke.unread || value.Trashed || bytes.EqualFold(value.Layer, []byte(`"highlighter"`))
		if value.Brush != nil {
			if len(value.Brush.Path) > MaxRecordBytes {
				return fmt.Errorf("one stroke is %w", tooLarge(MaxRecordBytes))
			}
			stroke.points, err = rnotePath(value.Brush.Path)
			brushes, points = brushes+1, points+len(stroke.points)
			b.checkPage(brushes, points)
		}
		return cmp.Or(damaged(err), b.failure)
	})
}

func rnotePath(raw json.RawMessage) (points []ink.Point, err error) {
	var path struct {
		Start    *rnoteElement             `json:"start"`
		Segments []map[string]rnoteSegment `json:"segments"`
	}
	var target any = &path
	if bytes.HasPrefix(raw, []byte("[")) { // before 0.5.9
		target = &path.Segments
	}
	if err := json.Unmarshal(raw, target); err != nil {
		return nil, err
	}
	point := func(xy [2]float64) ink.Point {
		return ink.Point{X: xy[0] * pointsPerRnotePixel, Y: xy[1] * pointsPerRnotePixel}
	}
	for _, kinds := range path.Segments {
		for _, segment := range kinds {
			start, end := cmp.Or(path.Start, segment.Start, segment.Element), cmp.Or(segment.End, segment.Element)
			if start == nil || end == nil {
				return nil, errors.New("a segment lacks an end")
			}
			if points == nil {
				points = append(points, point(start.Position))
			}
			controls := []ink.Point{points[len(points)-1]}
			for _, control := range []*[2]float64{segment.Control, segment.First, segment.Second} {
				if control != nil {
					controls = append(controls, point(*control))
				}
			}
			points = appendBezier(points, append(controls, point(end.Position)))
		}
	}
	if points == nil && path.Start != nil {
		points = append(points, point(path.Start.Position))
	}
	return points, nil
}

// appendBezier follows a curve of any degree, by de Casteljau's steps, leaving out its start.
func appendBezier(points, controls []ink.Point) []ink.Point {
	steps := 2*len(controls) - 3
	for step := 1; step <= steps; step++ {
		between := slices.Clone(controls)
		for ; len(between) > 1; between = between[:len(between)-1] {
			for i := range len(between) - 1 {
				between[i] = between[i].Towards(between[i+1], float64(step)/float64(steps))
			}
		}
		points = append(points, between[0])
	}
	return points
}
