//go:build e2e

// Package packaging tests inkfit as it is installed.
package packaging

import (
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"
	"time"

	"inkfit/ink/format"
	"inkfit/ink/synth"
	"inkfit/internal/check"
	"inkfit/personalize"
)

// installation runs the installed programs under strace, with nothing on their PATH.
type installation struct {
	*testing.T
	prefix, outputs, traces string
}

func (i installation) command(program string, arguments ...string) *exec.Cmd {
	watch := []string{"-f", "-ff", "--seccomp-bpf", "-y", "-s", "999", "-e", "trace=%file,socket", "-o", filepath.Join(i.traces, "process")}
	command := exec.Command("strace", append(append(watch, filepath.Join(i.prefix, "bin", program)), arguments...)...)
	command.Dir, command.Stderr, command.SysProcAttr = i.outputs, os.Stderr, &syscall.SysProcAttr{Setpgid: true}
	command.Env = []string{
		"PATH=/nonexistent", "LANG=en_US.UTF-8", "HOME=" + i.TempDir(), "INKFIT_HOME=" + filepath.Join(i.outputs, "home"),
		"DISPLAY=" + os.Getenv("DISPLAY"), "XAUTHORITY=" + os.Getenv("XAUTHORITY"),
	}
	return command
}

var (
	changesAFile = regexp.MustCompile(`^(open\w*\(.*O_(WRONLY|RDWR|CREAT)|(creat|mkdir|mknod|rename|link|symlink|unlink|rmdir|truncate|f?chmod)\w*\()`)
	// A path, after the folder that it is relative to, if the call takes one.
	pathArgument = regexp.MustCompile(`(?:<([^>]*)>, )?"([^"]*)"`)
)

// checkTraces gives the number of changes to files.
func (i installation) checkTraces() (changes int) {
	for _, trace := range check.Must(filepath.Glob(filepath.Join(i.traces, "*"))) {
		for call := range strings.Lines(string(check.Must(os.ReadFile(trace)))) {
			if strings.HasPrefix(call, "socket(") && !strings.HasPrefix(call, "socket(AF_UNIX") {
				i.Errorf("a network socket: %s", call)
			}
			if !changesAFile.MatchString(call) {
				continue
			}
			changes++
			for _, argument := range pathArgument.FindAllStringSubmatch(call, -1) {
				path := argument[2]
				if !filepath.IsAbs(path) {
					path = filepath.Join(argument[1], path)
				}
				if !strings.HasPrefix(path, i.outputs) && !strings.HasPrefix(path, "/dev/") && !strings.HasPrefix(path, "/proc/") {
					i.Errorf("a change outside the home and the outputs: %s", call)
				}
			}
		}
	}
	return changes
}

func TestTheInstalledProgramsStandAloneAndKeepToThemselves(t *testing.T) {
	defer syscall.Umask(syscall.Umask(0))
	i := installation{t, filepath.Join(t.TempDir(), "a prefix"), t.TempDir(), t.TempDir()}
	install := exec.Command("make", "-C", "..", "install", "PREFIX=~/a prefix")
	install.Env = append(os.Environ(), "HOME="+filepath.Dir(i.prefix))
	for _, name := range []string{"GOENV", "GOPATH", "GOCACHE"} { // these stay where they were
		install.Env = append(install.Env, name+"="+strings.TrimSpace(string(check.Must(exec.Command("go", "env", name).Output()))))
	}
	if output, err := install.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	entry := string(check.Must(os.ReadFile(filepath.Join(i.prefix, "share/applications/inkfit.desktop"))))
	if !strings.Contains(entry, `Exec="`+i.prefix+`/bin/inkfit-desktop"`) {
		t.Errorf("the menu cannot find the program:\n%s", entry)
	}
	notices := string(check.Must(os.ReadFile(filepath.Join(i.prefix, "share/doc/inkfit/NOTICES"))))
	for _, part := range []string{"ONNX Runtime", "Noto Sans Tamil", "fyne.io/fyne/v2", "github.com/mattn/go-sqlite3"} {
		if !strings.Contains(notices, "==== "+part) {
			t.Errorf("the notices lack %s", part)
		}
	}

	check.OK(t, format.WriteFile(filepath.Join(i.outputs, "lines.jsonl"), func(w io.Writer) error {
		return format.WriteLines(w, synth.SampleLines(personalize.Prompts("en")[:12], 1))
	}))
	for _, line := range []string{
		"import --writer ada lines.jsonl", "personalize --writer ada --report report.html", "read --writer ada lines.jsonl",
		"export --writer ada --format pdf -o lines.pdf lines.jsonl", "notes add --writer ada lines.jsonl", "search the",
		"writers export --writer ada -o ada.inkfit-writer", "writers delete --writer ada",
	} {
		if err := i.command("inkfit", strings.Fields(line)...).Run(); err != nil {
			t.Fatalf("inkfit %s: %v", line, err)
		}
	}

	window := i.command("inkfit-desktop")
	check.OK(t, window.Start())
	stop := time.AfterFunc(2*time.Minute, func() { _ = syscall.Kill(-window.Process.Pid, syscall.SIGKILL) }) // Wait then says so
	defer stop.Stop()
	// The keys go in a command of their own, or xdotool would send their release to a window that has gone.
	for _, script := range []string{"search --sync --onlyvisible --name inkfit windowfocus --sync sleep 2", "key ctrl+q"} {
		if output, err := exec.Command("timeout", strings.Fields("90 xdotool "+script)...).CombinedOutput(); err != nil {
			t.Errorf("xdotool %s: %v: %s", script, err, output)
		}
	}
	check.OK(t, window.Wait())

	if i.checkTraces() == 0 {
		t.Error("the traces show no file being written")
	}
	check.OK(t, filepath.Walk(i.outputs, func(path string, info fs.FileInfo, err error) error {
		if err == nil && path != i.outputs && info.Mode().Perm()&0o077 != 0 {
			t.Errorf("others may use %s: %v", path, info.Mode())
		}
		return err
	}))
}
