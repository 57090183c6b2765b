// Package export writes read pages as text, Markdown, PDF, SVG and InkML.
package export

import (
	"fmt"
	"io"
	"os"

	"inkfit/ink/format"
	"inkfit/personalize/notes"
)

// Formats are the names of the formats, which are also their files' extensions.
var Formats = []string{"txt", "md", "pdf", "svg", "inkml"}

var writers = map[string]func(io.Writer, []notes.Page) error{
	"txt": func(w io.Writer, pages []notes.Page) error {
		_, err := io.WriteString(w, notes.Text(pages))
		return err
	},
	"md": writeMarkdown, "pdf": writePDF, "svg": writeSVG, "inkml": writeInkML,
}

// Save writes pages to path. It refuses to write over source, the file that they came from.
func Save(path, kind string, pages []notes.Page, source string) error {
	write := writers[kind]
	if write == nil {
		return fmt.Errorf("%s: cannot export as %q; the formats are %v", path, kind, Formats)
	}
	if err := Spare(path, source); err != nil {
		return err
	}
	return format.WriteFile(path, func(w io.Writer) error { return write(w, pages) })
}

// Spare fails if writing to output would replace one of the inputs, under whatever name.
func Spare(output string, inputs ...string) error {
	target, missing := os.Stat(output)
	for _, input := range inputs {
		if source, err := os.Stat(input); missing == nil && err == nil && os.SameFile(source, target) {
			return fmt.Errorf("%s: this is the file being read, which is never changed; choose another name", output)
		}
	}
	return nil
}
