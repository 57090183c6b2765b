package format

import (
	"archive/zip"
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"hash/fnv"
	"io"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"inkfit/ink"
)

// Limits on a note file, far above any real notebook.
const (
	MaxPages       = 10000
	MaxPageStrokes = 100000
	MaxPoints      = 30000000
	MaxNesting     = 200
)

// ErrUnsupported is wrapped by the errors of files that are not of a kind that inkfit reads.
var ErrUnsupported = errors.New("not a kind of file that inkfit reads")

var noteExtensions = []string{".xopp", ".xoj", ".rnote", ".rm", ".rmdoc", ".rmn", ".inkml"}

// IsNoteName says whether a file's name promises a note file.
func IsNoteName(path string) bool {
	return slices.Contains(noteExtensions, strings.ToLower(filepath.Ext(path)))
}

// IsBundle says whether a .zip is an older reMarkable notebook, rather than any other archive.
func IsBundle(path string) bool {
	if !strings.EqualFold(filepath.Ext(path), ".zip") {
		return false
	}
	archive, err := zip.OpenReader(path)
	if err != nil {
		return false
	}
	defer archive.Close()
	return slices.ContainsFunc(archive.File, func(file *zip.File) bool { return strings.HasSuffix(file.Name, ".content") })
}

// Document is the pen's ink in a file.
type Document struct {
	Pages []Page
	Lines []ink.Line // only for a lines file, which counts as one page; its strokes are here
}

// Page is ink in points (1/72 inch) where the file gives a unit, in the order of writing.
// A stroke's id comes from its points, so it stays the same when the file is edited elsewhere.
type Page struct {
	Strokes ink.Strokes
	Drawn   int // pen strokes, with any that white paint hides
}

// Digest changes whenever a file does.
func Digest(path string) (string, error) {
	content, err := load(path, MaxFileBytes)
	sum := sha256.Sum256(content)
	return hex.EncodeToString(sum[:]), named(path, err)
}

// Read reads a note file or a lines file, whatever its name.
func Read(path string) (Document, error) {
	content, err := load(path, MaxFileBytes)
	if err != nil {
		return Document{}, named(path, err)
	}
	document, err := parse(content, IsNoteName(path))
	return document, named(path, err)
}

var (
	rnoteStart = regexp.MustCompile(`^\{\s*("version"\s*:\s*"[^"]*"\s*,\s*)?"data"\s*:\s*\{`)
	imageStart = regexp.MustCompile(`^(%PDF|.PNG|GIF8|.{4,6}(JFIF|Exif))`)
)

func parse(content []byte, namedAsNote bool) (Document, error) {
	start, _ := io.ReadAll(io.LimitReader(asLooseText(content), 1024)) // reading memory cannot fail
	start = bytes.TrimSpace(start)
	b := &builder{ids: map[int64]bool{}}
	var err error
	switch {
	case bytes.HasPrefix(content, []byte(remarkableMagic)):
		err = b.readRemarkable(content, false)
	case bytes.HasPrefix(content, []byte("PK")):
		err = b.readZip(content)
	case bytes.HasPrefix(start, []byte("<")):
		err = b.readXML(content)
	case rnoteStart.Match(start):
		err = b.readRnote(content)
	case imageStart.Match(start):
		err = fmt.Errorf("%w: photos, scans and PDFs hold no pen strokes", ErrUnsupported)
	case namedAsNote:
		err = unreadable(errors.New("it does not start as a note file does"))
	default:
		return b.readLines(content)
	}
	if err == nil {
		err = b.failure
	}
	return Document{Pages: b.pages}, err
}

func (b *builder) readLines(content []byte) (Document, error) {
	document := Document{Pages: make([]Page, 1)}
	err := scanLines(asText(content), LabelsOptional, func(line ink.Line) bool {
		for i, s := range line.Strokes {
			line.Strokes[i].ID = b.newID(s.Points)
		}
		document.Lines, document.Pages[0].Drawn = append(document.Lines, line), document.Pages[0].Drawn+len(line.Strokes)
		return true
	})
	return document, err
}

// archive is a zip whose parts together may unpack to MaxFileBytes.
type archive struct {
	*zip.Reader
	room int64
}

