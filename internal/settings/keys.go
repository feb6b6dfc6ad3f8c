package settings

import (
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"schai.ru/schai-host/internal/private"
)

const keysVersion = 1

// Account is a service that the person has left for another: its key, and what else it takes to return to it.
type Account struct {
	Preset      string `json:"preset"`
	BaseURL     string `json:"base_url"`
	APIKey      string `json:"api_key"`
	Name        string `json:"name"`
	Scope       string `json:"scope,omitempty"`
	Proxy       string `json:"proxy,omitempty"`
	Certificate string `json:"certificate,omitempty"`
}

type keysFile struct {
	Version  int       `json:"version"`
	Accounts []Account `json:"accounts"`
}

func keysPath() string { return filepath.Join(filepath.Dir(Path()), "schai-host-keys.json") }

// Accounts reads the services that are not in use, the oldest first. The error is an [*Error].
func Accounts() ([]Account, error) {
	data, err := os.ReadFile(keysPath())
	if Path() == "" || errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	if err != nil {
		return nil, &Error{Path: keysPath(), cause: unreadable(err)}
	}
	var file keysFile
	if json.Unmarshal(data, &file) != nil || file.Version != keysVersion {
		return nil, &Error{Path: keysPath(), cause: wording{
			"файл с ключами повреждён или записан более новой версией; обновите Schai или удалите этот файл",
			"the file of keys is damaged, or from a later version; upgrade Schai or delete that file",
		}}
	}
	return file.Accounts, nil
}

// UpdateAccounts stores what change makes of the [Accounts]. It leaves alone a file that it cannot read.
func UpdateAccounts(change func([]Account) []Account) error {
	err := private.Update(keysPath(), func() ([]byte, error) {
		accounts, err := Accounts()
		if err != nil {
			return nil, err
		}
		return json.MarshalIndent(keysFile{keysVersion, change(accounts)}, "", "  ")
	})
	if _, worded := errors.AsType[*Error](err); err != nil && !worded {
		return &Error{Path: keysPath(), cause: unwritable(err)}
	}
	return err
}

// KeyFiles lists the files that hold a service's key, or that cannot be read and may hold one.
func (f *File) KeyFiles() (paths []string) {
	if s, err := f.Read(); err != nil || s.Model.APIKey != "" {
		paths = append(paths, Path())
	}
	if accounts, err := Accounts(); err != nil || len(accounts) > 0 {
		paths = append(paths, keysPath())
	}
	return append(paths, filesSetAside()...)
}

// DeleteKeys takes the key out of the settings, and deletes the other [File.KeyFiles]. Settings that are broken
// past mending are deleted too, but for what [File.SetAside] keeps.
func (f *File) DeleteKeys() error {
	var failures []error
	if f.Mend() != nil {
		failures = append(failures, f.SetAside())
	}
	for _, path := range f.KeyFiles() {
		if path != Path() {
			failures = append(failures, os.Remove(path))
			continue
		}
		failures = append(failures, f.Update(func(d *Document, _ Settings) error {
			d.Unset("model.api_key")
			return nil
		}))
	}
	return errors.Join(failures...)
}
