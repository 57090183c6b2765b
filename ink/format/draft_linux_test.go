package format

import (
	"io"
	"os"
	"path/filepath"
	"testing"

	"inkfit/internal/check"
)

func TestAFileBeingWrittenHasNoName(t *testing.T) {
	path := filepath.Join(t.TempDir(), "out")
	probe, err := namelessDraft(path)
	if err != nil {
		t.Skip("this disk has no nameless files: ", err)
	}
	probe.Close()
	check.OK(t, WriteFile(path, func(io.Writer) error {
		if entries := check.Must(os.ReadDir(filepath.Dir(path))); len(entries) > 0 {
			t.Errorf("a kill would leave %v", entries)
		}
		return nil
	}))
}
