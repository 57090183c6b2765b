package format

import (
	"bufio"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"os"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// ReadText reads a text file of at most limit bytes, plain or gzipped.
func ReadText(path string, limit int64) (string, error) {
	var data []byte
	err := readText(path, func(text io.Reader) (err error) {
		if data, err = io.ReadAll(io.LimitReader(text, limit+1)); err != nil {
			return unreadable(err)
		}
		if int64(len(data)) > limit {
			return fmt.Errorf("larger than the limit of %d MiB", limit>>20)
		}
		return nil
	})
	return string(data), err
}

// readText hands read the file's text as UTF-8, and puts the path before any error.
func readText(path string, read func(io.Reader) error) (err error) {
	defer func() { err = named(path, err) }()
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	buffered := bufio.NewReaderSize(file, 1<<16)
	var unpacked io.Reader = buffered
	if magic, _ := buffered.Peek(2); string(magic) == "\x1f\x8b" {
		if unpacked, err = gzip.NewReader(buffered); err != nil {
			return unreadable(err)
		}
	}
	return read(transform.NewReader(unpacked, transform.Chain(unicode.BOMOverride(transform.Nop), encoding.UTF8Validator)))
}

func unreadable(err error) error {
	if errors.Is(err, encoding.ErrInvalidUTF8) {
		return errors.New("not UTF-8 text; save it again as UTF-8")
	}
	return fmt.Errorf("the file is damaged or cut off: %w", err)
}
