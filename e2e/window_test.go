//go:build e2e

package e2e

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"inkfit/ink"
	"inkfit/ink/render"
	"inkfit/personalize"
)

// Where things lie in the window, which has no frame under Xvfb.
var (
	teachPad  = ink.Box{Min: ink.Point{X: 215, Y: 315}, Max: ink.Point{X: 1240, Y: 405}}
	firstWord = [2]int{935, 178}
)

const patience = 90 * time.Second

// window is the real program, driven through the X server. home is a second connection to its store.
type window struct {
	*testing.T
	folder  string
	home    *personalize.Home
	user    string // the program's HOME
	process *exec.Cmd
}

func newWindow(t *testing.T) *window {
	w := &window{T: t, folder: t.TempDir(), user: t.TempDir()}
	var err error
	if w.home, err = personalize.Open(w.folder); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if t.Failed() {
			w.screenshot("failed-" + t.Name())
		}
		w.kill()
		w.home.Close()
	})
	return w
}

func (w *window) start(files ...string) {
	w.process = exec.Command("../bin/inkfit-desktop", append([]string{"--home", w.folder}, files...)...)
	w.process.Env, w.process.Stderr = append(os.Environ(), "FYNE_SCALE=1", "HOME="+w.user, "LANG=en_US.UTF-8"), os.Stderr
	if err := w.process.Start(); err != nil {
		w.Fatal(err)
	}
	w.waitFor("the window", func() bool {
		return exec.Command("xdotool", "search", "--onlyvisible", "--name", "inkfit").Run() == nil
	})
	w.xdotool("search --onlyvisible --name inkfit windowmove 0 0 windowfocus")
	w.settle()
}

func (w *window) kill() {
	_ = w.process.Process.Kill() // it may have gone already
	_ = w.process.Wait()
}

func (w *window) xdotool(script string) {
	command := exec.Command("xdotool", "-")
	command.Stdin = strings.NewReader(script + "\n")
	if output, err := command.CombinedOutput(); err != nil {
		w.Fatalf("xdotool: %v: %s", err, output)
	}
}

// settle waits until the program has used no processor time for a moment, and so has drawn
// whatever it was going to.
func (w *window) settle() {
	used := func() string {
		status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/stat", w.process.Process.Pid))
		return strings.Join(strings.Fields(string(status))[13:15], " ")
	}
	for before, tries := "", 0; before != used() && tries < 30; tries++ {
		before = used()
		time.Sleep(150 * time.Millisecond)
	}
}

func (w *window) press(keys string) {
	w.xdotool("key " + keys)
	w.settle()
}

func (w *window) click(x, y int) {
	w.xdotool(fmt.Sprintf("mousemove %d %d click 1", x, y))
	w.settle()
}

func (w *window) enter(text string) {
	w.xdotool("type '" + text + "'")
	w.press("Return")
}

// write replays strokes through the mouse, fitted into a box of the window.
func (w *window) write(strokes ink.Strokes, box ink.Box) {
	w.writeWith("mousedown 1", "mouseup 1", strokes, box)
}

func (w *window) writeWith(down, up string, strokes ink.Strokes, box ink.Box) {
	var script strings.Builder
	for _, s := range render.Fit(strokes, box) {
		for i, p := range s.Points {
			fmt.Fprintf(&script, "mousemove %.0f %.0f\n", p.X, p.Y)
			if i == 0 {
				script.WriteString(down + "\n")
			}
		}
		script.WriteString(up + "\n")
	}
	w.xdotool(script.String())
}

// away takes the focus from the window while work runs, as turning to a terminal does.
func (w *window) away(work func()) {
	w.xdotool("search --maxdepth 0 --name .* windowfocus sleep 1")
	work()
	w.xdotool("search --onlyvisible --name inkfit windowfocus")
	w.settle()
}

func (w *window) waitFor(what string, done func() bool) {
	w.Helper()
	for deadline := time.Now().Add(patience); !done(); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			w.Fatalf("gave up waiting for %s", what)
		}
	}
}

// screenshot saves the window in the folder that INKFIT_SCREENSHOTS names, if it names one.
func (w *window) screenshot(name string) {
	if folder := os.Getenv("INKFIT_SCREENSHOTS"); folder != "" {
		w.settle()
		if output, err := exec.Command("import", "-window", "root", "-crop", "1280x720+0+0", filepath.Join(folder, name+".png")).CombinedOutput(); err != nil {
			w.Errorf("screenshot: %v: %s", err, output)
		}
	}
}

// noteRule is the room on one ruled line of a note.
func noteRule(number int) ink.Box {
	top := 152 + 80*float64(number)
	return ink.Box{Min: ink.Point{X: 215, Y: top}, Max: ink.Point{X: 880, Y: top + 52}}
}
