package format

import (
	"encoding/xml"
	"errors"
	"fmt"
	"io"
)

// longestToken bounds one tag or text, such as an embedded picture, in bytes.
const longestToken = 64 << 20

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

func (b *builder) readXML(content []byte) error {
	source := &io.LimitedReader{R: asLooseText(content)}
	decoder := xml.NewDecoder(source)
	decoder.CharsetReader = func(_ string, decoded io.Reader) (io.Reader, error) { return decoded, nil }
	var reader xmlReader
	var path []xml.StartElement
	var text []byte
	for b.failure == nil {
		source.N = longestToken
		token, err := decoder.Token()
		if source.N == 0 || len(text) > longestToken {
			return fmt.Errorf("one element is %w", tooLarge(longestToken))
		} else if errors.Is(err, io.EOF) {
			return unreadable(io.ErrUnexpectedEOF)
		} else if err != nil {
			return unreadable(err)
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

func (b *builder) xmlReaderFor(root xml.StartElement) xmlReader {
	switch root.Name.Local {
	case "xournal", "MrWriter":
		return xournal{b}
	case "ink":
		return newInkML(b, root)
	}
	return nil
}
