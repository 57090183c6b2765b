//go:build e2e

package e2e

import (
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"inkfit/assets"
	"inkfit/ink/format"
	"inkfit/ink/synth"
	"inkfit/internal/check"
	"inkfit/personalize"
	"inkfit/personalize/notes"
	"inkfit/store"
)

// pick chooses a row of the file dialog, counted from 0 below its link to the parent folder.
func (w *window) pick(row int) {
	w.click(500, 217+39*row)
	w.click(1033, 600)
}

func TestAPackIsInstalledTaughtAndUsedBesideTheCommandLine(t *testing.T) {
	w := newWindow(t)
	documents := filepath.Join(w.user, "Documents")
	check.OK(t, os.CopyFS(filepath.Join(documents, "cipher"), os.DirFS(check.CipherPack(t, assets.Files, nil))),
		format.WriteFile(filepath.Join(documents, "note.jsonl"), func(out io.Writer) error {
			return format.WriteLines(out, synth.SampleLines([]string{"the violin is in the attic"}, 1))
		}))
	w.start()
	writer := w.welcome("Ada")
	w.press("ctrl+0")
	w.click(1200, 55)
	w.pick(0)
	w.waitFor("the pack", func() bool { return slices.Contains(w.home.Packs.InstalledNames(), "cipher") })

	// The window must notice this when it comes back, or the line below would be stored as English.
	w.away(func() { check.OK(t, w.home.SetLanguage(writer.ID, "xx")) })
	w.press("ctrl+1")
	var label string
	w.waitFor("a prompt", func() bool { label, _ = w.draft(writer.ID, "teach cipher"); return label != "" })
	english := personalize.Prompts("en")
	plain := english[slices.IndexFunc(english, func(prompt string) bool { return check.Cipher(prompt) == label })]
	written := synth.SampleLines([]string{plain}, 1)[0].Strokes
	w.writeWith("keydown Shift_L", "keyup Shift_L", written, teachPad)
	w.press("ctrl+Return")
	w.waitFor("the line", func() bool { return len(check.Must(w.home.Lines(writer.ID))) == 1 })
	if line := check.Must(w.home.Lines(writer.ID))[0]; line.Language != "xx" || line.Text != label || len(line.Strokes.Strokes) != len(written) {
		t.Errorf("stored %q in %s, with %d of %d strokes", line.Text, line.Language, len(line.Strokes.Strokes), len(written))
	}

	w.press("ctrl+o")
	w.pick(1)
	w.waitFor("the note", func() bool { return len(check.Must(notes.Search(w.home, store.Writer{}, check.Cipher("the")))) == 1 })
	w.xdotool("key ctrl+q")
	check.OK(t, w.process.Wait(), filepath.WalkDir(w.user, func(path string, entry os.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && strings.Contains(string(check.Must(os.ReadFile(path))), documents) {
			t.Errorf("%s records a folder that was visited", path)
		}
		return err
	}))
}
