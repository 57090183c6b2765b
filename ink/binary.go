package ink

import (
	"encoding/binary"
	"errors"
	"math"
	"slices"
)

// Packed is ink as the store holds it, without loss. Each stroke is, little-endian: an int64 id,
// a uint32 count of points, a byte whose two lowest bits say whether times and pressures follow,
// then float64 x and y for each point, the times, and the pressures.
type Packed []byte

const strokeHeader = 13

// Pack is the inverse of Unpack.
func (strokes Strokes) Pack() Packed {
	size := 0
	for _, s := range strokes {
		size += strokeHeader + 8*(2*len(s.Points)+len(s.Times)+len(s.Pressures))
	}
	packed := make(Packed, 0, size)
	for _, s := range strokes {
		packed = binary.LittleEndian.AppendUint32(binary.LittleEndian.AppendUint64(packed, uint64(s.ID)), uint32(len(s.Points)))
		packed = append(packed, byte(min(1, len(s.Times))|min(1, len(s.Pressures))<<1))
		for _, p := range s.Points {
			packed = appendFloats(packed, p.X, p.Y)
		}
		packed = appendFloats(appendFloats(packed, s.Times...), s.Pressures...)
	}
	return packed
}

func appendFloats(data []byte, values ...float64) []byte {
	for _, value := range values {
		data = binary.LittleEndian.AppendUint64(data, math.Float64bits(value))
	}
	return data
}

var errDamaged = errors.New("stored ink is damaged")

// Unpack checks the ink as it reads it.
func (packed Packed) Unpack() (strokes Strokes, err error) {
	next := func() (value float64) {
		value, packed = math.Float64frombits(binary.LittleEndian.Uint64(packed)), packed[8:]
		return value
	}
	take := func(count int) (values []float64) {
		for values = slices.Grow(values, count); len(values) < count; {
			values = append(values, next())
		}
		return values
	}
	for len(packed) > 0 {
		if len(packed) < strokeHeader || packed[12] > 3 {
			return nil, errDamaged
		}
		id, count := int64(binary.LittleEndian.Uint64(packed)), int(binary.LittleEndian.Uint32(packed[8:]))
		times, pressures := count*int(packed[12]&1), count*int(packed[12]>>1)
		if packed = packed[strokeHeader:]; count == 0 || len(packed)/8 < 2*count+times+pressures {
			return nil, errDamaged
		}
		points := make([]Point, count)
		for i := range points {
			if points[i] = (Point{next(), next()}); !points[i].Valid() {
				return nil, errDamaged
			}
		}
		strokes = append(strokes, Stroke{id, points, take(times), take(pressures)})
	}
	return strokes, nil
}
