//go:build !js

package slots

import (
	"os"
	"path/filepath"
	"runtime"
)

func userMedium(game string) (medium, error) {
	dir, err := dataDir()
	return folder(filepath.Join(dir, game)), err
}

func dataDir() (string, error) {
	switch runtime.GOOS {
	case "windows", "darwin", "ios":
		return os.UserConfigDir() // These keep data and settings in one place.
	}
	if dir := os.Getenv("XDG_DATA_HOME"); filepath.IsAbs(dir) {
		return dir, nil
	}
	home, err := os.UserHomeDir()
	return filepath.Join(home, ".local", "share"), err
}
