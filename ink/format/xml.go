package format

import (
	"bufio"
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
)

// xmlReader is told of each element as it opens, and as it closes with its text. path holds the
// open elements, that one last.
type xmlReader interface {
	open(path []xml.StartElement)
	close(path []xml.StartElement, text []byte)
}

func attribute(element xml.StartElement, name string) string {
	for _, a := range element.Attr {
		if a.Name.Local == name {
			return a.Value
		}
	}
	return ""
}

func (b *builder) readXML(content io.Reader) error {
	element := &io.LimitedReader{R: asLooseText(content)}
	buffered := bufio.NewReader(element)
	decoder := xml.NewDecoder(buffered)
	decoder.CharsetReader = func(_ string, decoded io.Reader) (io.Reader, error) { return decoded, nil }
	var reader xmlReader
	var path []xml.StartElement
	var text []byte
	for b.failure == nil {
		element.N = MaxElementBytes
		token, err := decoder.Token()
		if element.N == 0 || len(text) > MaxElementBytes {
			return fmt.Errorf("one element is %w", tooLarge(MaxElementBytes))
		} else if errors.Is(err, io.EOF) {
			return damaged(io.ErrUnexpectedEOF)
		} else if err != nil {
			return damaged(err)
		}
		switch token := token.(type) {
		case xml.StartElement:
			if path, text = append(path, token), text[:0]; len(path) > MaxNesting {
				return fmt.Errorf("elements are nested deeper than the limit of %d", MaxNesting)
			}
			if reader == nil {
				if reader = b.xmlReaderFor(token); reader == nil {
					return fmt.Errorf("%w: this XML is neither Xournal nor InkML", ErrUnsupported)
				}
			}
			reader.open(path)
			element.N = MaxElementBytes + 1
			text = appendPlainText(text, buffered)
		case xml.CharData:
			text = append(text, token...)
		case xml.EndElement:
			reader.close(path, text)
			if path, text = path[:len(path)-1], text[:0]; len(path) == 0 {
				return nil
			}
		}
	}
	return nil
}

// appendPlainText takes the text ahead up to any markup, entity or line break. That is nearly all
// of a note, and the decoder, which adds no buffer to a ByteReader, is slow over it.
func appendPlainText(text []byte, r *bufio.Reader) []byte {
	for {
		ahead, _ := r.Peek(max(1, r.Buffered())) // the decoder meets any fault next
		plain := len(ahead)
		for _, stop := range []byte("<&\n") {
			if at := bytes.IndexByte(ahead[:plain], stop); at >= 0 {
				plain = at
			}
		}
		if plain == 0 {
			return text
		}
		text = append(text, ahead[:plain]...)
		_, _ = r.Discard(plain) // it is buffered
	}
}

func (b *builder) xmlReaderFor(root xml.StartElement) xmlReader {
	switch root.Name.Local {
	case "xournal", "MrWriter":
		return &xournal{builder: b}
	case "ink":
		return newInkML(b, root)
	}
	return nil
}
