package main

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"inkfit/personalize/export"
	"inkfit/personalize/notes"
	"inkfit/personalize/report"
	"inkfit/store"
)

type notesCommand struct {
	List   listNotesCommand  `cmd:"" default:"withargs" help:"List the stored notes."`
	Add    addNotesCommand   `cmd:"" help:"Store note files, or those in folders. What is unchanged is skipped."`
	Delete deleteNoteCommand `cmd:"" help:"Delete a stored note. Its file stays."`
}

type addNotesCommand struct {
	readerFlags
	Watch bool     `help:"Keep following the files and folders until interrupted."`
	Paths []string `arg:""`
}

type added struct {
	Added     []string `json:"added"`
	Unchanged int      `json:"unchanged"`
	Failed    int      `json:"failed"`
}

func (c addNotesCommand) Run(e *environment) error {
	model, _, err := e.model(c.readerFlags)
	if err != nil {
		return err
	}
	e.warnOfStarter(model)
	var files []string
	var failures []error
	for _, path := range c.Paths {
		found, err := notes.Files(path)
		files, failures = append(files, found...), append(failures, err)
	}
	result, err := c.add(e, files)
	if result.Added != nil {
		text := fmt.Sprintf("Read %s; %d unchanged.\n", report.Count(len(result.Added), "note"), result.Unchanged)
		failures = append(failures, e.print(result, text))
	}
	if err = errors.Join(append(failures, err)...); !c.Watch || result.Added == nil {
		return err
	} else if err != nil {
		e.complain(err)
	}
	notes.Watch(e.ctx, c.Paths, time.Second, func(file string) {
		result, err := c.add(e, []string{file})
		if len(result.Added) > 0 {
			err = e.print(result, "Read "+file+".\n")
		}
		if err != nil && e.ctx.Err() == nil {
			e.complain(err)
		}
	})
	return nil
}

// add goes on past a bad file. The result's list is nil if it could not begin.
func (c addNotesCommand) add(e *environment, files []string) (result added, err error) {
	home, writer, err := e.writer(c.Writer)
	if err != nil {
		return result, err
	}
	library := notes.Library{Home: home, Writer: writer}
	defer library.Close()
	var failures []error
	result.Added = []string{}
	for _, file := range files {
		library.Progress = e.progress("Reading " + printable(file))
		switch _, changed, err := library.Add(e.ctx, file, c.Lang); {
		case e.ctx.Err() != nil:
			return result, e.ctx.Err()
		case err != nil:
			result.Failed, failures = result.Failed+1, append(failures, err)
		case changed:
			result.Added = append(result.Added, file)
		default:
			result.Unchanged++
		}
	}
	return result, errors.Join(failures...)
}

type listNotesCommand struct {
	Writer string `placeholder:"W" help:"Without it, the notes that belong to no writer."`
}

func (c listNotesCommand) notes(e *environment) ([]store.Note, error) {
	home, writer, err := e.writer(c.Writer)
	if err != nil {
		return nil, err
	}
	return home.Notes(writer.ID)
}

func (c listNotesCommand) Run(e *environment) error {
	stored, err := c.notes(e)
	if err != nil {
		return err
	}
	rows := [][]string{{"note", "pages", "file"}}
	for _, note := range stored {
		rows = append(rows, []string{note.Name, fmt.Sprint(note.Pages), note.Source})
	}
	return e.print(map[string]any{"notes": stored}, report.Columns(rows))
}

type deleteNoteCommand struct {
	Writer string `placeholder:"W" help:"Without it, among the notes that belong to no writer."`
	Note   string `arg:"" help:"Its name or its file, as listed."`
}

func (c deleteNoteCommand) Run(e *environment) error {
	stored, err := listNotesCommand{c.Writer}.notes(e)
	if err != nil {
		return err
	}
	stored = slices.DeleteFunc(stored, func(note store.Note) bool { return note.Name != c.Note && (note.Source != c.Note || c.Note == "") })
	if len(stored) != 1 {
		return fmt.Errorf("%s called %q; `inkfit notes` lists them, with their files", report.Count(len(stored), "note"), c.Note)
	}
	if err := e.opened.DeleteNote(stored[0].ID); err != nil {
		return err
	}
	return e.print(map[string]any{"deleted": stored[0].Name}, "Deleted "+stored[0].Name+".\n")
}

type searchCommand struct {
	Writer string   `placeholder:"W" help:"Only this writer's notes; without it, all."`
	Lang   string   `placeholder:"L" help:"Only notes in this language."`
	Ink    string   `placeholder:"FILE" help:"Also save an HTML page that shows the ink of the best hits."`
	Query  []string `arg:"" help:"Words that must all be in one line. Case and accents do not matter."`
}

func (c searchCommand) Run(e *environment) error {
	home, writer, err := e.writer(c.Writer)
	if err == nil && c.Lang != "" {
		_, err = home.Packs.For(c.Lang)
	}
	if err == nil {
		err = notes.RefreshAll(e.ctx, home, writer, e.progress("Reading notes again"))
	}
	if err != nil {
		return err
	}
	hits, err := notes.Search(home, writer, strings.Join(c.Query, " "))
	hits = slices.DeleteFunc(hits, func(hit notes.Hit) bool { return c.Lang != "" && hit.Language != c.Lang })
	if err == nil && c.Ink != "" {
		err = export.SaveHits(c.Ink, home, hits)
	}
	if err != nil {
		return err
	}
	var text strings.Builder
	for _, hit := range hits {
		fmt.Fprintf(&text, "%s, page %d, line %d: %s\n", hit.Note, hit.Page, hit.Line, hit.Text)
	}
	return e.print(map[string]any{"hits": hits}, text.String())
}
