package format

import (
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"os"
)

// ErrDamaged is wrapped by the errors of files that are of a known kind but cannot be read whole.
var ErrDamaged = errors.New("the file is damaged or cut off")

func damaged(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%w: %w", ErrDamaged, err)
}

// source is a file's bytes, plain or gzipped. They are read as a stream, and never held whole.
type source struct{ stored *io.SectionReader }

func sourceOf(data []byte) source {
	return source{io.NewSectionReader(bytes.NewReader(data), 0, int64(len(data)))}
}

// withSource hands use a file that stores at most limit bytes, and names the file in any error.
func withSource(path string, limit int64, use func(source) error) (err error) {
	defer func() { err = named(path, err) }()
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return err
	}
	s := source{io.NewSectionReader(file, 0, info.Size())}
	if !info.Mode().IsRegular() { // a pipe can be read only once
		data, err := io.ReadAll(io.LimitReader(file, limit+1))
		if s = sourceOf(data); err != nil {
			return err
		}
	}
	if s.stored.Size() > limit {
		return tooLarge(limit)
	}
	return use(s)
}

// withContent also hands use the unpacked size. Measuring that first costs a gzipped file a second
// pass, but refuses a bomb or a wrong checksum before any of it is parsed.
func withContent(path string, limit int64, use func(content io.Reader, size int64, s source) error) error {
	return withSource(path, limit, func(s source) (err error) {
		size := s.stored.Size()
		if s.startsWith(gzipMagic) {
			if size, err = s.copyTo(io.Discard, limit); err != nil {
				return err
			}
		}
		content, err := s.unpacked()
		if err != nil {
			return err
		}
		return use(io.LimitReader(content, size), size, s)
	})
}

const gzipMagic, zipMagic = "\x1f\x8b", "PK"

func (s source) startsWith(magic string) bool {
	start := make([]byte, len(magic))
	_, err := s.stored.ReadAt(start, 0)
	return err == nil && string(start) == magic
}

// unpacked reads from the start.
func (s source) unpacked() (io.Reader, error) {
	stored := io.NewSectionReader(s.stored, 0, s.stored.Size())
	if !s.startsWith(gzipMagic) {
		return stored, nil
	}
	content, err := gzip.NewReader(stored)
	return content, damaged(err)
}

func (s source) copyTo(w io.Writer, limit int64) (int64, error) {
	content, err := s.unpacked()
	if err != nil {
		return 0, err
	}
	size, err := io.Copy(w, io.LimitReader(content, limit+1))
	if size > limit {
		return 0, tooLarge(limit)
	}
	return size, damaged(err)
}

// readAll makes room for the expected size at once.
func readAll(r io.Reader, expected int64) ([]byte, error) {
	content := bytes.NewBuffer(make([]byte, 0, expected+bytes.MinRead))
	_, err := content.ReadFrom(r)
	return content.Bytes(), err
}

// filling makes every read a full one. A scanner searches its whole buffer again after each read,
// so the short reads of a decoder would take it quadratic time.
type filling struct{ io.Reader }

func (f filling) Read(buffer []byte) (filled int, err error) {
	for count := 0; err == nil && filled < len(buffer); filled += count {
		count, err = f.Reader.Read(buffer[filled:])
	}
	return filled, err
}
