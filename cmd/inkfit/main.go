// Command inkfit learns a person's handwriting and reads their notes, from the command line.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"runtime/debug"
	"syscall"

	"github.com/alecthomas/kong"
	"github.com/willabides/kongplete"

	"inkfit/assets"
)

// Exit statuses.
const (
	failure    = 1
	wrongUsage = 2
)

// collectEagerlyAt is in bytes. Without it, garbage may double the memory that the largest files need.
const collectEagerlyAt = 1 << 30

type commandLine struct {
	Home    string           `placeholder:"DIR" help:"Where writers and notes are kept. The default is INKFIT_HOME, then the platform's data folder."`
	JSON    bool             `name:"json" help:"Print the result as JSON."`
	Seed    uint64           `default:"1" help:"Changes the random choices."`
	Version kong.VersionFlag `help:"Print the version."`

	Demo        demoCommand                  `cmd:"" help:"Run the whole job in a throwaway home, on a synthetic sample writer or on your lines."`
	Import      importCommand                `cmd:"" help:"Store labelled lines under a writer."`
	Personalize personalizeCommand           `cmd:"" help:"Fine-tune on a writer's lines, and print the report."`
	Evaluate    evaluateCommand              `cmd:"" help:"Score labelled lines that the model was not trained on."`
	Cohort      cohortCommand                `cmd:"" help:"Train on each writer's first lines and score the rest."`
	Read        readCommand                  `cmd:"" help:"Print the text of note files or lines files."`
	Inspect     inspectCommand               `cmd:"" help:"Count a file's pages, pen strokes and lines."`
	Export      exportCommand                `cmd:"" help:"Save a file's reading as txt, md, pdf, svg or inkml."`
	Notes       notesCommand                 `cmd:"" help:"Store notes for searching, and list or delete them."`
	Search      searchCommand                `cmd:"" help:"Find words in the stored notes."`
	Writers     writersCommand               `cmd:"" help:"List, rename, export, restore or delete writers."`
	Lexicon     lexiconCommand               `cmd:"" help:"List or edit a writer's own words."`
	Prompts     promptsCommand               `cmd:"" help:"Print sentences to copy in your own note app."`
	Languages   languagesCommand             `cmd:"" help:"List the languages that can be read, and install or remove packs of more."`
	Completion  kongplete.InstallCompletions `cmd:"" help:"Print the commands that set up completion in your shell."`
}

func main() {
	if os.Getenv("GOMEMLIMIT") == "" {
		debug.SetMemoryLimit(collectEagerlyAt)
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop) // a second interrupt ends the program at once
	os.Exit(run(ctx, os.Args[1:], os.Stdout, os.Stderr))
}

func run(ctx context.Context, arguments []string, stdout, stderr io.Writer) int {
	var line commandLine
	parser := kong.Must(&line, kong.Name("inkfit"), kong.Description("Learns your handwriting and reads your notes, offline."),
		kong.Writers(stdout, stderr), kong.Vars{"version": assets.Version}, kong.ConfigureHelp(kong.HelpOptions{Compact: true}))
	kongplete.Complete(parser)
	command, err := parser.Parse(arguments)
	if err != nil {
		fmt.Fprintf(stderr, "inkfit: %v; see inkfit --help\n", err)
		return wrongUsage
	}
	e := &environment{ctx: ctx, folder: line.Home, json: line.JSON, seed: line.Seed, stdout: stdout, stderr: stderr}
	defer e.close()
	if err := command.Run(e); errors.Is(err, context.Canceled) {
		fmt.Fprintln(stderr, "inkfit: interrupted; the unfinished work was not stored")
		return failure
	} else if err != nil {
		e.complain(err)
		return failure
	}
	return 0
}
