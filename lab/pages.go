package lab

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"math"
	"math/rand/v2"
	"slices"
	"strings"

	"inkfit/ink"
	"inkfit/models/lm"
	"inkfit/personalize"
	"inkfit/personalize/notes"
	"inkfit/personalize/score"
	"inkfit/store"
)

// Page is lines of known text, placed on one page in points. Stroke ids are unique within it.
type Page []ink.Line

// Strokes is the page's ink, in the order of writing.
func (p Page) Strokes() (strokes ink.Strokes) {
	for _, line := range p {
		strokes = append(strokes, line.Strokes...)
	}
	return strokes
}

// Assemble sets one writer's lines close below one another, at about 2.8 times the height of an x,
// so that ascenders and descenders meet. The page slopes by up to 4 degrees, and each line by a little more.
func Assemble(lines []ink.Line, linesOnPage int, seed uint64) (pages []Page) {
	const sigma, pitch = 3.5, 6.5 // points, σ
	random := rand.New(rand.NewPCG(seed, 0))
	// A few UNIPEN records are one long rule, which on a page is rightly not read.
	lines = slices.DeleteFunc(slices.Clone(lines), func(line ink.Line) bool { return line.Text == "-" })
	for _, hand := range personalize.ByWriter(lines) {
		for group := range slices.Chunk(hand, linesOnPage) {
			page, slope, id := Page{}, 0.07*(2*random.Float64()-1), int64(0)
			for i, line := range group {
				level := ink.Normalize(line.Strokes)
				own := (2*random.Float64() - 1) * min(0.02, 0.8/level.Bounds().Width())
				left, y := 10+3*random.Float64(), 20+pitch*float64(i)+0.6*random.Float64()
				line.Strokes = level.Turned(own).Map(func(p ink.Point) ink.Point { return ink.Point{X: sigma * (p.X + left), Y: sigma * (p.Y + y)} }).Turned(slope)
				for k := range line.Strokes {
					id++
					line.Strokes[k].ID = id
				}
				page = append(page, line)
			}
			pages = append(pages, page)
		}
	}
	return pages
}

// Layout is how well pages were read.
type Layout struct {
	Whole      float64 // percent of lines found with exactly their own strokes
	CER, Alone float64 // on the page, and of the same lines read singly
}

// MeasureLayout reads the pages turned by some degrees.
func MeasureLayout(ctx context.Context, reader *notes.Reader, pages []Page, degrees float64) (Layout, error) {
	inks := make([]ink.Strokes, len(pages))
	for i, page := range pages {
		inks[i] = page.Strokes().Turned(degrees * math.Pi / 180)
	}
	read, err := reader.ReadPages(ctx, inks, nil, nil)
	var total score.Unit
	var whole, lines float64
	for i := 0; err == nil && i < len(pages); i++ {
		var texts score.Line
		for _, line := range pages[i] {
			alone, failure := reader.ReadLine(line.Strokes, 0)
			if err = failure; slices.ContainsFunc(read[i].Lines, func(found notes.Line) bool { return slices.Equal(found.Strokes, alone.Strokes) }) {
				whole++
			}
			texts.Truth, texts.Before, lines = texts.Truth+" "+line.Text, texts.Before+" "+alone.Text, lines+1
		}
		count := score.Count(score.Line{Truth: score.Tidy(texts.Truth), Before: score.Tidy(texts.Before), After: score.Tidy(read[i].Text())})
		total = score.Unit{Characters: total.Characters + count.Characters, Before: total.Before + count.Before, After: total.After + count.After}
	}
	return Layout{100 * whole / lines, 100 * float64(total.After) / float64(total.Characters), 100 * float64(total.Before) / float64(total.Characters)}, err
}

// WriteXournal writes pages as an uncompressed Xournal++ file.
func WriteXournal(w io.Writer, pages []Page) error {
	out := bufio.NewWriter(w)
	fmt.Fprintln(out, `<?xml version="1.0" standalone="no"?><xournal fileversion="4">`)
	for _, page := range pages {
		fmt.Fprintln(out, `<page width="595" height="842"><layer>`)
		for _, s := range page.Strokes() {
			fmt.Fprint(out, `<stroke tool="pen" width="1.4">`)
			for _, p := range append(s.Points[:1:1], s.Points...) { // the format has no stroke of one point
				fmt.Fprintf(out, "%.3f %.3f ", p.X, p.Y)
			}
			fmt.Fprintln(out, "</stroke>")
		}
		fmt.Fprintln(out, "</layer></page>")
	}
	fmt.Fprintln(out, "</xournal>")
	return out.Flush()
}

// MeasureSearch looks up every word of four letters or more in a home that holds the lines as one
// note, and counts by line, in percent.
func MeasureSearch(home *personalize.Home, lines []ink.Line) (recall, precision float64, err error) {
	holders := map[string][]int{}
	for i, line := range lines {
		for _, word := range lm.Words(strings.ToLower(line.Text)) {
			if len(word) >= 4 && !strings.ContainsAny(word, "0123456789") && !slices.Contains(holders[word], i+1) {
				holders[word] = append(holders[word], i+1)
			}
		}
	}
	var wanted, found, right float64
	for word, numbers := range holders {
		hits, err := notes.Search(home, store.Writer{}, word)
		if err != nil {
			return 0, 0, err
		}
		wanted, found = wanted+float64(len(numbers)), found+float64(len(hits))
		right += float64(len(slices.DeleteFunc(hits, func(hit notes.Hit) bool { return !slices.Contains(numbers, hit.Line) })))
	}
	return 100 * right / wanted, 100 * right / found, nil
}
