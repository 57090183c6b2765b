package synth

import (
	"image"
	"slices"

	"inkfit/ink"
)

// skeleton is a glyph's centre line: edges between tips and junctions.
type skeleton struct {
	edges []edge
	dots  []ink.Point
}

type edge struct {
	ends   [2]int // nodes
	points []ink.Point
	length float64
}

// bitmap is a glyph's pixels, with an empty border.
type bitmap struct {
	set    []bool
	width  int
	around [8]int // offsets of the neighbours, clockwise from above
}

func newBitmap(picture *image.Alpha) bitmap {
	w := picture.Stride
	b := bitmap{make([]bool, len(picture.Pix)), w, [8]int{-w, 1 - w, 1, w + 1, w, w - 1, -1, -w - 1}}
	for i, alpha := range picture.Pix {
		b.set[i] = alpha > 50 // low, so that hairlines stay whole
	}
	return b
}

func (b bitmap) pixels() (pixels []int) {
	for i, set := range b.set {
		if set {
			pixels = append(pixels, i)
		}
	}
	return pixels
}

// thin peels the glyph to one pixel's width (Guo and Hall, 1989), and returns the number of
// layers peeled, which is about half the width of the thickest stroke.
func (b bitmap) thin() (layers int) {
	count := func(conditions ...bool) (n int) {
		for _, condition := range conditions {
			if condition {
				n++
			}
		}
		return n
	}
	pixels := b.pixels()
	for before := 0; before != len(pixels); layers++ {
		before = len(pixels)
		for side := 0; side < 8; side += 4 {
			var peeled []int
			for _, i := range pixels {
				var p [8]bool
				for k := range p {
					p[k] = b.set[i+b.around[(k+side)%8]]
				}
				crossings := count(!p[0] && (p[1] || p[2]), !p[2] && (p[3] || p[4]), !p[4] && (p[5] || p[6]), !p[6] && (p[7] || p[0]))
				filled := min(count(p[7] || p[0], p[1] || p[2], p[3] || p[4], p[5] || p[6]), count(p[0] || p[1], p[2] || p[3], p[4] || p[5], p[6] || p[7]))
				if inside := (p[4] || p[5] || !p[7]) && p[6]; crossings == 1 && filled >= 2 && filled <= 3 && !inside {
					peeled = append(peeled, i)
				}
			}
			for _, i := range peeled {
				b.set[i] = false
			}
			pixels = slices.DeleteFunc(pixels, func(i int) bool { return !b.set[i] })
		}
	}
	return layers
}

// linked lists a pixel's neighbours. A diagonal one does not count if a straight one leads to it.
func (b bitmap) linked(i int) (neighbours []int) {
	for k, offset := range b.around {
		if b.set[i+offset] && (k%2 == 0 || !b.set[i+b.around[k-1]] && !b.set[i+b.around[(k+1)%8]]) {
			neighbours = append(neighbours, i+offset)
		}
	}
	return neighbours
}

// skeletonOf thins a glyph and follows what is left. Its points are in pixels.
func skeletonOf(picture *image.Alpha) skeleton {
	b := newBitmap(picture)
	layers := b.thin()
	point := func(i int) ink.Point { return ink.Point{X: float64(i % b.width), Y: float64(i / b.width)} }
	var s skeleton
	pixels, walked := b.pixels(), map[[2]int]bool{}
	// Tips and junctions start edges. After them only rings are left, which start at their top.
	for _, rings := range []bool{false, true} {
		for _, start := range pixels {
			neighbours := b.linked(start)
			if len(neighbours) == 0 && rings {
				s.dots = append(s.dots, point(start))
			}
			for _, next := range neighbours {
				if (len(neighbours) == 2) != rings || walked[[2]int{start, next}] {
					continue
				}
				points, at := []ink.Point{point(start)}, start
				for {
					walked[[2]int{at, next}], walked[[2]int{next, at}] = true, true
					points = append(points, point(next))
					onward := b.linked(next)
					if len(onward) != 2 || next == start {
						break
					}
					at, next = next, onward[0]+onward[1]-at
				}
				s.edges = append(s.edges, edge{[2]int{start, next}, smoothed(points), ink.Stroke{Points: points}.Length()})
			}
		}
	}
	s.simplify(float64(layers) + 1)
	return s
}

// simplify removes what thinning invents: spurs at corners, and the short bridge that it makes
// of a crossing. Both are about as long as the stroke is thick.
func (s *skeleton) simplify(thickness float64) {
	slices.SortStableFunc(s.edges, func(a, b edge) int { return int(a.length - b.length) })
	for len(s.edges) > 0 {
		degree := map[int]int{}
		for _, e := range s.edges {
			degree[e.ends[0]]++
			degree[e.ends[1]]++
		}
		i := slices.IndexFunc(s.edges, func(e edge) bool {
			return e.length < thickness && max(degree[e.ends[0]], degree[e.ends[1]]) > 2
		})
		if i < 0 {
			return
		}
		gone := s.edges[i].ends
		s.edges = slices.Delete(s.edges, i, i+1)
		for k := range s.edges {
			for side, node := range s.edges[k].ends {
				if node == gone[1] {
					s.edges[k].ends[side] = gone[0]
				}
			}
		}
	}
}

// smoothed takes the staircase out of a run of pixels, and keeps every third.
func smoothed(pixels []ink.Point) (points []ink.Point) {
	for i := range pixels {
		if i%3 != 0 && i != len(pixels)-1 {
			continue
		}
		reach, mean := min(2, i, len(pixels)-1-i), ink.Point{}
		for n, p := range pixels[i-reach : i+reach+1] {
			mean = mean.Towards(p, 1/float64(n+1))
		}
		points = append(points, mean)
	}
	return points
}
