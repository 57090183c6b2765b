package ink

import (
	"encoding/binary"
	"errors"
	"math"
)

// Packed is ink as the store holds it, without loss. Each stroke is, little-endian: an int64 id,
// a uint32 count of points, a byte whose two lowest bits say whether times and pressures follow,
// then float64 x and y for each point, the times, and the pressures.
type Packed []byte

const strokeHeader = 13

// Pack is the inverse of Unpack.
func (strokes Strokes) Pack() (packed Packed) {
	add := func(values ...float64) {
		for _, value := range values {
			packed = binary.LittleEndian.AppendUint64(packed, math.Float64bits(value))
		}
	}
	for _, s := range strokes {
		packed = binary.LittleEndian.AppendUint32(binary.LittleEndian.AppendUint64(packed, uint64(s.ID)), uint32(len(s.Points)))
		packed = append(packed, byte(min(1, len(s.Times))|min(1, len(s.Pressures))<<1))
		for _, p := range s.Points {
			add(p.X, p.Y)
		}
		add(s.Times...)
		add(s.Pressures...)
	}
	return packed
}

// Unpack checks the ink as it reads it.
func (packed Packed) Unpack() (strokes Strokes, err error) {
	damaged := errors.New("stored ink is damaged")
	take := func(count int) (values []float64) {
		for ; count > 0; count, packed = count-1, packed[8:] {
			values = append(values, math.Float64frombits(binary.LittleEndian.Uint64(packed)))
		}
		return values
	}
	for len(packed) > 0 {
		if len(packed) < strokeHeader {
			return nil, damaged
		}
		id, count := int64(binary.LittleEndian.Uint64(packed)), int(binary.LittleEndian.Uint32(packed[8:]))
		times, pressures := count*int(packed[12]&1), count*int(packed[12]>>1&1)
		if packed = packed[strokeHeader:]; count == 0 || len(packed)/8 < 2*count+times+pressures {
			return nil, damaged
		}
		points, xy := make([]Point, count), take(2*count)
		for i := range points {
			if points[i] = (Point{xy[2*i], xy[2*i+1]}); !points[i].Valid() {
				return nil, damaged
			}
		}
		strokes = append(strokes, Stroke{id, points, take(times), take(pressures)})
	}
	return strokes, nil
}
