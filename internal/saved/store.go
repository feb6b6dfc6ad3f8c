package saved

import (
	"cmp"
	"crypto/rand"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"schai.ru/schai-host/internal/lang"
	"schai.ru/schai-host/internal/private"
	"schai.ru/schai-host/internal/text"
	"schai.ru/schai-host/protocol"
)

const extension = ".jsonl"

// Store is a folder with a file for each errand, whose name is its id. Its errors are for the person.
type Store struct {
	Dir  string
	Lang lang.Lang
}

// Path is where an errand's file is.
func (s Store) Path(id string) string { return filepath.Join(s.Dir, id+extension) }

func (s Store) ids() (ids []string, err error) {
	files, err := os.ReadDir(s.Dir)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	for _, file := range files {
		if id, is := strings.CutSuffix(file.Name(), extension); is && !file.IsDir() {
			ids = append(ids, id)
		}
	}
	return ids, err
}

// IsEmpty reports whether the folder holds neither an errand nor a list.
func (s Store) IsEmpty() bool {
	files, _ := os.ReadDir(s.Dir) // a folder that is not there holds nothing
	return !slices.ContainsFunc(files, func(file fs.DirEntry) bool { return strings.Contains(file.Name(), ".json") })
}

// vet refuses an id that is not the name of one of the folder's files, so that none leads out of it.
func (s Store) vet(id string) error {
	ids, err := s.ids()
	if err == nil && !slices.Contains(ids, id) {
		return errors.New(s.Lang.F("такого сохранённого поручения нет", "there is no such saved errand"))
	}
	return err
}

// Load reads an errand.
func (s Store) Load(id string) (*Errand, error) {
	if err := s.vet(id); err != nil {
		return nil, err
	}
	return s.read(id)
}

func (s Store) read(id string) (*Errand, error) {
	file, err := os.Open(s.Path(id))
	if err != nil {
		return nil, err
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, MaxFile+1))
	if err != nil {
		return nil, err
	}
	return Parse(data, s.Lang)
}

// List describes all the errands, by name. A file that cannot be read is listed with its problem.
func (s Store) List() ([]protocol.SavedErrand, error) {
	ids, err := s.ids()
	all := []protocol.SavedErrand{}
	for _, id := range ids {
		if e, err := s.read(id); err == nil {
			all = append(all, e.Describe(id, s.Lang))
		} else {
			all = append(all, protocol.SavedErrand{
				ID: id, Name: id + extension, Problem: err.Error(), Blanks: []protocol.Blank{}, Steps: []string{},
			})
		}
	}
	slices.SortStableFunc(all, func(a, b protocol.SavedErrand) int {
		return cmp.Compare(text.Fold(a.Name), text.Fold(b.Name))
	})
	return all, err
}

// Add stores a new errand, under a name of its own if one is given.
func (s Store) Add(e *Errand, name string) (id string, err error) {
	e.Name = cmp.Or(nameOf(name), e.Name)
	id = strings.ToLower(rand.Text()[:10])
	return id, private.Replace(s.Path(id), e.File())
}

// Replace gives a stored errand the steps of another. It keeps its name.
func (s Store) Replace(id string, e *Errand) error {
	return s.update(id, func(old *Errand) *Errand {
		e.Name = old.Name
		return e
	})
}

// Rename gives an errand another name.
func (s Store) Rename(id, name string) error {
	if nameOf(name) == "" {
		return errors.New(s.Lang.F("название не может быть пустым", "the name cannot be empty"))
	}
	return s.update(id, func(e *Errand) *Errand {
		e.Name = nameOf(name)
		return e
	})
}

func (s Store) update(id string, change func(*Errand) *Errand) error {
	if err := s.vet(id); err != nil {
		return err
	}
	return private.Update(s.Path(id), func() ([]byte, error) {
		old, err := s.read(id)
		if err != nil {
			return nil, err
		}
		return change(old).File(), nil
	})
}

// Delete removes an errand, and its list.
func (s Store) Delete(id string) error {
	if err := s.vet(id); err != nil {
		return err
	}
	if err := s.ForgetList(id); err != nil {
		return err
	}
	_ = os.Remove(s.lockPath(id)) // it is empty
	return os.Remove(s.Path(id))
}
