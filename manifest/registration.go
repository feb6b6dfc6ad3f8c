package manifest

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// A registration is what a browser finds in its place: the manifest itself, or on Windows the manifest's path.

// registration is ours.
func (in *installer) registration() []byte {
	if in.os == windows {
		return []byte(in.windowsManifest().path)
	}
	return in.manifest()
}

func (in *installer) windowsManifest() file {
	return file{filepath.Join(in.home, manifestName), in.manifest(), 0o644}
}

// isOurs reports whether the registration leads to this installation, whichever version wrote it.
func (in *installer) isOurs(registration []byte) bool {
	var m hostManifest
	return bytes.Equal(registration, in.registration()) ||
		parseJSON(registration, &m) == nil && m.Path == in.report.Binary
}

func (in *installer) readPlace(place string) ([]byte, error) {
	if in.os == windows {
		value, err := in.registry.get(place)
		return []byte(value), err
	}
	return os.ReadFile(place)
}

func (in *installer) writePlace(place string, registration []byte) error {
	if in.os == windows {
		return in.registry.set(place, string(registration))
	}
	return file{place, registration, 0o644}.write()
}

func (in *installer) removePlace(place string) error {
	if in.os == windows {
		return in.registry.remove(place)
	}
	return os.Remove(place)
}

// shown is the place as a person would look for it.
func (s system) shown(place string) string {
	if s.os == windows {
		return `HKCU\` + place
	}
	return place
}

// missingKeys lists the parents that setting the key would create.
func (s system) missingKeys(key string) []string {
	var missing []string
	for i := strings.LastIndex(key, `\`); i > 0; i = strings.LastIndex(key, `\`) {
		key = key[:i]
		if _, err := s.registry.get(key); !errors.Is(err, fs.ErrNotExist) {
			break
		}
		missing = append(missing, key)
	}
	return missing
}
