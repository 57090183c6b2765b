package format

import (
	"archive/zip"
	"fmt"
	"io"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// IsBundle says whether a .zip is an older reMarkable notebook, rather than any other archive.
func IsBundle(name string) bool {
	if !strings.EqualFold(filepath.Ext(name), ".zip") {
		return false
	}
	archive, err := zip.OpenReader(name)
	if err != nil {
		return false
	}
	defer archive.Close()
	return slices.ContainsFunc(archive.File, isBundleIndex)
}

// isBundleIndex passes over the shadow that macOS adds to a zip for each file.
func isBundleIndex(file *zip.File) bool {
	return strings.HasSuffix(file.Name, ".content") && !strings.HasPrefix(path.Base(file.Name), "._")
}

// archive is a zip whose parts together may unpack to MaxFileBytes.
type archive struct {
	*zip.Reader
	room int64
}

// read hands use one part, and then checks its checksum. The zip's reader stops at the stated size.
func (a *archive) read(file *zip.File, use func(content io.Reader, size int64) error) error {
	if a.room -= int64(min(file.UncompressedSize64, MaxFileBytes+1)); a.room < 0 {
		return tooLarge(MaxFileBytes)
	}
	part, err := file.Open()
	if err != nil {
		return damaged(err)
	}
	defer part.Close()
	if err := use(part, int64(file.UncompressedSize64)); err != nil {
		return err
	}
	_, err = io.Copy(io.Discard, part)
	return damaged(err)
}

func (b *builder) readZip(stored *io.SectionReader) error {
	reader, err := zip.NewReader(stored, stored.Size())
	if err != nil {
		return damaged(err)
	}
	a := &archive{reader, MaxFileBytes}
	indexes := slices.DeleteFunc(slices.Clone(a.File), func(file *zip.File) bool { return file.Name != "content.xml" && !isBundleIndex(file) })
	switch {
	case len(indexes) == 0:
		return fmt.Errorf("%w: this zip holds no Xournal++ or reMarkable notebook", ErrUnsupported)
	case len(indexes) > 1:
		return fmt.Errorf("%w: this zip holds %d notebooks; export each to a file of its own", ErrUnsupported, len(indexes))
	case isBundleIndex(indexes[0]):
		return b.readBundle(a, indexes[0])
	}
	return a.read(indexes[0], func(content io.Reader, _ int64) error { return b.readXML(content) })
}
