package format

import (
	"encoding/json"
	"fmt"
	"io"
	"slices"
)

// jsonWalker goes through a large JSON document, holding one of its values at a time.
type jsonWalker struct {
	decoder *json.Decoder
	value   *io.LimitedReader
	limit   int64 // bytes of one value
}

func newJSONWalker(text io.Reader, limit int64) jsonWalker {
	value := &io.LimitedReader{R: filling{text}, N: limit}
	return jsonWalker{json.NewDecoder(value), value, limit}
}

// stepped explains the error of a step, and gives the next one its room.
func (w jsonWalker) stepped(err error) error {
	if err != nil && w.value.N == 0 {
		return fmt.Errorf("one item is %w", tooLarge(w.limit))
	}
	w.value.N = w.limit
	return damaged(err)
}

func (w jsonWalker) decode(value any) error { return w.stepped(w.decoder.Decode(value)) }

// each visits what lies between the next bracket, which must be opening, and its partner.
func (w jsonWalker) each(opening json.Delim, visit func(i int) error) error {
	token, err := w.decoder.Token()
	if err == nil && token != opening {
		err = fmt.Errorf("found %.20v where %v belongs", token, opening)
	}
	err = w.stepped(err)
	for i := 0; err == nil && w.decoder.More(); i++ {
		err = visit(i)
	}
	if err != nil {
		return err
	}
	_, err = w.decoder.Token()
	return w.stepped(err)
}

// items visits a list. visit must read the item.
func (w jsonWalker) items(visit func(i int) error) error { return w.each('[', visit) }

// within visits the named fields of an object, and passes over the rest. visit must read the value.
func (w jsonWalker) within(names []string, visit func() error) error {
	return w.each('{', func(int) error {
		token, err := w.decoder.Token()
		if name, _ := token.(string); err != nil {
			return w.stepped(err)
		} else if slices.Contains(names, name) {
			return visit()
		}
		return w.decode(new(json.RawMessage))
	})
}
