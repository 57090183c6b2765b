package format

import (
	"errors"
	"io"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// ReadText reads a text file of at most limit bytes, plain or gzipped.
func ReadText(path string, limit int64) (string, error) {
	text, err := ReadBytes(path, limit)
	return string(text), err
}

// ReadBytes is ReadText without the copy that a string needs.
func ReadBytes(path string, limit int64) (text []byte, err error) {
	err = withContent(path, limit, func(content io.Reader, size int64, _ source) (err error) {
		text, err = readAll(asText(content), size)
		return unreadableText(err)
	})
	return text, err
}

// asText is UTF-8, or the encoding that a byte order mark names.
func asText(content io.Reader) io.Reader {
	return transform.NewReader(content, transform.Chain(unicode.BOMOverride(transform.Nop), encoding.UTF8Validator))
}

// asLooseText is for formats whose ink is in ASCII: text in any other encoding is only replaced.
func asLooseText(content io.Reader) io.Reader {
	return transform.NewReader(content, unicode.BOMOverride(unicode.UTF8.NewDecoder()))
}

func unreadableText(err error) error {
	if errors.Is(err, encoding.ErrInvalidUTF8) {
		return errors.New("not UTF-8 text; save it again as UTF-8")
	}
	return damaged(err)
}
