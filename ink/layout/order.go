package layout

import (
	"cmp"
	"math"
	"slices"
)

// readingOrder goes down the page, and finishes one column before the next.
func readingOrder(rows []*row) (ordered []*row) {
	heights := map[*row]float64{}
	for _, r := range rows {
		heights[r] = r.midline(r.box.Min.X)
	}
	slices.SortStableFunc(rows, func(a, b *row) int { return cmp.Compare(heights[a], heights[b]) })
	for len(rows) > 0 {
		block, left, right := leadingColumns(rows)
		if block == 0 {
			// Rows side by side, too few to be columns, go from left to right.
			for block = 1; block < len(rows) && heights[rows[block]]-heights[rows[0]] < 2.5*rows[0].unit() && gap(rows[0].box, rows[block].box) > 0; {
				block++
			}
			ordered = append(ordered, slices.SortedStableFunc(slices.Values(rows[:block]), leftFirst)...)
		} else {
			ordered = slices.Concat(ordered, readingOrder(left), readingOrder(right))
		}
		rows = rows[block:]
	}
	return ordered
}

func leftFirst(a, b *row) int { return cmp.Compare(a.box.Min.X, b.box.Min.X) }

// leadingColumns finds the longest run of rows from the top that a gutter parts into two columns
// standing side by side.
func leadingColumns(rows []*row) (block int, left, right []*row) {
	const fewestInColumn, longestRun = 2, 120
	for end := 2 * fewestInColumn; end <= min(len(rows), longestRun); end++ {
		across := slices.SortedStableFunc(slices.Values(rows[:end]), leftFirst)
		reach, parted := math.Inf(-1), false
		for i, r := range across {
			if i > 0 && r.box.Min.X > reach {
				if parted = true; min(i, end-i) >= fewestInColumn && sideBySide(across[:i], across[i:]) {
					block, left, right = end, across[:i], across[i:]
					break
				}
			}
			reach = max(reach, r.box.Max.X)
		}
		if !parted {
			break
		}
	}
	return block, left, right
}

func sideBySide(left, right []*row) bool {
	a, b := left[0].box, right[0].box
	for _, r := range left {
		a = a.Union(r.box)
	}
	for _, r := range right {
		b = b.Union(r.box)
	}
	// A narrow column of bullets or numbers belongs with the text beside it.
	return a.Width() > 10*left[0].unit() && min(a.Max.Y, b.Max.Y)-max(a.Min.Y, b.Min.Y) > 0.5*min(a.Height(), b.Height())
}
