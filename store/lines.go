package store

import (
	"encoding/json"
	"errors"

	"inkfit/ink"
)

// Origin says how a line came to be labelled.
type Origin string

// The origins of lines.
const (
	Prompted Origin = "prompt"
	Imported Origin = "import"
	Fixed    Origin = "fix"    // a word corrected or confirmed in a note
	Chosen   Origin = "chosen" // written to teach a symbol
)

// Picked says whether such lines are harder than the writer's usual ones, and would bias a score.
func (o Origin) Picked() bool { return o == Fixed || o == Chosen }

// Line is labelled ink.
type Line struct {
	ID          int64  `json:"-"`
	Fingerprint string `json:"-"`
	Language    string `json:"language"`
	Origin      Origin `json:"origin"`
	Text        string `json:"text"`
	Strokes     Ink    `json:"ink"`
}

// Ink is strokes that keep their ids in the database and in exports.
type Ink struct{ ink.Strokes }

// Scan unpacks a column.
func (i *Ink) Scan(column any) (err error) {
	packed, _ := column.([]byte)
	if i.Strokes, err = ink.Packed(packed).Unpack(); err == nil && len(i.Strokes) == 0 {
		err = errors.New("stored ink is missing")
	}
	return err
}

// MarshalJSON writes the packed form.
func (i Ink) MarshalJSON() ([]byte, error) { return json.Marshal(i.Pack()) }

// UnmarshalJSON reads the packed form.
func (i *Ink) UnmarshalJSON(data []byte) error {
	var packed []byte
	if err := json.Unmarshal(data, &packed); err != nil {
		return err
	}
	return i.Scan(packed)
}

// NewLine is a line ready to store.
func NewLine(line ink.Line, origin Origin) Line {
	return Line{Language: line.Language, Origin: origin, Text: line.Text, Strokes: Ink{line.Strokes}}
}

// InkLines drops what only the store needs.
func InkLines(lines []Line) (plain []ink.Line) {
	for _, line := range lines {
		plain = append(plain, ink.Line{Language: line.Language, Text: line.Text, Strokes: line.Strokes.Strokes})
	}
	return plain
}

// AddLines keeps ink that the writer already has once, under the newer label.
func (s *Store) AddLines(writer int64, lines ...Line) error {
	return each(s, lines, func(s *Store, line Line) error {
		if len(line.Strokes.Strokes) == 0 {
			return errors.New("a line has no ink") // and could never be read back
		}
		return s.exec(`INSERT INTO lines (writer, fingerprint, language, origin, text, ink) VALUES (?, ?, ?, ?, ?, ?)
			ON CONFLICT DO UPDATE SET text = excluded.text, language = excluded.language`,
			writer, line.Strokes.Fingerprint(), line.Language, line.Origin, line.Text, []byte(line.Strokes.Pack()))
	})
}

// Lines lists a writer's lines, the oldest first.
func (s *Store) Lines(writer int64) ([]Line, error) {
	return all(s, func(l *Line) []any { return []any{&l.ID, &l.Fingerprint, &l.Language, &l.Origin, &l.Text, &l.Strokes} },
		"SELECT id, fingerprint, language, origin, text, ink FROM lines WHERE writer = ? ORDER BY id", writer)
}

// Relabel changes what a line says.
func (s *Store) Relabel(line int64, text string) error {
	return s.exec("UPDATE lines SET text = ? WHERE id = ?", text, line)
}

// DeleteLine erases the writer's line that has this ink, if there is one.
func (s *Store) DeleteLine(writer int64, strokes ink.Strokes) error {
	return s.exec("DELETE FROM lines WHERE writer = ? AND fingerprint = ?", writer, strokes.Fingerprint())
}
