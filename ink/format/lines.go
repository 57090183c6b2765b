package format

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"iter"

	"inkfit/ink"
)

// Labels says whether every record must have a text.
type Labels bool

// The two kinds of lines file.
const (
	LabelsRequired Labels = true
	LabelsOptional Labels = false
)

type record struct {
	Writer  any          `json:"writer,omitempty"` // a name or a number
	Text    string       `json:"text,omitempty"`
	Strokes []strokeJSON `json:"strokes"`
}

// ReadLines reads a whole lines file. Its errors name the file and the record.
func ReadLines(path string, labels Labels) (lines []ink.Line, err error) {
	err = withContent(path, MaxFileBytes, func(content io.Reader, _ int64, _ source) (err error) {
		lines, err = gatherLines(content, labels)
		return err
	})
	return lines, err
}

func gatherLines(content io.Reader, labels Labels) (lines []ink.Line, failure error) {
	var held tally
	err := scanLines(content, labels, func(line ink.Line) bool {
		if lines, failure = append(lines, line), held.add(line.Strokes...); len(lines) > MaxRecords {
			failure = tooMany("records", MaxRecords)
		}
		return failure == nil
	})
	if err = cmp.Or(failure, err); err != nil {
		return nil, err
	}
	return lines, nil
}

// Lines yields the records of a lines file one at a time, and stops after an error.
func Lines(path string, labels Labels) iter.Seq2[ink.Line, error] {
	return func(yield func(ink.Line, error) bool) {
		err := withContent(path, MaxFileBytes, func(content io.Reader, _ int64, _ source) error {
			return scanLines(content, labels, func(line ink.Line) bool { return yield(line, nil) })
		})
		if err != nil {
			yield(ink.Line{}, err)
		}
	}
}

func scanLines(content io.Reader, labels Labels, yield func(ink.Line) bool) error {
	scanner := bufio.NewScanner(filling{asText(content)})
	scanner.Buffer(make([]byte, 1<<16), MaxRecordBytes)
	records, row := 0, 0
	for scanner.Scan() {
		row++
		if len(bytes.TrimSpace(scanner.Bytes())) == 0 {
			continue
		}
		records++
		line, err := parseRecord(scanner.Bytes(), labels)
		switch {
		case err != nil && scanner.Err() != nil: // the record was cut short by the fault reported below
		case err != nil && row != records:
			return fmt.Errorf("record %d (line %d): %w", records, row, err)
		case err != nil:
			return fmt.Errorf("record %d: %w", records, err)
		case !yield(line):
			return nil
		}
	}
	switch err := scanner.Err(); {
	case errors.Is(err, bufio.ErrTooLong):
		return fmt.Errorf("record %d: larger than the limit of %d MiB", records+1, MaxRecordBytes>>20)
	case err != nil:
		return unreadableText(err)
	case records == 0:
		return errors.New("the file is empty: it holds no lines of ink")
	}
	return nil
}

func parseRecord(data []byte, labels Labels) (ink.Line, error) {
	var r record
	if err := json.Unmarshal(data, &r); err != nil {
		return ink.Line{}, explainJSON(err, data)
	}
	strokes, err := strokesFromJSON(r.Strokes)
	if err != nil {
		return ink.Line{}, err
	}
	line := ink.Line{Text: ink.CleanText(r.Text), Strokes: strokes}
	if r.Writer != nil {
		line.Writer = ink.CleanText(fmt.Sprint(r.Writer))
	}
	if len(line.Strokes) == 0 {
		return line, errors.New(`no ink: "strokes" is missing or empty`)
	}
	if labels == LabelsRequired {
		return line, CheckLabel(line.Text)
	}
	return line, nil
}

// CheckLabel says why a cleaned text cannot label a line, or returns nil.
func CheckLabel(text string) error {
	if text == "" {
		return errors.New(`no label: the line needs a "text" that says what was written`)
	}
	if length := len([]rune(text)); length > MaxLabelLength {
		return fmt.Errorf("the label has %d characters; the limit is %d", length, MaxLabelLength)
	}
	return nil
}

func explainJSON(err error, data []byte) error {
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		// Python and JavaScript write these two words where JSON allows only finite numbers.
		rest := data[max(syntax.Offset-1, 0):]
		if bytes.HasPrefix(rest, []byte("NaN")) || bytes.HasPrefix(rest, []byte("Infinity")) {
			return fmt.Errorf("a number at column %d is not finite", syntax.Offset)
		}
		return fmt.Errorf("not valid JSON at column %d (%w); a lines file has one whole record on each line", syntax.Offset, err)
	}
	if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		if mismatch.Field == "" {
			return fmt.Errorf("found a JSON %s where an object belongs; a lines file has one record on each line", mismatch.Value)
		}
		return fmt.Errorf("%q cannot hold a JSON %s", mismatch.Field, mismatch.Value)
	}
	return err
}

// WriteLines writes lines as a plain lines file.
func WriteLines(w io.Writer, lines []ink.Line) error {
	encoder := json.NewEncoder(w)
	for _, line := range lines {
		r := record{Text: line.Text, Strokes: strokesToJSON(line.Strokes)}
		if line.Writer != "" {
			r.Writer = line.Writer
		}
		if err := encoder.Encode(r); err != nil {
			return err
		}
	}
	return nil
}
