package ui

import (
	"bytes"
	"encoding/binary"
	"io"
	"log"
	"slices"
	"sync"
	_ "unsafe" // for go:linkname

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"
	"github.com/go-text/typesetting/fontscan"

	"inkfit/assets"
)

// A theme has one font for each style, and Fyne takes what that lacks from a font map of its own,
// to which it offers no way to add. These are that map, and a test shows that they still are.
var (
	//go:linkname fallbacks fyne.io/fyne/v2/internal/painter.fm
	fallbacks *fontscan.FontMap
	//go:linkname fallbacksLoaded fyne.io/fyne/v2/internal/painter.loaded
	fallbacksLoaded bool
	//go:linkname fallbacksLock fyne.io/fyne/v2/internal/painter.fontScanLock
	fallbacksLock sync.Mutex
)

// LoadFonts has Fyne fall back on the built-in fonts, and then on the system's, whose index is kept
// in a folder. It works while the window opens; Fyne waits for it before measuring any text.
func LoadFonts(folder string) {
	fallbacksLock.Lock()
	go func() {
		defer fallbacksLock.Unlock()
		fallbacks, fallbacksLoaded = fontscan.NewFontMap(log.New(io.Discard, "", 0)), true
		for _, script := range assets.Scripts {
			face, err := font.ParseTTF(bytes.NewReader(withLineBox(script.Font())))
			if err != nil {
				panic(err) // it was built in
			}
			// Named as an early choice for sans-serif, it comes before fonts such as Unifont, which cannot join letters.
			fallbacks.AddFace(face, fontscan.Location{File: string(script)}, font.Description{Family: "DejaVu Sans", Aspect: face.Describe().Aspect})
		}
		_ = fallbacks.UseSystemFonts(folder) // the built-in fonts serve without them
	}()
}

// The room above and below the baseline, in ems. Fyne clips text to the theme font's line, and Noto
// Sans leaves 0.29 below, where the subscript consonants of Kannada, Odia and Telugu need 0.5.
const lineAscent, lineDescent = 1.07, 0.5

// withLineBox is a copy of a built-in TrueType font with that room. Every font gets the same,
// since Fyne takes a text's baseline from the font of its first character.
func withLineBox(ttf []byte) []byte {
	loader, err := opentype.NewLoader(bytes.NewReader(ttf))
	if err != nil {
		panic(err)
	}
	var tables []opentype.Table
	named := map[string][]byte{}
	for _, tag := range slices.Sorted(slices.Values(loader.Tables())) {
		content, _ := loader.RawTable(tag) // the loader listed it
		tables, named[tag.String()] = append(tables, opentype.Table{Tag: tag, Content: content}), content
	}
	em := float64(binary.BigEndian.Uint16(named["head"][18:]))
	for _, fields := range [][]byte{named["hhea"][4:], named["OS/2"][68:]} { // ascender, then descender
		binary.BigEndian.PutUint16(fields, uint16(lineAscent*em))
		binary.BigEndian.PutUint16(fields[2:], uint16(int16(-lineDescent*em)))
	}
	return opentype.WriteTTF(tables)
}
