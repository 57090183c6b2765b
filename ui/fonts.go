package ui

import (
	"bytes"
	"encoding/binary"
	"io"
	"log"
	"slices"
	"sync"
	_ "unsafe" // for go:linkname

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"
	"github.com/go-text/typesetting/font"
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
	// Given copies by the theme, Fyne would parse both those and its own.
	for _, usual := range []fyne.Resource{theme.DefaultTextFont(), theme.DefaultTextBoldFont(), theme.DefaultTextItalicFont(), theme.DefaultTextBoldItalicFont()} {
		setLineBox(usual.Content())
	}
	fallbacksLock.Lock()
	go func() {
		defer fallbacksLock.Unlock()
		fallbacks, fallbacksLoaded = fontscan.NewFontMap(log.New(io.Discard, "", 0)), true
		for _, script := range assets.Scripts {
			face, err := font.ParseTTF(bytes.NewReader(setLineBox(script.Font())))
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

// setLineBox writes that room into a built-in TrueType font, and returns it. Every font gets the
// same, since Fyne takes a text's baseline from the font of its first character.
func setLineBox(ttf []byte) []byte {
	tables := map[string][]byte{}
	for entry := range slices.Chunk(ttf[12:][:16*binary.BigEndian.Uint16(ttf[4:])], 16) { // tag, checksum, offset, length
		tables[string(entry[:4])] = ttf[binary.BigEndian.Uint32(entry[8:]):]
	}
	em := float64(binary.BigEndian.Uint16(tables["head"][18:]))
	for _, fields := range [][]byte{tables["hhea"][4:], tables["OS/2"][68:]} { // ascender, then descender
		binary.BigEndian.PutUint16(fields, uint16(lineAscent*em))
		binary.BigEndian.PutUint16(fields[2:], uint16(int16(-lineDescent*em)))
	}
	return ttf
}
