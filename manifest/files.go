package manifest

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
)

// spareMark is in the name of a file that is being written, or that was moved out of the way.
const spareMark = ".spare-"

// A file is one that an installation keeps in its own folder.
type file struct {
	path    string
	content []byte
	mode    fs.FileMode
}

// inPlace reports whether the file is there as it should be.
func (f file) inPlace() bool {
	info, err := os.Stat(f.path)
	if err != nil || info.Size() != int64(len(f.content)) || f.mode&0o100 != 0 && !executable(info) {
		return false
	}
	content, err := os.ReadFile(f.path)
	return err == nil && bytes.Equal(content, f.content)
}

// write puts the file in place at one stroke, so that a browser never finds half of it. Only the content is carried
// over, which also leaves behind the mark that macOS and Windows put on a download.
func (f file) write() error {
	if err := os.MkdirAll(filepath.Dir(f.path), 0o755); err != nil {
		return err
	}
	fresh, err := os.CreateTemp(filepath.Dir(f.path), filepath.Base(f.path)+spareMark)
	if err != nil {
		return err
	}
	defer os.Remove(fresh.Name())
	_, err = fresh.Write(f.content)
	if err = errors.Join(err, fresh.Close(), os.Chmod(fresh.Name(), f.mode)); err != nil {
		return err
	}
	if err = os.Rename(fresh.Name(), f.path); err == nil || runtime.GOOS != windows {
		return err
	}
	// Windows lets a running program be renamed, though not replaced. A later run sweeps it up.
	aside := fresh.Name() + "-old"
	if info, statErr := os.Stat(f.path); statErr != nil || info.IsDir() || os.Rename(f.path, aside) != nil {
		return err
	}
	if err = os.Rename(fresh.Name(), f.path); err != nil {
		return errors.Join(err, os.Rename(aside, f.path))
	}
	return nil
}

// spares lists what [file.write] has left beside the path.
func spares(path string) []string {
	dir := filepath.Dir(path)
	entries, _ := os.ReadDir(dir)
	var found []string
	for _, entry := range entries {
		if strings.HasPrefix(entry.Name(), filepath.Base(path)+spareMark) {
			found = append(found, filepath.Join(dir, entry.Name()))
		}
	}
	return found
}

func executable(info fs.FileInfo) bool { return runtime.GOOS == windows || info.Mode()&0o111 != 0 }

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// missingFolders lists the folders that writing the file would create.
func missingFolders(path string) []string {
	var missing []string
	for dir := filepath.Dir(path); !exists(dir) && dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		missing = append(missing, dir)
	}
	return missing
}

// extensionFiles are the extension's files, as they are to be unpacked.
func (in *installer) extensionFiles() ([]file, error) {
	var files []file
	err := fs.WalkDir(in.Extension, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		content, err := fs.ReadFile(in.Extension, name)
		files = append(files, file{filepath.Join(in.report.Extension, filepath.FromSlash(name)), content, 0o644})
		return err
	})
	return files, err
}

// binaryFile is the copy of the host that browsers start. The original may be in Downloads, or be gone after `go run`.
func (in *installer) binaryFile() (file, error) {
	content, err := os.ReadFile(in.Binary)
	return file{in.report.Binary, content, 0o755}, err
}
