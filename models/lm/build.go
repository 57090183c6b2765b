package lm

import (
	"cmp"
	"encoding/binary"
	"maps"
	"math"
	"slices"

	"inkfit/models/ctc"
)

// gram packs up to MaxOrder symbols, the last in the lowest byte. No symbol is 0, so sorting
// grams orders them by length, and within a length by their context.
type gram uint64

func (g gram) context() gram { return g >> 8 }

// shorter drops the first symbol of a gram of the given length.
func (g gram) shorter(length int) gram { return g & (1<<(8*(length-1)) - 1) }

type entry struct {
	count       float64
	probability float64
	worth       float64 // nats that the text would lose without it
	backoff     float64
}

// Build makes the file of a model of at most the given order and number of n-grams. It smooths
// by absolute discounting, and keeps the n-grams that say the most beyond their shorter forms.
func Build(text string, order, size int) []byte {
	characters, levels := countGrams(ctc.Units(text), order)
	var worths []float64
	for length := 1; length <= order; length++ {
		smooth(levels, length)
	}
	for length := order; length >= 1; length-- {
		for g, e := range levels[length] {
			parent := levels[length-1][g.context()]
			parent.worth, worths = max(parent.worth, e.worth), append(worths, e.worth)
		}
	}
	slices.Sort(worths)
	for _, level := range levels[2:] {
		if len(worths) > size {
			maps.DeleteFunc(level, func(_ gram, e *entry) bool { return e.worth <= worths[len(worths)-size] })
		}
	}
	for length := 2; length <= order; length++ {
		setBackoffs(levels, length)
	}
	return encode(characters, levels)
}

// countGrams gives the 255 commonest characters, and the n-grams of them by length.
func countGrams(text string, order int) ([]rune, []map[gram]*entry) {
	frequency := map[rune]int{}
	for _, r := range text {
		frequency[r]++
	}
	characters := slices.SortedFunc(maps.Keys(frequency), func(a, b rune) int { return cmp.Or(frequency[b]-frequency[a], int(a-b)) })
	characters = characters[:min(len(characters), 255)]
	symbols := map[rune]gram{}
	for i, r := range characters {
		symbols[r] = gram(i + 1)
	}
	levels := []map[gram]*entry{{0: {}}}
	for range order {
		levels = append(levels, map[gram]*entry{})
	}
	add := func(length int, g gram, count float64) {
		if e := levels[length][g]; e != nil {
			e.count += count
		} else {
			levels[length][g] = &entry{count: count}
		}
	}
	window, length := gram(0), 0
	for _, r := range text {
		if symbols[r] == 0 {
			window, length = 0, 0
			continue
		}
		window, length = window.shorter(order)<<8|symbols[r], min(length+1, order)
		add(length, window, 1)
	}
	for length := order; length > 1; length-- {
		for g, e := range levels[length] {
			add(length-1, g.shorter(length), e.count)
		}
	}
	return characters, levels
}

// siblings calls visit with each run of grams that share a context.
func siblings(level map[gram]*entry, visit func(context gram, grams []gram)) {
	for grams := slices.Sorted(maps.Keys(level)); len(grams) > 0; {
		end := 1
		for end < len(grams) && grams[end].context() == grams[0].context() {
			end++
		}
		visit(grams[0].context(), grams[:end])
		grams = grams[end:]
	}
}

func smooth(levels []map[gram]*entry, length int) {
	// Discounts above 1 are right for characters, whose n-grams repeat whenever a word does.
	discount := func(count float64) float64 { return min(0.9*count, 1.2+0.3*math.Log(count)) }
	siblings(levels[length], func(_ gram, grams []gram) {
		total, spared := 0.0, 0.0
		for _, g := range grams {
			total, spared = total+levels[length][g].count, spared+discount(levels[length][g].count)
		}
		for _, g := range grams {
			e, lower := levels[length][g], 1/float64(len(grams))
			if length > 1 {
				lower = levels[length-1][g.shorter(length)].probability
			}
			e.probability = (e.count - discount(e.count) + spared*lower) / total
			e.worth = (e.count - 0.9) * math.Abs(math.Log(e.probability/lower))
		}
	})
}

// setBackoffs makes each context's probabilities sum to 1 again after pruning.
func setBackoffs(levels []map[gram]*entry, length int) {
	var probability func(g gram, length int) float64
	probability = func(g gram, length int) float64 {
		if e := levels[length][g]; e != nil {
			return e.probability
		}
		lower := probability(g.shorter(length), length-1)
		if context := levels[length-1][g.context()]; context != nil {
			return lower * math.Exp(context.backoff)
		}
		return lower
	}
	siblings(levels[length], func(context gram, grams []gram) {
		left, leftBelow := 1.0, 1.0
		for _, g := range grams {
			left, leftBelow = left-levels[length][g].probability, leftBelow-probability(g.shorter(length), length-1)
		}
		levels[length-1][context].backoff = math.Log(max(left, 1e-9) / max(leftBelow, 1e-9))
	})
}

func encode(characters []rune, levels []map[gram]*entry) []byte {
	var grams []gram
	var symbols, costs, backoffs, children []byte
	for _, level := range levels {
		for _, g := range slices.Sorted(maps.Keys(level)) {
			grams, symbols = append(grams, g), append(symbols, byte(g))
			costs = append(costs, byte(min(math.Round(-stepsPerNat*math.Log(level[g].probability)), 255)))
			backoffs = append(backoffs, byte(int8(min(max(math.Round(-stepsPerNat*level[g].backoff), -128), 127))))
		}
	}
	child := 1
	for _, g := range grams {
		children = binary.LittleEndian.AppendUint32(children, uint32(child))
		for child < len(grams) && grams[child].context() == g {
			child++
		}
	}
	children = binary.LittleEndian.AppendUint32(children, uint32(child))
	header := binary.LittleEndian.AppendUint32(binary.LittleEndian.AppendUint32([]byte(magic), uint32(len(characters))), uint32(len(grams)))
	for _, r := range characters {
		header = binary.LittleEndian.AppendUint32(header, uint32(r))
	}
	return slices.Concat(header, symbols, costs, backoffs, children)
}
