package ink

const (
	nearbyColumns = 3
	nearbyRows    = 5
	densityCell   = 0.8 // σ
	densityReach  = 6.0 // σ above and below the midline
	densityRows   = int(2*densityReach/densityCell) + nearbyRows + 1
)

// density is a coarse picture of a line. It shows each point the ink around it, such as a dot
// above or a loop that closes, whenever that ink was written.
type density struct {
	left  float64
	cells []float32 // [columns, densityRows]
}

func newDensity(path []Point, owners []int32) density {
	box := Stroke{Points: path}.Bounds()
	d := density{box.Min.X, make([]float32, (int(box.Width()/densityCell)+nearbyColumns+2)*densityRows)}
	for i, p := range path {
		if owners[i] >= 0 {
			corner, weights := d.locate(p)
			for k, offset := range cornerOffsets {
				d.cells[corner+offset] += weights[k]
			}
		}
	}
	for i, mass := range d.cells {
		d.cells[i] = 3 * mass / (mass + 2) // retraced ink is not much darker
	}
	return d
}

var cornerOffsets = [4]int{0, 1, densityRows, densityRows + 1}

// locate gives the cell above and left of p, and p's share in the four cells around it.
func (d density) locate(p Point) (corner int, weights [4]float32) {
	x := (p.X-d.left)/densityCell + nearbyColumns/2
	y := (float64(clip(p.Y, densityReach))+densityReach)/densityCell + nearbyRows/2
	right, down := float32(x-float64(int(x))), float32(y-float64(int(y)))
	return int(x)*densityRows + int(y),
		[4]float32{(1 - right) * (1 - down), (1 - right) * down, right * (1 - down), right * down}
}

// around fills out, [nearbyColumns, nearbyRows], with the picture centred on p.
func (d density) around(p Point, out []float32) {
	corner, w := d.locate(p)
	for column := range nearbyColumns {
		c := d.cells[corner+(column-nearbyColumns/2)*densityRows-nearbyRows/2:]
		for row := range nearbyRows {
			out[column*nearbyRows+row] = w[0]*c[row] + w[1]*c[row+1] + w[2]*c[row+densityRows] + w[3]*c[row+densityRows+1]
		}
	}
}
