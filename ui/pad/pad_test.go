package pad

import (
	"fmt"
	"image"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/test"

	"inkfit/ink"
)

func shown(t testing.TB, strokes ink.Strokes, density float32) *Pad {
	test.NewTempApp(t)
	p := New(fyne.NewSize(720, 1040), nil, strokes, &Tools{})
	window := test.NewTempWindow(t, container.NewStack(p))
	for _, w := range fyne.CurrentApp().Driver().AllWindows() {
		w.Canvas().(test.WindowlessCanvas).SetScale(density)
	}
	window.Content().Refresh()
	return p
}

func at(x, y float32) *desktop.MouseEvent {
	return &desktop.MouseEvent{PointEvent: fyne.PointEvent{Position: fyne.NewPos(x, y), AbsolutePosition: fyne.NewPos(x+100, y+50)}, Button: desktop.MouseButtonPrimary}
}

func (p *Pad) stroke(x, y, toX, toY float32) {
	p.MouseDown(at(x, y))
	p.MouseMoved(at(toX, toY))
	p.MouseUp(at(toX, toY))
}

func (p *Pad) inked(x, y float64) bool {
	pixel := image.Pt(int(x*p.tiles.scale), int(y*p.tiles.scale))
	corner := pixel.Div(tileSide).Mul(tileSide)
	return p.tiles.pictures[corner] != nil && p.tiles.inPlace(corner).RGBAAt(pixel.X, pixel.Y).A > 200
}

func TestNoDotOrStrokeIsLost(t *testing.T) {
	p, told := shown(t, nil, 1), ""
	p.OnChanged = func(added, _ ink.Strokes) { told += fmt.Sprint(added[0].Points) }
	p.stroke(5, 5, 5, 5)

	p.MouseDown(at(10, 10)) // leaves the pad, and is released outside it
	p.MouseOut()
	p.Dragged(&fyne.DragEvent{PointEvent: at(-30, 12).PointEvent})
	p.DragEnd()

	p.MouseDown(at(20, 20)) // its release is never reported
	p.MouseIn(&desktop.MouseEvent{})

	if told != "[{5 5}][{10 10} {-30 12}][{20 20}]" || !p.inked(5, 5) {
		t.Error(told)
	}
}

func TestErasingClearingUndoAndRedoShowAtAnyDensity(t *testing.T) {
	for _, density := range []float32{1, 2} {
		p, states := shown(t, nil, density), ""
		note := func() { states += fmt.Sprint(len(p.Strokes()), p.inked(200, 100), p.inked(200, 300), "; ") }
		p.stroke(10, 100, 400, 100)
		p.stroke(10, 300, 400, 300)
		p.tools.Erasing = true
		for _, step := range []func(){func() { p.stroke(50, 20, 50, 180) }, p.Clear, p.tools.Undo, p.tools.Undo, p.tools.Redo} {
			note()
			step()
		}
		if note(); p.tiles.scale != float64(density) || states != "2 true true; 1 false true; 0 false false; 1 false true; 2 true true; 1 false true; " {
			t.Errorf("density %g, drawn at %g: %s", density, p.tiles.scale, states)
		}
	}
}

// BenchmarkPenMove is the cost of one event, with a stroke begun and ended every 40.
func BenchmarkPenMove(b *testing.B) {
	for _, count := range []int{0, 2000} {
		b.Run(fmt.Sprint(count, " strokes"), func(b *testing.B) {
			var strokes ink.Strokes
			for i := range count {
				x, y := float64(i%50*14), float64(i/50*25)
				strokes = append(strokes, ink.Stroke{ID: int64(i), Points: []ink.Point{{X: x, Y: y}, {X: x + 9, Y: y + 18}, {X: x + 12, Y: y}}})
			}
			p := shown(b, strokes, 1)
			for i := 0; b.Loop(); i++ {
				if i%40 == 0 {
					p.MouseDown(at(300, 500))
				}
				p.MouseMoved(at(float32(300+i%40*4), float32(500+i%7*3)))
			}
		})
	}
}

func TestAHeldKeyWritesOnlyWhereThePointerIs(t *testing.T) {
	p := shown(t, nil, 1)
	hover := func(x, y float32) { p.MouseMoved(&desktop.MouseEvent{PointEvent: at(x, y).PointEvent}) }
	hover(5, 5)
	p.tools.Hold(true)
	hover(20, 30)
	p.tools.Hold(false)
	hover(40, 40)
	p.MouseOut()
	p.tools.Hold(true)
	p.tools.Hold(false)
	if strokes := p.Strokes(); len(strokes) != 1 || fmt.Sprint(strokes[0].Points) != "[{5 5} {20 30}]" {
		t.Error(strokes)
	}
}
