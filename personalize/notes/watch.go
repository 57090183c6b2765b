package notes

import (
	"context"
	"os"
	"time"
)

// Watch calls changed for each note file under the paths whose size or time differs from when it
// last looked, until ctx ends. It polls, since synced and network folders send no reliable events,
// and waits until a file has stayed the same for one interval, so that none is read half written.
func Watch(ctx context.Context, paths []string, interval time.Duration, changed func(file string)) {
	type stamp struct{ size, modified int64 }
	seen, reported := map[string]stamp{}, map[string]stamp{}
	for ticks := time.Tick(interval); ; {
		for _, path := range paths {
			files, _ := Files(path) // a folder that cannot be listed now may be readable next time
			for _, file := range files {
				info, err := os.Stat(file)
				if err != nil {
					continue
				}
				now := stamp{info.Size(), info.ModTime().UnixNano()}
				if now == seen[file] && now != reported[file] {
					reported[file] = now
					changed(file)
				}
				seen[file] = now
			}
		}
		select {
		case <-ctx.Done():
			return
		case <-ticks:
		}
	}
}
