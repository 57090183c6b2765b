package format

import (
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"os"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// MaxFileBytes is the most that a file of ink may hold, packed or unpacked.
const MaxFileBytes = 512 << 20

// ReadText reads a text file of at most limit bytes, plain or gzipped.
func ReadText(path string, limit int64) (string, error) {
	content, err := load(path, limit)
	if err == nil {
		content, err = io.ReadAll(asText(content))
		err = unreadable(err)
	}
	return string(content), named(path, err)
}

func tooLarge(limit int64) error { return fmt.Errorf("larger than the limit of %d MiB", limit>>20) }

// load gives a file's bytes, unpacked if it is gzipped.
func load(path string, limit int64) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return nil, err
	}
	content, err := readUpTo(file, info.Size(), limit)
	if err != nil {
		return nil, err
	}
	return gunzip(content, limit)
}

func gunzip(content []byte, limit int64) ([]byte, error) {
	if !bytes.HasPrefix(content, []byte("\x1f\x8b")) {
		return content, nil
	}
	// Measuring first costs a second pass, but refuses a bomb without holding any of it.
	unpacked, err := gzip.NewReader(bytes.NewReader(content))
	if err != nil {
		return nil, unreadable(err)
	}
	size, err := io.Copy(io.Discard, io.LimitReader(unpacked, limit+1))
	if err == nil {
		err = unpacked.Reset(bytes.NewReader(content))
	}
	if err != nil {
		return nil, unreadable(err)
	}
	return readUpTo(unpacked, size, limit)
}

// readUpTo makes room for the expected size at once, which is 0 for a pipe.
func readUpTo(r io.Reader, expected, limit int64) ([]byte, error) {
	if expected < 0 || expected > limit {
		return nil, tooLarge(limit)
	}
	content := bytes.NewBuffer(make([]byte, 0, expected+bytes.MinRead))
	size, err := content.ReadFrom(io.LimitReader(r, limit+1))
	if size > limit {
		return nil, tooLarge(limit)
	}
	return content.Bytes(), err
}

// asText is UTF-8, or the encoding that a byte order mark names.
func asText(content []byte) io.Reader {
	return transform.NewReader(bytes.NewReader(content), transform.Chain(unicode.BOMOverride(transform.Nop), encoding.UTF8Validator))
}

// asLooseText is for formats whose ink is in ASCII: text in any other encoding is only replaced.
func asLooseText(content []byte) io.Reader {
	return transform.NewReader(bytes.NewReader(content), unicode.BOMOverride(unicode.UTF8.NewDecoder()))
}

// ErrDamaged is wrapped by the errors of files that are of a known kind but cannot be read whole.
var ErrDamaged = errors.New("the file is damaged or cut off")

func unreadable(err error) error {
	switch {
	case err == nil:
		return nil
	case errors.Is(err, encoding.ErrInvalidUTF8):
		return errors.New("not UTF-8 text; save it again as UTF-8")
	}
	return fmt.Errorf("%w: %w", ErrDamaged, err)
}
