// Package notes reads pages of ink, keeps a writer's fixes, and stores and searches notes.
package notes

import (
	"context"
	"fmt"
	"math"
	"sync"

	"inkfit/ink"
	"inkfit/ink/layout"
	"inkfit/models"
	"inkfit/personalize"
	"inkfit/store"
)

// Unread is the kind of ink that lies like a line but does not read as text, such as a formula.
const Unread layout.Kind = "not-read"

// Doubtful is the confidence below which a word is marked.
const Doubtful = 0.6

// Line is a line of a page, read.
type Line struct {
	Text         string      `json:"text"`
	Kind         layout.Kind `json:"kind,omitempty"`
	Milliseconds float64     `json:"ms"`
	Words        []Word      `json:"words,omitempty"`
	Strokes      []int64     `json:"strokes"`
	Direction    float64     `json:"direction,omitempty"` // radians clockwise

	Ink                 ink.Strokes `json:"-"` // as it lies on the page
	Unit                float64     `json:"-"` // the size of its writing
	certainty, surprise float64
}

// Word is a word of a line.
type Word struct {
	models.Word
	Fixed bool `json:"fixed,omitempty"` // its text is the writer's own
}

// Upright is the line's ink, turned to run from left to right.
func (l Line) Upright() ink.Strokes {
	if l.Direction == 0 {
		return l.Ink
	}
	return l.Ink.Turned(-l.Direction)
}

// Reader reads pages. Several goroutines may use it at once.
type Reader struct {
	Model personalize.Model // behind a Library's reader
	lines *models.Reader
	known *sync.Map // lines already read, by their strokes; nil when nothing is remembered
}

// NewReader reads each page afresh.
func NewReader(lines *models.Reader) *Reader { return &Reader{lines: lines} }

// NewLiveReader remembers lines, so a page that is being written costs only the lines that changed.
func NewLiveReader(lines *models.Reader) *Reader { return &Reader{lines: lines, known: &sync.Map{}} }

// ReadLine reads ink that is known to be one line of writing.
func (r *Reader) ReadLine(strokes ink.Strokes, direction float64) (Line, error) {
	line, key := Line{Strokes: strokes.IDs(), Direction: direction, Ink: strokes}, ""
	if r.known != nil {
		key = fmt.Sprint(strokes.Fingerprint(), line.Strokes, direction)
		if known, found := r.known.Load(key); found {
			return known.(Line), nil
		}
	}
	reading, err := r.lines.Read(line.Upright())
	if err != nil {
		return line, err
	}
	line.Text, line.Milliseconds, line.certainty = reading.Text, reading.Milliseconds, reading.Certainty()
	// A starter model's readings of hard writing are as unlike the language as those of a scribble.
	if r.Model.Pack == nil || !r.Model.Pack.Starter {
		line.surprise = reading.Surprise()
	}
	for _, word := range reading.Words() {
		line.Words = append(line.Words, Word{Word: word})
	}
	if r.known != nil {
		r.known.Store(key, line)
	}
	return line, nil
}

// ReadPage finds a page's lines and their direction, and reads them, in reading order.
// Ink that is not writing comes with a kind and no text.
func (r *Reader) ReadPage(ctx context.Context, strokes ink.Strokes, fixes []store.Fix) ([]Line, error) {
	lines, err := r.readUpright(ctx, strokes)
	if err == nil {
		lines, err = r.rereadTurned(ctx, strokes, lines)
	}
	if err == nil {
		lines, err = r.withHeadlines(strokes, lines)
	}
	if err == nil {
		lines, err = r.keepWriting(lines)
	}
	if err == nil {
		err = r.applyFixes(lines, fixes)
	}
	return lines, err
}

// readAlong lays out and reads strokes as running in one direction.
func (r *Reader) readAlong(ctx context.Context, strokes ink.Strokes, direction float64) ([]Line, error) {
	// The recognizer levels a slight slope itself. Steps keep a page's readings steady as it grows.
	const step = math.Pi / 18
	found := layout.Lines(strokes, direction)
	lines, direction := make([]Line, len(found)), step*math.Round(direction/step)+0
	return lines, models.OnAllCores(len(found), func(i int) (err error) {
		lines[i] = Line{Kind: found[i].Kind, Strokes: found[i].Strokes.IDs(), Direction: direction, Ink: found[i].Strokes}
		if err = ctx.Err(); err == nil && found[i].Kind == "" {
			lines[i], err = r.ReadLine(found[i].Strokes, direction)
		}
		lines[i].Unit = found[i].Unit
		return err
	})
}
