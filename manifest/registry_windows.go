package manifest

import (
	"errors"

	winregistry "golang.org/x/sys/windows/registry"
)

func userRegistry() registry { return currentUser{} }

type currentUser struct{}

func (currentUser) get(path string) (string, error) {
	key, err := winregistry.OpenKey(winregistry.CURRENT_USER, path, winregistry.QUERY_VALUE)
	if err != nil {
		return "", err
	}
	defer key.Close()
	value, _, err := key.GetStringValue("")
	if errors.Is(err, winregistry.ErrNotExist) {
		return "", nil
	}
	return value, err
}

func (currentUser) set(path, value string) error {
	key, _, err := winregistry.CreateKey(winregistry.CURRENT_USER, path, winregistry.SET_VALUE)
	if err != nil {
		return err
	}
	defer key.Close()
	return key.SetStringValue("", value)
}

func (currentUser) remove(path string) error {
	return winregistry.DeleteKey(winregistry.CURRENT_USER, path)
}

func (currentUser) empty(path string) bool {
	key, err := winregistry.OpenKey(winregistry.CURRENT_USER, path, winregistry.QUERY_VALUE)
	if err != nil {
		return false
	}
	defer key.Close()
	info, err := key.Stat()
	return err == nil && info.SubKeyCount == 0 && info.ValueCount == 0
}
