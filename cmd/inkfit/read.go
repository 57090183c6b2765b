package main

import (
	"cmp"
	"errors"
	"fmt"

	"inkfit/ink/format"
	"inkfit/personalize/export"
	"inkfit/personalize/notes"
	"inkfit/personalize/report"
)

// readFiles reads every file that it can, and joins the errors of the rest. A file among the writer's
// notes keeps its fixes and, unless one is asked for, its language. The documents' pages are in step
// with those read.
func (e *environment) readFiles(flags readerFlags, paths ...string) (pages []notes.Page, inks []format.Page, err error) {
	library, err := e.library(flags.Writer)
	if err != nil {
		return nil, nil, err
	}
	defer library.Close()
	var failures []error
	for _, path := range paths {
		document, err := format.Read(path)
		if err != nil {
			failures = append(failures, err)
			continue
		}
		language, fixes, err := library.FileFixes(path)
		if err != nil {
			return nil, nil, err
		}
		reader, err := library.Reader(e.ctx, cmp.Or(flags.Lang, language))
		if err != nil {
			return nil, nil, err
		}
		read, err := reader.ReadDocument(e.ctx, document, fixes, e.progress("Reading"))
		if err != nil {
			return nil, nil, err
		}
		e.warnOfStarter(reader.Model)
		pages, inks = append(pages, read...), append(inks, document.Pages...)
	}
	return pages, inks, errors.Join(failures...)
}

type readCommand struct {
	readerFlags
	Files []string `arg:"" help:"Note files or lines files."`
}

func (c readCommand) Run(e *environment) error {
	pages, _, err := e.readFiles(c.readerFlags, c.Files...)
	if err != nil && pages == nil {
		return err
	}
	return errors.Join(e.print(map[string]any{"pages": append([]notes.Page{}, pages...)}, notes.Text(pages)), err)
}

type inspectCommand struct {
	readerFlags
	File string `arg:""`
}

func (c inspectCommand) Run(e *environment) error {
	pages, inks, err := e.readFiles(c.readerFlags, c.File)
	if err != nil {
		return err
	}
	type counts struct {
		Strokes int `json:"strokes"`
		Lines   int `json:"lines"`
	}
	result, rows := make([]counts, len(pages)), [][]string{{"page", "strokes", "lines"}}
	for i, page := range pages {
		result[i].Strokes = inks[i].Drawn
		for _, line := range page.Lines {
			if line.Kind == "" {
				result[i].Lines++
			}
		}
		rows = append(rows, []string{fmt.Sprint(i + 1), fmt.Sprint(result[i].Strokes), fmt.Sprint(result[i].Lines)})
	}
	return e.print(map[string]any{"pages": result}, report.Columns(rows))
}

type exportCommand struct {
	readerFlags
	Format string `required:"" enum:"txt,md,pdf,svg,inkml" placeholder:"F" help:"txt, md, pdf, svg or inkml."`
	Output string `short:"o" required:"" placeholder:"OUT"`
	File   string `arg:""`
}

func (c exportCommand) Run(e *environment) error {
	pages, _, err := e.readFiles(c.readerFlags, c.File)
	if err == nil {
		err = export.Save(c.Output, c.Format, pages, c.File)
	}
	if err != nil {
		return err
	}
	return e.print(map[string]any{"output": c.Output, "pages": len(pages)}, fmt.Sprintf("Wrote %s to %s.\n", report.Count(len(pages), "page"), c.Output))
}
