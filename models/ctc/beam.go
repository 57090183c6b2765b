package ctc

import (
	"cmp"
	"math"
	"slices"
)

// Language scores text as it grows. S is what it remembers of the text so far.
type Language[S any] interface {
	// Next is the log score of adding a class.
	Next(state S, class int) (S, float64)
	// End is the log score of stopping.
	End(state S) float64
}

// Beam is prefix beam search.
type Beam[S any] struct {
	Language Language[S]
	Width    int
	// Floor is the least probability at which a class is tried in a frame, and the least share
	// of the best prefix's score that keeps another. It is why clear ink wins over any language.
	Floor float64
}

// Hypothesis is one reading of the frames.
type Hypothesis struct {
	Label  []int
	Frames []int   // the likeliest frame of each character
	Share  float64 // of the scores of all the readings returned
}

// prefix is a node of the tree of labels tried so far.
type prefix[S any] struct {
	parent, child, sibling int32
	class, frame           int32
	state                  S
	factor                 float64 // the language's score for the last class
	strongest              float64 // the score that set frame
	slot, slotFrame        int32   // its place among the candidates, valid in that frame only
}

// candidate scores the paths that spell a prefix, by whether they end in a blank.
type candidate struct {
	prefix         int32
	blank, written float64
}

func (c candidate) total() float64 { return c.blank + c.written }

func bestFirst(a, b candidate) int { return cmp.Compare(b.total(), a.total()) }

// Search returns at most Width readings, the best first.
func (b Beam[S]) Search(probabilities []float32, classes int, start S) []Hypothesis {
	frames := len(probabilities) / classes
	tree := append(make([]prefix[S], 0, 2*frames), prefix[S]{state: start, slotFrame: -1})
	beam, next, tried := []candidate{{blank: 1}}, []candidate{}, []int32{}
	for t := range int32(frames) {
		row := probabilities[int(t)*classes:][:classes]
		tried = tried[:0]
		for class, p := range row[1:] {
			if p > float32(b.Floor) {
				tried = append(tried, int32(class+1))
			}
		}
		next = next[:0]
		entry := func(id int32) *candidate {
			if node := &tree[id]; node.slotFrame != t {
				node.slot, node.slotFrame, next = int32(len(next)), t, append(next, candidate{prefix: id})
			}
			return &next[tree[id].slot]
		}
		for _, c := range beam {
			last, stay := tree[c.prefix].class, entry(c.prefix)
			stay.blank += c.total() * (float64(row[Blank]) + leastProbability)
			stay.written += c.written * float64(row[last])
			for _, class := range tried {
				reach := c.total()
				if class == last {
					reach = c.blank
				}
				if reach *= float64(row[class]); reach <= b.Floor*b.Floor*20 {
					continue
				}
				id := b.extend(&tree, c.prefix, class)
				if entry(id).written += reach * tree[id].factor; reach > tree[id].strongest {
					tree[id].strongest, tree[id].frame = reach, t
				}
			}
		}
		slices.SortFunc(next, bestFirst)
		best := next[0].total()
		beam = beam[:0]
		for _, c := range next[:min(len(next), b.Width)] {
			if c.total() > best*b.Floor/4 {
				beam = append(beam, candidate{c.prefix, c.blank / best, c.written / best})
			}
		}
	}
	return b.finish(tree, beam)
}

// extend finds or makes the child of a prefix.
func (b Beam[S]) extend(tree *[]prefix[S], parent, class int32) int32 {
	nodes := *tree
	for id := nodes[parent].child; id != 0; id = nodes[id].sibling {
		if nodes[id].class == class {
			return id
		}
	}
	state, score := b.Language.Next(nodes[parent].state, int(class))
	child := prefix[S]{parent: parent, sibling: nodes[parent].child, class: class, state: state, factor: math.Exp(score), slotFrame: -1}
	nodes[parent].child = int32(len(nodes))
	*tree = append(nodes, child)
	return int32(len(nodes))
}

func (b Beam[S]) finish(tree []prefix[S], beam []candidate) []Hypothesis {
	sum := 0.0
	for i, c := range beam {
		beam[i] = candidate{prefix: c.prefix, blank: c.total() * math.Exp(b.Language.End(tree[c.prefix].state))}
		sum += beam[i].blank
	}
	slices.SortStableFunc(beam, bestFirst)
	hypotheses := make([]Hypothesis, len(beam))
	for i, c := range beam {
		length := 0
		for id := c.prefix; id != 0; id = tree[id].parent {
			length++
		}
		h := Hypothesis{make([]int, length), make([]int, length), c.total() / sum}
		for id := c.prefix; id != 0; id = tree[id].parent {
			length--
			h.Label[length], h.Frames[length] = int(tree[id].class), int(tree[id].frame)
		}
		hypotheses[i] = h
	}
	return hypotheses
}
