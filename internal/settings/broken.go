package settings

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"schai.ru/schai-host/internal/private"
)

// asideMark stands between the file's name and a number, in the name of a file that was set aside.
const asideMark = ".broken-"

// Mendable reports whether the file is broken in a way that [File.Mend] can put right.
func (f *File) Mendable() bool {
	f.mu.Lock()
	defer f.mu.Unlock()
	_, err := f.mended()
	return err == nil
}

// Mend corrects the form of a broken file's faulty lines. It loses no value and no comment.
func (f *File) Mend() error {
	f.mu.Lock()
	defer f.mu.Unlock()
	if _, err := f.read(); err == nil {
		return nil
	}
	err := private.Update(Path(), f.mended)
	if _, worded := errors.AsType[*Error](err); err != nil && !worded {
		return &Error{Path: Path(), cause: unwritable(err)}
	}
	return err
}

func (f *File) mended() ([]byte, error) {
	if _, err := f.read(); f.failure != nil && errors.Is(err, f.failure) {
		if text, ok := mended(decode(f.data)); ok {
			return []byte(text), nil
		}
	}
	return nil, &Error{cause: wording{
		"эту ошибку не получается исправить автоматически", "this mistake cannot be mended automatically",
	}}
}

// SetAside renames a broken file, and starts a new one with its closed sites and its wishes to be asked.
func (f *File) SetAside() error {
	f.mu.Lock()
	defer f.mu.Unlock()
	if _, err := f.read(); err == nil {
		return nil
	}
	path := Path()
	aside := path + asideMark + "1"
	for n := 2; exists(aside); n++ {
		aside = fmt.Sprint(path, asideMark, n)
	}
	err := fs.ErrPermission
	if info, statErr := os.Stat(path); statErr == nil && info.Mode().IsRegular() {
		err = os.Rename(path, aside)
	}
	if err == nil {
		err = private.Replace(path, []byte(safeguards(decode(f.data))))
	}
	if err != nil {
		return &Error{Path: path, cause: unwritable(err)}
	}
	return nil
}

func filesSetAside() (paths []string) {
	dir, name := filepath.Split(Path())
	entries, _ := os.ReadDir(filepath.Clean(dir)) // no folder, no files
	for _, entry := range entries {
		if n, found := strings.CutPrefix(entry.Name(), name+asideMark); found && name != "" && number.MatchString(n) {
			paths = append(paths, filepath.Join(dir, entry.Name()))
		}
	}
	return paths
}
