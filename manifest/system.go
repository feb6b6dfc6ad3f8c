package manifest

import (
	"cmp"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"unicode/utf8"

	"schai.ru/schai-host/internal/lang"
	"schai.ru/schai-host/panel"
)

const (
	windows = "windows"
	macOS   = "darwin"
)

// A system is all that differs between computers, apart from their files. Tests make up their own.
type system struct {
	os          string
	getenv      func(name string) string
	onPath      func(program string) bool
	quarantined func(path string) bool
	readFile    func(path string) ([]byte, error)
	registry    registry // nil but on Windows
	// applications is where macOS keeps the programs of all users.
	applications string
	// listings are the extension's pages in stores.
	listings []string
}

// registry is HKEY_CURRENT_USER, as far as the default values of its keys.
type registry interface {
	// get fails with [fs.ErrNotExist] if there is no such key. A key without a default value gives "".
	get(key string) (string, error)
	// set creates the key and its parents as needed.
	set(key, value string) error
	// remove deletes a key that has no subkeys.
	remove(key string) error
	// empty reports whether the key exists, with neither values nor subkeys.
	empty(key string) bool
}

func thisSystem() system {
	return system{
		os:     runtime.GOOS,
		getenv: os.Getenv,
		onPath: func(program string) bool {
			_, err := exec.LookPath(program)
			return err == nil
		},
		quarantined:  quarantined,
		readFile:     os.ReadFile,
		registry:     userRegistry(),
		applications: "/Applications",
		listings:     parseListings(listingsFile),
	}
}

// An installer works on one user's installation.
type installer struct {
	system
	Options
	// home is the folder that holds the binary, the extension and the receipt.
	home    string
	receipt receipt
	report  Report
}

func newInstaller(s system, options Options) (*installer, error) {
	in := &installer{system: s, Options: options, report: Report{Listings: s.listings}}
	if in.Extension == nil {
		in.Extension = panel.Extension()
	}
	var err error
	if in.Binary == "" {
		if in.Binary, err = os.Executable(); err != nil {
			return nil, err
		}
	}
	if in.home, err = in.findHome(); err != nil {
		return nil, err
	}
	in.report.Binary = filepath.Join(in.home, "bin", "schai-host")
	in.report.Extension = filepath.Join(in.home, "extension")
	if in.os == windows {
		in.report.Binary += ".exe"
	}
	return in, in.loadReceipt()
}

func (in *installer) findHome() (string, error) {
	home := in.getenv("SCHAI_HOST_HOME")
	if home == "" {
		variable, base := "HOME", cmp.Or(in.absolute("XDG_DATA_HOME"), in.under("HOME", ".local/share"))
		switch in.os {
		case windows:
			variable, base = "LOCALAPPDATA", in.absolute("LOCALAPPDATA")
		case macOS:
			base = in.profilesRoot()
		}
		if base == "" {
			return "", in.errorf(
				"переменная %s не указывает на папку: задайте её или назовите папку для установки в SCHAI_HOST_HOME",
				"%s does not name a folder: set it, or name a folder to install into in SCHAI_HOST_HOME", variable)
		}
		home = filepath.Join(base, "schai-host")
	}
	return in.cleanPath(home)
}

// cleanPath makes a path that a person typed absolute. A shell leaves the ~ in --flag=~/dir as it is.
func (in *installer) cleanPath(path string) (string, error) {
	home := cmp.Or(in.absolute("HOME"), in.absolute("USERPROFILE"))
	if home != "" && len(path) > 1 && path[0] == '~' && os.IsPathSeparator(path[1]) {
		path = filepath.Join(home, path[2:])
	}
	path, err := filepath.Abs(path)
	if err == nil && !utf8.ValidString(path) {
		err = in.errorf("путь %q не в UTF-8, и в JSON его не записать: выберите другую папку",
			"the path %q is not UTF-8, so JSON cannot hold it: choose another folder", path)
	}
	return path, err
}

// profilesRoot is the folder in which browsers keep their user data directories.
func (s system) profilesRoot() string {
	switch s.os {
	case windows:
		return s.absolute("LOCALAPPDATA")
	case macOS:
		return s.under("HOME", "Library/Application Support")
	default:
		return cmp.Or(s.absolute("CHROME_CONFIG_HOME"), s.absolute("XDG_CONFIG_HOME"), s.under("HOME", ".config"))
	}
}

// absolute returns the folder that the variable names, or "" if it is unset or relative.
func (s system) absolute(variable string) string { return s.under(variable, "") }

func (s system) under(variable, path string) string {
	if base := s.getenv(variable); filepath.IsAbs(base) {
		return filepath.Join(base, filepath.FromSlash(path))
	}
	return ""
}

func (in *installer) tr(ru, en string, args ...any) string {
	return lang.Lang(in.Lang).F(ru, en, args...)
}

func (in *installer) errorf(ru, en string, args ...any) error {
	return errors.New(in.tr(ru, en, args...))
}

func (in *installer) note(ru, en string, args ...any) {
	in.report.Notes = append(in.report.Notes, in.tr(ru, en, args...))
}

// change makes one change, unless this is a dry run, and adds it to the report.
func (in *installer) change(action Action, place string, do func() error) error {
	if !in.DryRun {
		if err := do(); err != nil {
			return err
		}
	}
	in.report.Changes = append(in.report.Changes, Change{action, place})
	return nil
}
