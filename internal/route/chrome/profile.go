package chrome

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"

	"schai.ru/schai-host/internal/lang"
)

// profile is a browser's user data directory.
type profile struct {
	dir       string
	temporary bool
}

// LastingProfile is the directory that keeps the logins of that browser, or of the one that [Locate] finds.
func LastingProfile(browser string) (string, error) {
	path, _ := Locate(browser, lang.EN) // The launch says what is wrong.
	if data := snapAt(path).data(); data != "" {
		return filepath.Join(data, "schai-host", "profile"), nil
	}
	dir, err := os.UserConfigDir()
	return filepath.Join(dir, "schai-host", "profile"), err
}

// locked reports whether a browser holds the profile, or was killed while it did.
func (p profile) locked() bool {
	return slices.ContainsFunc([]string{"SingletonLock", "lockfile"}, func(name string) bool {
		_, err := os.Lstat(filepath.Join(p.dir, name))
		return err == nil
	})
}

func (p profile) inUse(l lang.Lang) error {
	return errors.New(l.F(
		"профиль %s занят другим браузером: закройте его или укажите в --profile другую папку",
		"the profile %s is in use by another browser: close that, or give --profile another directory", p.dir))
}

// openProfile prepares dir, or if that is empty a temporary directory in parent, which by default is the system's.
func openProfile(dir, parent string) (profile, error) {
	p := profile{temporary: dir == ""}
	var err error
	if p.temporary {
		if parent != "" {
			_ = os.MkdirAll(parent, 0o700) // MkdirTemp reports a failure.
		}
		p.dir, err = os.MkdirTemp(parent, "schai-profile-")
	} else {
		p.dir, err = filepath.Abs(dir)
	}
	if err != nil {
		return p, err
	}
	if err := disablePrediction(filepath.Join(p.dir, "Default", "Preferences")); err != nil {
		return p, errors.Join(err, p.discard())
	}
	return p, nil
}

// disablePrediction turns prefetching off, since the guard cannot stop a speculative request.
// Every other preference in the file is kept.
func disablePrediction(path string) error {
	const key, never = "network_prediction_options", json.Number("2")

	var preferences map[string]any
	data, err := os.ReadFile(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if data = bytes.TrimSpace(bytes.TrimPrefix(data, []byte("\uFEFF"))); len(data) > 0 {
		decoder := json.NewDecoder(bytes.NewReader(data))
		decoder.UseNumber()
		if err := decoder.Decode(&preferences); err != nil {
			return fmt.Errorf("%s: %w", path, err)
		}
	}
	if preferences == nil {
		preferences = map[string]any{}
	}
	network, _ := preferences["net"].(map[string]any)
	if network == nil {
		network = map[string]any{}
	}
	if network[key] == never {
		return nil
	}
	network[key] = never
	preferences["net"] = network

	if data, err = json.Marshal(preferences); err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	if err := os.WriteFile(path+".new", data, 0o600); err != nil {
		return err
	}
	return os.Rename(path+".new", path)
}

// discard removes a temporary profile, once its browser has ended.
func (p profile) discard() error {
	if !p.temporary {
		return nil
	}
	// A killed browser leaves the directory of its socket, which lies outside the profile.
	if socket, err := os.Readlink(filepath.Join(p.dir, "SingletonSocket")); err == nil {
		dir := filepath.Dir(socket)
		for _, path := range []string{socket, filepath.Join(dir, "SingletonCookie"), dir} {
			_ = os.Remove(path) // Already gone after an orderly exit.
		}
	}
	// Dying child processes may still write here, or on Windows hold files open.
	deadline := time.Now().Add(2 * time.Second)
	for {
		err := os.RemoveAll(p.dir)
		if err == nil || time.Now().After(deadline) {
			return err
		}
		time.Sleep(20 * time.Millisecond)
	}
}
