package format

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// WriteFile leaves the file either whole or as it was, and readable by its owner alone.
func WriteFile(path string, write func(io.Writer) error) error {
	// Renaming over a link or a device would replace it, rather than write to it.
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return fmt.Errorf("%s: not an ordinary file; name a file to write", path)
	}
	target, _ := filepath.EvalSymlinks(path)
	target = cmp.Or(target, path) // a new file
	draft, err := os.CreateTemp(filepath.Dir(target), ".inkfit-*")
	if err != nil {
		return named(path, err)
	}
	defer os.Remove(draft.Name())
	buffered := bufio.NewWriter(draft)
	if err := cmp.Or(write(buffered), buffered.Flush(), draft.Sync(), draft.Close()); err != nil {
		return named(path, err)
	}
	return named(path, os.Rename(draft.Name(), target))
}

// named puts the path that the user gave before an error, in place of the system's own wording.
func named(path string, err error) error {
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathError.Err
	} else if linkError, ok := errors.AsType[*os.LinkError](err); ok {
		err = linkError.Err
	}
	if err == nil {
		return nil
	}
	return fmt.Errorf("%s: %w", path, err)
}
