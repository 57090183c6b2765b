package store

import "encoding/json"

// NoteLine is a line of a note as it was read. Pages and lines count from 0.
type NoteLine struct {
	ID       int64
	Note     int64
	NoteName string
	Language string
	Page     int
	Number   int
	Text     string
	Reading  json.RawMessage
	Terms    []Term // only for storing
}

// Term is one way in which a word of a line may be found.
type Term struct {
	Text  string
	Word  int
	Score float64
}

// SetPageText replaces what one page was read as.
func (s *Store) SetPageText(note int64, page int, lines []NoteLine) error {
	return s.Atomically(func(s *Store) error {
		if err := s.exec("DELETE FROM note_lines WHERE note = ? AND page = ?", note, page); err != nil {
			return err
		}
		return each(s, lines, func(s *Store, line NoteLine) error {
			id, err := one(s, itself[int64], "INSERT INTO note_lines VALUES (NULL, ?, ?, ?, ?, ?) RETURNING id", note, page, line.Number, line.Text, string(line.Reading))
			if err != nil {
				return err
			}
			return each(s, line.Terms, func(s *Store, term Term) error {
				return s.exec("INSERT INTO terms VALUES (?, ?, ?, ?) ON CONFLICT DO UPDATE SET score = min(1, score + excluded.score)", term.Text, id, term.Word, term.Score)
			})
		})
	})
}

// MarkRead records the model behind a note's stored text.
func (s *Store) MarkRead(note int64, model string) error {
	return s.exec("UPDATE notes SET read_with = ? WHERE id = ?", model, note)
}

// Match is a word that may read as a term.
type Match struct {
	Line  int64
	Word  int
	Score float64
}

// Matches finds a term in one writer's notes or, with 0, in all notes.
func (s *Store) Matches(writer int64, term string) ([]Match, error) {
	return all(s, func(m *Match) []any { return []any{&m.Line, &m.Word, &m.Score} },
		`SELECT line, word, score FROM terms WHERE term = ?1 AND (?2 = 0 OR
			?2 = (SELECT writer FROM note_lines JOIN notes ON notes.id = note WHERE note_lines.id = line))`, term, writer)
}

// NoteLines gives the lines with these ids, in the same order.
func (s *Store) NoteLines(ids []int64) ([]NoteLine, error) {
	list, _ := json.Marshal(ids) // a list of numbers cannot fail
	return all(s, func(l *NoteLine) []any {
		return []any{&l.ID, &l.Note, &l.NoteName, &l.Language, &l.Page, &l.Number, &l.Text, (*[]byte)(&l.Reading)}
	},
		`SELECT note_lines.id, note, name, language, page, number, text, reading FROM json_each(?) AS wanted
			CROSS JOIN note_lines ON note_lines.id = wanted.value CROSS JOIN notes ON notes.id = note ORDER BY wanted.key`, string(list))
}
