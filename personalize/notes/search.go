package notes

import (
	"cmp"
	"encoding/json"
	"maps"
	"slices"
	"unicode/utf8"

	"inkfit/ink"
	"inkfit/models"
	"inkfit/personalize"
	"inkfit/store"
)

// leastScore is the share of the beam below which another reading is not searched.
const leastScore = 0.002

// terms are the ways in which a line's words may be found. The transcript always comes first.
func terms(line Line) (list []store.Term) {
	for i, word := range line.Words {
		own := folded(word.Text)
		for _, term := range own {
			list = append(list, store.Term{Text: term, Word: i, Score: 0.5 + word.Confidence/2})
		}
		others := slices.Clone(word.Alternatives)
		if next := i + 1; next < len(line.Words) && max(word.Confidence, line.Words[next].Confidence) < 0.9 {
			others = append(others, models.Alternative{Text: word.Text + line.Words[next].Text, Score: 0.1}) // one word, read as two
		}
		for _, other := range others {
			for _, term := range folded(other.Text) {
				if other.Score >= leastScore && utf8.RuneCountInString(term) > 2 && !slices.Contains(own, term) {
					list = append(list, store.Term{Text: term, Word: i, Score: other.Score / 2})
				}
			}
		}
	}
	return list
}

// wordStrokes is what a stored line keeps beside its text, to show the ink of a hit.
type wordStrokes struct {
	Direction float64   `json:"direction"`
	Words     [][]int64 `json:"words"`
}

func storedLine(line Line) (stored wordStrokes) {
	stored.Direction = line.Direction
	for _, word := range line.Words {
		stored.Words = append(stored.Words, word.Strokes)
	}
	return stored
}

// Hit is a line that holds every word of a query. Pages and lines count from 1.
type Hit struct {
	Note     string  `json:"note"`
	Page     int     `json:"page"`
	Line     int     `json:"line"`
	Text     string  `json:"text"`
	Score    float64 `json:"score"`
	Words    []int   `json:"words"` // the places in the line, from 0, of those that matched
	NoteID   int64   `json:"-"`
	Language string  `json:"-"`

	reading json.RawMessage
}

// Search finds lines, the best first, in one writer's notes or, for the zero writer, in all.
func Search(home *personalize.Home, writer store.Writer, query string) ([]Hit, error) {
	var found map[int64]Hit
	for _, term := range folded(query) {
		matches, err := home.Matches(writer.ID, term)
		if err != nil {
			return nil, err
		}
		narrowed := map[int64]Hit{}
		for _, match := range matches {
			earlier, held := found[match.Line]
			if found == nil {
				earlier, held = Hit{Score: 1}, true
			}
			if hit := narrowed[match.Line]; held {
				narrowed[match.Line] = Hit{Score: max(hit.Score, earlier.Score*match.Score), Words: slices.Concat(earlier.Words, hit.Words, []int{match.Word})}
			}
		}
		found = narrowed
	}
	ids := slices.SortedFunc(maps.Keys(found), func(a, b int64) int { return cmp.Or(cmp.Compare(found[b].Score, found[a].Score), cmp.Compare(a, b)) })
	lines, err := home.NoteLines(ids)
	hits := make([]Hit, len(lines))
	for i, line := range lines {
		words := slices.Compact(slices.Sorted(slices.Values(found[line.ID].Words)))
		hits[i] = Hit{line.NoteName, line.Page + 1, line.Number + 1, line.Text, found[line.ID].Score, words, line.Note, line.Language, line.Reading}
	}
	return hits, err
}

// Ink is the hit's line, upright: the words that matched, and the rest.
func (h Hit) Ink(home *personalize.Home) (matched, rest ink.Strokes, err error) {
	var stored wordStrokes
	if err := json.Unmarshal(h.reading, &stored); err != nil {
		return nil, nil, err
	}
	page, err := home.Page(h.NoteID, h.Page-1)
	for i, ids := range stored.Words {
		if word := page.Only(ids).Turned(-stored.Direction); slices.Contains(h.Words, i) {
			matched = append(matched, word...)
		} else {
			rest = append(rest, word...)
		}
	}
	return matched, rest, err
}
