// Command inkfit-desktop is inkfit's window.
package main

import (
	"os"
	"path/filepath"
	"runtime"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/app"
	"github.com/alecthomas/kong"

	"inkfit/assets"
	"inkfit/personalize"
	"inkfit/ui"
)

func main() {
	var options struct {
		Home  string   `placeholder:"DIR" help:"Where writers and notes are kept."`
		Files []string `arg:"" optional:"" help:"Note files to open."`
	}
	command := kong.Parse(&options, kong.Description("Learns your handwriting and reads your notes, offline."))
	if runtime.GOOS == "linux" && os.Getenv("DISPLAY") == "" {
		command.Fatalf("there is no display to open a window on; the inkfit command works without one")
	}
	home, err := filepath.Abs(personalize.Folder(options.Home))
	command.FatalIfErrorf(err)
	caches := filepath.Join(home, "window")
	command.FatalIfErrorf(confine(caches))
	ui.LoadFonts(caches)
	app.SetMetadata(fyne.AppMetadata{
		ID: "app.inkfit.desktop", Name: "inkfit", Version: assets.Version,
		Icon: fyne.NewStaticResource("icon.png", assets.Icon), Migrations: map[string]bool{"fyneDo": true},
	})
	ui.Run(app.New(), home, options.Files)
}
