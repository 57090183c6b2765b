package format

import (
	"fmt"

	"inkfit/ink"
)

// Limits on a file of ink. They lie far above any real notebook, and keep one within 2 GB of memory.
const (
	MaxFileBytes = 512 << 20 // packed or unpacked
	MaxPages     = 10000
	MaxStrokes   = 1500000
	MaxPoints    = 30000000 // a time or a pressure counts as half of one

	MaxPageStrokes = 100000
	MaxPagePoints  = 5000000

	MaxNesting      = 200                 // of XML
	MaxElementBytes = 64 << 20            // one XML tag or text, such as an embedded picture
	MaxRnoteItem    = 2 * MaxElementBytes // bytes; Rnote does not compress a picture

	MaxRecords     = 200000 // of a lines file that is read whole
	MaxRecordBytes = 16 << 20
	MaxLineStrokes = 20000
	MaxLabelLength = 5000 // characters
)

func tooLarge(limit int64) error { return fmt.Errorf("larger than the limit of %d MiB", limit>>20) }

func tooMany(what string, limit int) error {
	return fmt.Errorf("more %s than the limit of %d; split it into smaller files", what, limit)
}

// tally counts the ink that a file has given so far.
type tally struct{ strokes, numbers int }

func (t *tally) add(strokes ...ink.Stroke) error {
	for _, s := range strokes {
		t.strokes, t.numbers = t.strokes+1, t.numbers+2*len(s.Points)+len(s.Times)+len(s.Pressures)
	}
	switch {
	case t.strokes > MaxStrokes:
		return tooMany("strokes", MaxStrokes)
	case t.numbers > 2*MaxPoints:
		return tooMany("points", MaxPoints)
	}
	return nil
}
