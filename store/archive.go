package store

import (
	"bufio"
	"cmp"
	"compress/gzip"
	"encoding/json"
	"fmt"
	"io"
	"reflect"
	"strings"

	"inkfit/ink/format"
)

const (
	archiveVersion = 1
	// MaxArchiveBytes is the most that an exported writer or study may unpack to.
	MaxArchiveBytes = 1 << 29
)

var errArchiveTooLarge = fmt.Errorf("it would be larger than the limit of %d MiB for one file; copy the home folder instead", MaxArchiveBytes>>20)

type envelope struct {
	Format  string `json:"format"`
	Version int    `json:"version"`
	Content any    `json:"content"`
}

// WriteArchive saves content as gzipped JSON, marked with its kind and version.
func WriteArchive(path, kind string, content any) error {
	return format.WriteFile(path, func(w io.Writer) error {
		packed, _ := gzip.NewWriterLevel(w, gzip.BestSpeed) // the level is valid
		out := piecemeal{Writer: bufio.NewWriter(packed)}
		out.value(reflect.ValueOf(envelope{"inkfit " + kind, archiveVersion, content}))
		return cmp.Or(out.failure, out.Flush(), packed.Close())
	})
}

// ReadArchive is the inverse of WriteArchive. content is a pointer.
func ReadArchive(path, kind string, content any) error {
	data, err := format.ReadBytes(path, MaxArchiveBytes)
	if err != nil {
		return err
	}
	outer := envelope{Content: content}
	switch err := json.Unmarshal(data, &outer); {
	case outer.Format != "inkfit "+kind:
		return fmt.Errorf("%s: not a %s exported by inkfit, or not the whole of one", path, kind)
	case outer.Version > archiveVersion:
		return fmt.Errorf("%s: exported by a newer inkfit; update inkfit to open it", path)
	case err != nil:
		return fmt.Errorf("%s: %w: %w", path, format.ErrDamaged, err)
	}
	return nil
}

// piecemeal writes JSON a field and an item at a time. json.Marshal would hold three times the
// archive in memory. Every field needs a tag, whose options are ignored.
type piecemeal struct {
	*bufio.Writer
	size    int
	failure error
}

func (p *piecemeal) text(text string) {
	if p.size += len(text); p.size > MaxArchiveBytes {
		p.failure = errArchiveTooLarge
	} else if p.failure == nil {
		_, p.failure = p.WriteString(text)
	}
}

func (p *piecemeal) value(v reflect.Value) {
	_, ownForm := v.Interface().(json.Marshaler)
	switch kind, separator := v.Kind(), ""; {
	case p.failure != nil:
	case kind == reflect.Interface:
		p.value(v.Elem())
	case kind == reflect.Struct && !ownForm:
		p.text("{")
		for _, field := range reflect.VisibleFields(v.Type()) {
			if name, _, _ := strings.Cut(field.Tag.Get("json"), ","); !field.Anonymous && name != "-" {
				p.text(separator + `"` + name + `":`)
				p.value(v.FieldByIndex(field.Index))
				separator = ","
			}
		}
		p.text("}")
	case kind == reflect.Slice && v.Type().Elem().Kind() != reflect.Uint8:
		p.text("[")
		for _, item := range v.Seq2() {
			p.text(separator)
			p.value(item)
			separator = ","
		}
		p.text("]")
	default:
		var data []byte
		data, p.failure = json.Marshal(v.Interface())
		p.text(string(data))
	}
}
