package format

import (
	"archive/zip"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"io"
	"math"
	"strconv"
	"strings"

	"inkfit/ink"
)

const (
	remarkableMagic      = "reMarkable .lines file, version="
	remarkableHeader     = 43 // bytes
	remarkableHeight     = 1872
	pointsPerScreenPixel = 72.0 / 226
	eraserTool           = 6
	whiteColour          = 2
)

func isPen(tool uint64) bool { return tool <= 4 || tool == 7 || tool >= 12 && tool <= 17 || tool == 21 }

// cursor reads little-endian values. Past the end it gives zeros, and remembers that it did.
type cursor struct {
	rest  []byte
	short bool
}

func (c *cursor) take(size uint64) []byte {
	if size > uint64(len(c.rest)) {
		c.rest, c.short = nil, true
		return nil
	}
	taken := c.rest[:size]
	c.rest = c.rest[size:]
	return taken
}

func littleEndian(data []byte) uint64 {
	var padded [8]byte
	copy(padded[:], data)
	return binary.LittleEndian.Uint64(padded[:])
}

func (c *cursor) uint32() uint64 { return littleEndian(c.take(4)) }

func (c *cursor) varint() uint64 {
	value, size := binary.Uvarint(c.rest)
	if size <= 0 {
		size = len(c.rest) + 1
	}
	c.take(uint64(size))
	return value
}

func float32At(data []byte) float64 { return float64(math.Float32frombits(uint32(littleEndian(data)))) }

// screenPoints takes x and y, in pixels, from the start of each record.
func screenPoints(records []byte, size int) []ink.Point {
	points := make([]ink.Point, len(records)/size)
	for i := range points {
		points[i] = ink.Point{X: float32At(records[i*size:]), Y: float32At(records[i*size+4:])}
	}
	return points
}

func (b *builder) addScreenStroke(tool, colour uint64, pixels []ink.Point, move func(ink.Point) ink.Point) {
	const eraserPixels = 20 // the narrowest
	for i, p := range pixels {
		p = move(p)
		pixels[i] = ink.Point{X: p.X * pointsPerScreenPixel, Y: p.Y * pointsPerScreenPixel}
	}
	switch {
	case tool == eraserTool:
		b.paintOver(pixels, eraserPixels*pointsPerScreenPixel)
	case isPen(tool) && colour == whiteColour && len(pixels) > 0 && len(b.pages) > 0:
		b.pages[len(b.pages)-1].Drawn++
	case isPen(tool):
		b.add(pixels)
	}
}

// readRemarkable reads one .rm page. Before version 6, landscape ink is stored on its side.
func (b *builder) readRemarkable(content io.Reader, size int64, landscape bool) error {
	data, err := readAll(content, size)
	if err != nil {
		return damaged(err)
	}
	c := &cursor{rest: data}
	version, known := strings.CutPrefix(strings.TrimSpace(string(c.take(remarkableHeader))), remarkableMagic)
	b.newPage()
	switch {
	case c.short || !known:
		return damaged(io.ErrUnexpectedEOF)
	case version == "6":
		return b.readScene(c)
	case version != "3" && version != "5":
		return fmt.Errorf("%w: reMarkable version %q is not 3, 5 or 6", ErrUnsupported, version)
	}
	upright := func(p ink.Point) ink.Point {
		if landscape {
			return ink.Point{X: remarkableHeight - p.Y, Y: p.X}
		}
		return p
	}
	const pointBytes = 24
	unused := map[string]uint64{"3": 8, "5": 12}[version] // bytes before a stroke's points
	for layers := c.uint32(); layers > 0 && !c.short; layers-- {
		for strokes := c.uint32(); strokes > 0 && !c.short && b.failure == nil; strokes-- {
			tool, colour := c.uint32(), c.uint32()
			c.take(unused)
			b.addScreenStroke(tool, colour, screenPoints(c.take(pointBytes*c.uint32()), pointBytes), upright)
		}
	}
	if c.short {
		return damaged(io.ErrUnexpectedEOF)
	}
	return nil
}

// readBundle reads a reMarkable notebook: .rmdoc, .rmn, or an older zip.
func (b *builder) readBundle(a *archive, index *zip.File) error {
	var content struct {
		Orientation string   `json:"orientation"`
		PageCount   int      `json:"pageCount"`
		Pages       []string `json:"pages"`
		Newer       struct {
			Pages []struct {
				ID      string              `json:"id"`
				Deleted struct{ Value int } `json:"deleted"`
			} `json:"pages"`
		} `json:"cPages"`
	}
	err := a.read(index, func(text io.Reader, size int64) error {
		if size > MaxRecordBytes {
			return fmt.Errorf("its list of pages is %w", tooLarge(MaxRecordBytes))
		}
		return damaged(json.NewDecoder(asLooseText(text)).Decode(&content))
	})
	if err != nil {
		return err
	}
	if content.Newer.Pages != nil {
		content.Pages = []string{}
	} else if content.Pages == nil {
		content.Pages = make([]string, min(max(content.PageCount, 0), MaxPages+1))
	}
	for _, page := range content.Newer.Pages {
		if page.Deleted.Value == 0 {
			content.Pages = append(content.Pages, page.ID)
		}
	}
	folder, files := strings.TrimSuffix(index.Name, ".content"), map[string]*zip.File{}
	for _, file := range a.File {
		files[file.Name] = file
	}
	for number, id := range content.Pages {
		file := files[folder+"/"+id+".rm"]
		if file == nil {
			file = files[folder+"/"+strconv.Itoa(number)+".rm"]
		}
		if file == nil || b.failure != nil {
			b.newPage() // a page without ink has no file
			continue
		}
		err := a.read(file, func(page io.Reader, size int64) error {
			return b.readRemarkable(page, size, content.Orientation == "landscape")
		})
		if err != nil {
			return fmt.Errorf("page %d: %w", number+1, err)
		}
	}
	return nil
}
