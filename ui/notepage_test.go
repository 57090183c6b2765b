package ui

import (
	"slices"
	"testing"

	"fyne.io/fyne/v2/test"
)

func TestTextIsLevelWithItsInkAndColumnsDoNotInterleave(t *testing.T) {
	test.NewTempApp(t)
	for _, c := range []struct{ levels, want []float32 }{
		{[]float32{10, 15, 90, 190}, []float32{10, 32, 90, 190}},
		{[]float32{10, 170, 10, 170}, []float32{0, 22, 44, 66}},
	} {
		rows := [][]*wordButton{{{}}, {{}}, {{}}, {{}}}
		arrangeWords(rows, c.levels, 200)
		var got []float32
		for _, row := range rows {
			got = append(got, row[0].Position().Y)
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("ink at %v has text at %v", c.levels, got)
		}
	}
}
