package format

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"golang.org/x/sys/unix"
)

// namelessDraft vanishes with the process, however that ends.
func namelessDraft(target string) (draft, error) {
	folder := filepath.Dir(target)
	file, err := os.OpenFile(folder, unix.O_TMPFILE|os.O_WRONLY, 0o600)
	if err != nil {
		return draft{}, err
	}
	handle := fmt.Sprint("/proc/self/fd/", file.Fd())
	if _, err := os.Stat(handle); err != nil {
		return draft{}, errors.Join(err, file.Close())
	}
	link := func(name string) error {
		return unix.Linkat(unix.AT_FDCWD, handle, unix.AT_FDCWD, name, unix.AT_SYMLINK_FOLLOW)
	}
	return draft{file, func() error {
		if err := link(target); !errors.Is(err, fs.ErrExist) {
			return err
		}
		// Only a rename replaces a file, so for an instant the whole draft has a name of its own.
		name := filepath.Join(folder, unfinished+rand.Text())
		if err := link(name); err != nil {
			return err
		}
		defer os.Remove(name)
		return os.Rename(name, target)
	}}, nil
}
