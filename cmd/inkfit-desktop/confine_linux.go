package main

import (
	"os"
	"syscall"

	"github.com/adrg/xdg"
)

// confine has Fyne's preferences and the graphics driver's caches written in a folder, for their
// owner alone. The file dialog's shortcuts would be lost with the usual folder, so they are passed on.
func confine(folder string) error {
	syscall.Umask(0o077)
	for name, value := range map[string]string{
		"XDG_CONFIG_HOME": folder, "XDG_CACHE_HOME": folder,
		"XDG_DESKTOP_DIR": xdg.UserDirs.Desktop, "XDG_DOCUMENTS_DIR": xdg.UserDirs.Documents,
		"XDG_DOWNLOADS_DIR": xdg.UserDirs.Download,
		"XDG_MUSIC_DIR":     xdg.UserDirs.Music, "XDG_PICTURES_DIR": xdg.UserDirs.Pictures, "XDG_VIDEOS_DIR": xdg.UserDirs.Videos,
	} {
		if err := os.Setenv(name, value); err != nil {
			return err
		}
	}
	return nil
}
