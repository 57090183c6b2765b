// Package format reads and writes files of ink.
package format

import (
	"bufio"
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"inkfit/ink"
)

// ErrUnsupported is wrapped by the errors of files that are not of a kind that inkfit reads.
var ErrUnsupported = errors.New("not a kind of file that inkfit reads")

var noteExtensions = []string{".xopp", ".xoj", ".rnote", ".rm", ".rmdoc", ".rmn", ".inkml"}

// IsNoteName says whether a file's name promises a note file.
func IsNoteName(path string) bool {
	return slices.Contains(noteExtensions, strings.ToLower(filepath.Ext(path)))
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
	sum := sha256.New()
	err := withSource(path, MaxFileBytes, func(s source) error {
		_, err := s.copyTo(sum, MaxFileBytes)
		return err
	})
	return hex.EncodeToString(sum.Sum(nil)), err
}

// Read reads a note file or a lines file, whatever its name.
func Read(path string) (document Document, err error) {
	err = withContent(path, MaxFileBytes, func(content io.Reader, size int64, s source) (err error) {
		document, err = parse(content, size, s, IsNoteName(path))
		return err
	})
	return document, err
}

var (
	rnoteStart = regexp.MustCompile(`^\{\s*("version"\s*:\s*"[^"]*"\s*,\s*)?"data"\s*:\s*\{`)
	imageStart = regexp.MustCompile(`^(%PDF|.PNG|GIF8|.{4,6}(JFIF|Exif))`)
)

func parse(unpacked io.Reader, size int64, s source, namedAsNote bool) (Document, error) {
	content := bufio.NewReader(unpacked)
	first, _ := content.Peek(content.Size())                    // a fault shows again when it is read
	start, _ := io.ReadAll(asLooseText(bytes.NewReader(first))) // reading memory cannot fail
	start = bytes.TrimSpace(start)
	b := &builder{ids: map[int64]bool{}}
	var err error
	switch {
	case bytes.HasPrefix(first, []byte(remarkableMagic)):
		err = b.readRemarkable(content, size, false)
	case s.startsWith(zipMagic):
		err = b.readZip(s.stored)
	case bytes.HasPrefix(start, []byte("<")):
		err = b.readXML(content)
	case rnoteStart.Match(start):
		err = b.readRnote(content)
	case imageStart.Match(start):
		err = fmt.Errorf("%w: photos, scans and PDFs hold no pen strokes", ErrUnsupported)
	case namedAsNote:
		err = damaged(errors.New("it does not start as a note file does"))
	default:
		return b.readLines(content)
	}
	return Document{Pages: b.pages}, cmp.Or(b.failure, err)
}

func (b *builder) readLines(content io.Reader) (Document, error) {
	lines, err := gatherLines(content, LabelsOptional)
	document := Document{Pages: make([]Page, 1), Lines: lines}
	for _, line := range lines {
		for i, s := range line.Strokes {
			line.Strokes[i].ID = b.newID(s.Points)
		}
		document.Pages[0].Drawn += len(line.Strokes)
	}
	return document, err
}
