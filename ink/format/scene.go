package format

import (
	"errors"
	"io"
	"math"

	"inkfit/ink"
)

// The blocks of a reMarkable version 6 page that bear on its ink.
const (
	treeBlock      = 1
	nodeBlock      = 2
	groupItemBlock = 4
	strokeBlock    = 5
	textBlock      = 7

	paragraphPixels = 70 // an estimate: the file does not say where typed lines fall
)

// fields are a block's values, by index. One that is absent is nil.
type fields [16][]byte

// readFields stops at whatever it does not know, since later firmware adds more.
func readFields(data []byte) (f fields) {
	for c := (&cursor{rest: data}); len(c.rest) > 0; {
		tag := c.varint()
		var value []byte
		switch kind := tag % 16; kind {
		case 1, 4, 8:
			value = c.take(kind)
		case 0xC:
			value = c.take(c.uint32())
		case 0xF:
			start := c.rest
			c.take(1)
			c.varint()
			value = start[:len(start)-len(c.rest)]
		default:
			return f
		}
		if tag/16 < uint64(len(f)) && !c.short {
			f[tag/16] = value
		}
	}
	return f
}

// sceneID is an author and a counter. Typed characters have consecutive counters.
type sceneID struct{ author, counter uint64 }

func idOf(field []byte) sceneID {
	c := &cursor{rest: field}
	return sceneID{littleEndian(c.take(1)), c.varint()}
}

// latest is the value of a field that also carries the time of its last change.
func latest(field []byte) []byte { return readFields(field)[2] }

type sceneGroup struct {
	parent           sceneID
	hidden           bool
	declared, placed bool   // a group that is declared but placed in no other has been deleted
	anchor           []byte // the typed character that it moves with
	offsetX          float64
}

type sceneStroke struct {
	group        sceneID
	tool, colour uint64
	pixels       []ink.Point
}

type scene struct {
	groups  map[sceneID]sceneGroup
	strokes []sceneStroke
	points  int                 // of strokes
	typed   map[sceneID]float64 // each character's y
	top     float64
	bottom  float64
}

func (b *builder) readScene(c *cursor) error {
	s := scene{groups: map[sceneID]sceneGroup{}, typed: map[sceneID]float64{}}
	for len(c.rest) > 0 {
		size, header := c.uint32(), c.take(4) // unused, least version, version, type
		body := c.take(size)
		if c.short {
			return damaged(io.ErrUnexpectedEOF)
		}
		if err := s.addBlock(header[3], header[2], readFields(body)); err != nil {
			return damaged(err)
		}
		if b.checkPage(len(s.strokes), s.points); b.failure != nil {
			return nil
		}
	}
	for _, stroke := range s.strokes {
		if offset, visible := s.place(stroke.group); visible {
			b.addScreenStroke(stroke.tool, stroke.colour, stroke.pixels, func(p ink.Point) ink.Point { return ink.Point{X: p.X + offset.X, Y: p.Y + offset.Y} })
		}
	}
	return nil
}

func (s *scene) addBlock(kind, version byte, f fields) error {
	id, item := idOf(f[1]), f[6][min(1, len(f[6])):] // an item's value follows a byte for its type
	group := s.groups[id]
	switch {
	case kind == treeBlock:
		group.parent, group.declared = idOf(readFields(f[4])[1]), true
		s.groups[id] = group
	case kind == nodeBlock:
		visible := latest(f[3])
		group.hidden, group.anchor, group.offsetX = len(visible) == 1 && visible[0] == 0, latest(f[7]), float32At(latest(f[10]))
		s.groups[id] = group
	case kind == groupItemBlock && len(item) > 0:
		child := idOf(readFields(item)[2])
		group = s.groups[child]
		group.parent, group.placed = id, true
		s.groups[child] = group
	case kind == strokeBlock && len(item) > 0:
		stroke, size := readFields(item), 14
		if version == 1 {
			size = 24
		}
		if stroke[1] == nil || stroke[5] == nil || len(stroke[5])%size != 0 {
			return errors.New("a stroke is incomplete")
		}
		s.strokes = append(s.strokes, sceneStroke{id, littleEndian(stroke[1]), littleEndian(stroke[2]), screenPoints(stroke[5], size)})
		s.points += len(stroke[5]) / size
	case kind == textBlock:
		s.addText(f)
	}
	return nil
}

// addText estimates the height of each typed character from the line breaks before it.
func (s *scene) addText(f fields) {
	const longestRun = 10000 // of deleted characters
	if len(f[3]) == 16 {
		s.top = math.Float64frombits(littleEndian(f[3][8:]))
	}
	s.bottom = s.top
	c := &cursor{rest: readFields(readFields(f[2])[1])[1]}
	for items := c.varint(); items > 0 && !c.short && len(s.typed) < 1e6; items-- {
		c.varint() // the item's tag
		item := readFields(c.take(c.uint32()))
		text := &cursor{rest: item[6]}
		length := text.varint()
		text.take(1)
		characters := []rune(string(text.take(length)))
		id := idOf(item[2])
		for i := range max(uint64(len(characters)), min(littleEndian(item[5]), longestRun)) {
			if i < uint64(len(characters)) && characters[i] == '\n' {
				s.bottom += paragraphPixels
			}
			s.typed[sceneID{id.author, id.counter + i}] = s.bottom
		}
	}
}

// place adds up the offsets of a group and of those that hold it.
func (s *scene) place(id sceneID) (offset ink.Point, visible bool) {
	const endOfText = 1<<48 - 1
	for range MaxNesting {
		group, known := s.groups[id]
		if !known || group.hidden || group.declared && !group.placed {
			return offset, !known
		}
		if anchor := idOf(group.anchor); group.anchor != nil {
			y, found := s.typed[anchor]
			if !found {
				y = map[bool]float64{false: s.top, true: s.bottom}[anchor.counter == endOfText]
			}
			offset = ink.Point{X: offset.X + group.offsetX, Y: offset.Y + y}
		}
		if group.parent == id {
			break
		}
		id = group.parent
	}
	return offset, true
}