func (a *archive) read(file *zip.File) ([]byte, error) {
	if a.room -= int64(min(file.UncompressedSize64, MaxFileBytes+1)); a.room < 0 {
		return nil, tooLarge(MaxFileBytes)
	}
	part, err := file.Open()
	if err != nil {
		return nil, unreadable(err)
	}
	defer part.Close()
	content, err := readUpTo(part, int64(file.UncompressedSize64), MaxFileBytes)
	return content, unreadable(err)
}

func (b *builder) readZip(content []byte) error {
	reader, err := zip.NewReader(bytes.NewReader(content), int64(len(content)))
	if err != nil {
		return unreadable(err)
	}
	a := &archive{reader, MaxFileBytes}
	for _, file := range a.File {
		if file.Name != "content.xml" && (!strings.HasSuffix(file.Name, ".content") || strings.HasPrefix(file.Name, "__MACOSX")) {
			continue
		}
		index, err := a.read(file)
		if err != nil {
			return err
		}
		if file.Name == "content.xml" {
			return b.readXML(index)
		}
		return b.readBundle(a, strings.TrimSuffix(file.Name, ".content"), index)
	}
	return fmt.Errorf("%w: this zip holds no Xournal++ or reMarkable notebook", ErrUnsupported)
}

// builder gathers pages and enforces the limits. Once it has failed, it takes nothing more.
type builder struct {
	pages   []Page
	points  int
	ids     map[int64]bool
	failure error
}

func (b *builder) fail(format string, arguments ...any) {
	if b.failure == nil {
		b.failure = fmt.Errorf(format, arguments...)
	}
}

func (b *builder) newPage() {
	if len(b.pages) >= MaxPages {
		b.fail("more pages than the limit of %d", MaxPages)
		return
	}
	b.pages = append(b.pages, Page{})
}

// add puts a stroke on the last page.
func (b *builder) add(points []ink.Point) {
	if len(b.pages) == 0 {
		b.newPage()
	}
	page := &b.pages[len(b.pages)-1]
	switch b.points += len(points); {
	case b.failure != nil || len(points) == 0:
	case b.points > MaxPoints:
		b.fail("more points than the limit of %d", MaxPoints)
	case len(page.Strokes) >= MaxPageStrokes:
		b.fail("page %d has more strokes than the limit of %d", len(b.pages), MaxPageStrokes)
	case slices.ContainsFunc(points, func(p ink.Point) bool { return !p.Valid() }):
		b.fail("%w: page %d has a coordinate that is not a finite number", ErrDamaged, len(b.pages))
	default:
		page.Strokes, page.Drawn = append(page.Strokes, ink.Stroke{ID: b.newID(points), Points: points}), page.Drawn+1
	}
}

// newID has 52 bits, which any JSON reader keeps exact.
func (b *builder) newID(points []ink.Point) int64 {
	hash := fnv.New64a()
	// Three points, roughly: apps round coordinates anew when they save.
	for _, p := range []ink.Point{points[0], points[len(points)/2], points[len(points)-1]} {
		fmt.Fprint(hash, int64(p.X*8), int64(p.Y*8), len(points), " ")
	}
	id := int64(hash.Sum64() >> 12)
	for step := int64(len(b.ids)); b.ids[id]; {
		id = (id + step) % (1 << 52)
	}
	b.ids[id] = true
	return id
}

// paintOver hides the strokes on the last page that lie almost wholly under an eraser's path.
func (b *builder) paintOver(path []ink.Point, width float64) {
	const mostChecked = 2000 // strokes, the latest
	if len(b.pages) == 0 || len(path) == 0 || !(width > 0) {
		return
	}
	page, eraser := &b.pages[len(b.pages)-1], ink.Stroke{Points: path}
	dabs, reach := eraser.Resample(int(min(2*eraser.Length()/width, 500))+1), eraser.Bounds().Grown(width)
	first := max(0, len(page.Strokes)-mostChecked)
	kept := slices.DeleteFunc(page.Strokes[first:], func(s ink.Stroke) bool {
		if !reach.Contains(s.Points[len(s.Points)/2]) {
			return false
		}
		bare := slices.DeleteFunc(s.Resample(9), func(p ink.Point) bool {
			return slices.ContainsFunc(dabs, func(dab ink.Point) bool { return p.Distance(dab) <= 0.6*width })
		})
		return len(bare) <= 1
	})
	page.Strokes = page.Strokes[:first+len(kept)]
}
