package format

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"inkfit/ink"
)

const pointsPerRnotePixel = 72.0 / 96

type rnoteSlot[T any] struct {
	Value T `json:"value"`
}

type rnoteSnapshot struct {
	Strokes []rnoteSlot[struct {
		Brush *struct {
			Path json.RawMessage `json:"path"`
		} `json:"brushstroke"`
	}] `json:"stroke_components"`
	Chrono []rnoteSlot[struct {
		Time  float64         `json:"t"`
		Layer json.RawMessage `json:"layer"`
	}] `json:"chrono_components"`
	Trash []rnoteSlot[struct {
		Trashed bool `json:"trashed"`
	}] `json:"trash_components"`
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
func (b *builder) readRnote(content []byte) error {
	var file struct {
		Data struct {
			Engine *rnoteSnapshot `json:"engine_snapshot"`
			Store  *rnoteSnapshot `json:"store_snapshot"`
		} `json:"data"`
	}
	if err := json.NewDecoder(asLooseText(content)).Decode(&file); err != nil {
		return unreadable(err)
	}
	snapshot := cmp.Or(file.Data.Engine, file.Data.Store)
	if snapshot == nil {
		return fmt.Errorf("%w: its JSON is not that of Rnote 0.5 or later", ErrUnsupported)
	}
	snapshot.Chrono = slices.Grow(snapshot.Chrono, len(snapshot.Strokes))[:len(snapshot.Strokes)]
	var slots []int
	for i, slot := range snapshot.Strokes {
		trashed := i < len(snapshot.Trash) && snapshot.Trash[i].Value.Trashed
		if slot.Value.Brush != nil && !trashed && !bytes.EqualFold(snapshot.Chrono[i].Value.Layer, []byte(`"highlighter"`)) {
			slots = append(slots, i)
		}
	}
	slices.SortStableFunc(slots, func(i, j int) int { return cmp.Compare(snapshot.Chrono[i].Value.Time, snapshot.Chrono[j].Value.Time) })
	b.newPage()
	for _, i := range slots {
		points, err := rnotePath(snapshot.Strokes[i].Value.Brush.Path)
		if err != nil {
			return unreadable(err)
		}
		b.add(points)
	}
	return nil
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
