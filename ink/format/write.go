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
	"syscall"
)

// WriteFile leaves the file either whole or as it was, and readable by its owner alone.
func WriteFile(path string, write func(io.Writer) error) error {
	// Renaming over a link or a device would replace it, rather than write to it.
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return fmt.Errorf("%s: not an ordinary file; name a file to write", path)
	}
	target, _ := filepath.EvalSymlinks(path)
	err := named(path, replace(cmp.Or(target, path), write))
	switch {
	case errors.Is(err, syscall.ENOSPC), errors.Is(err, syscall.EDQUOT), errors.Is(err, syscall.EFBIG):
		return fmt.Errorf("%w; nothing was written; free some disk space, or name a file on another disk", err)
	case errors.Is(err, fs.ErrPermission), errors.Is(err, syscall.EROFS):
		return fmt.Errorf("%w; name a file in a folder that you can write to", err)
	}
	return err
}

// draft is a file being written, which takes its target's name only once it is whole.
type draft struct {
	*os.File
	publish func() error
}

// unfinished starts the name of a draft that needs one.
const unfinished = "inkfit-unfinished-"

func replace(target string, write func(io.Writer) error) error {
	file, err := namelessDraft(target)
	if err != nil {
		// This system or disk has no nameless files, so a killed process leaves its draft in sight.
		if file.File, err = os.CreateTemp(filepath.Dir(target), unfinished); err != nil {
			return err
		}
		defer os.Remove(file.Name())
		file.publish = func() error {
			if err := file.Close(); err != nil { // Windows renames no open file
				return err
			}
			return os.Rename(file.Name(), target)
		}
	}
	defer file.Close()
	buffered := bufio.NewWriter(file)
	if err := cmp.Or(write(buffered), buffered.Flush(), file.Sync()); err != nil {
		return err
	}
	if err := file.publish(); err != nil {
		return err
	}
	// Until its folder is synced, a power cut can lose the new name. Not every system can do that.
	if folder, err := os.Open(filepath.Dir(target)); err == nil {
		_ = folder.Sync()
		folder.Close()
	}
	return nil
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
