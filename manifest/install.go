package manifest

import (
	"bytes"
	"crypto/rand"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// Install installs the host, or brings an installation up to date. What is already right is left untouched.
// If some browsers could not be registered, the error comes with a report of what was done.
func Install(options Options) (Report, error) { return thisSystem().install(options) }

func (s system) install(options Options) (Report, error) {
	in, err := newInstaller(s, options)
	if err != nil {
		return Report{}, err
	}
	err = in.install()
	return in.report, err
}

func (in *installer) install() error {
	if err := in.allowExtensions(); err != nil {
		return err
	}
	browsers, err := in.browsers()
	if err != nil {
		return err
	}
	if len(browsers) == 0 {
		browsers = in.receipt.Browsers
	}
	in.noteSurprises(browsers)
	if len(browsers) == 0 {
		return errors.New(in.noBrowser())
	}
	files, err := in.ownFiles()
	if err != nil {
		return err
	}
	again := len(in.receipt.Files) > 0
	// The receipt goes first, so that even an installation that breaks off can be removed.
	in.plan(files, browsers)
	if err = in.saveReceipt(); err == nil {
		err = in.writeFiles(files)
	}
	if err != nil {
		return in.errorf("не удалось установить в %s: %v; другую папку можно назвать в SCHAI_HOST_HOME",
			"cannot install into %s: %v; SCHAI_HOST_HOME can name another folder", in.home, err)
	}
	in.report.Upgraded = again && len(in.report.Changes) > 0
	return in.register(browsers)
}

func (in *installer) noteSurprises(browsers []browser) {
	if warning := in.confinement(); warning != "" {
		in.report.Notes = append(in.report.Notes, warning)
	}
	if user := in.getenv("SUDO_USER"); user != "" {
		in.note("под sudo установка идёт не для пользователя %s: повторите без sudo",
			"under sudo this does not install for the user %s: run it again without sudo", user)
	}
	for _, b := range browsers {
		if b.Name == "Yandex" && in.os == windows {
			in.note("Яндекс Браузер для Windows может при каждом запуске выключать расширения не из магазина: "+
				"тогда снова включите Schai на browser://extensions или пользуйтесь другим браузером",
				"Yandex Browser for Windows may switch off extensions from outside a store at every start: "+
					"then switch Schai on again on browser://extensions, or use another browser")
		}
		if len(in.UserDataDirs) > 0 && !exists(b.DataDir) {
			in.note("папки %s ещё нет: браузер нужно запускать с тем же --user-data-dir",
				"%s does not exist yet: the browser must be started with the same --user-data-dir", b.DataDir)
		}
	}
}

func (in *installer) ownFiles() ([]file, error) {
	binary, err := in.binaryFile()
	if err != nil {
		return nil, err
	}
	files := []file{binary}
	if in.os == windows {
		files = append(files, in.windowsManifest())
	}
	extension, err := in.extensionFiles()
	return append(files, extension...), err
}

// plan enters in the receipt all that is about to be written.
func (in *installer) plan(files []file, browsers []browser) {
	r := &in.receipt
	for _, f := range files {
		name, _ := filepath.Rel(in.home, f.path) // it was joined to home
		r.Files = union(r.Files, name)
		r.Folders = union(r.Folders, missingFolders(f.path)...)
	}
	r.Browsers = withBrowsers(r.Browsers, browsers...)
	for _, place := range placesOf(browsers) {
		if in.os == windows {
			r.Keys = union(r.Keys, in.missingKeys(place)...)
		} else {
			r.Folders = union(r.Folders, missingFolders(place)...)
		}
		if old, err := in.readPlace(place); err == nil && len(old) > 0 && !in.isOurs(old) {
			if r.Displaced == nil {
				r.Displaced = map[string][]byte{}
			}
			r.Displaced[place] = old
			in.note("в %s была другая запись: schai-host uninstall вернёт её",
				"%s held something else: schai-host uninstall will put it back", in.shown(place))
		}
	}
}

// writeFiles brings the installation's folder up to date, removing the files that only an earlier version had.
func (in *installer) writeFiles(files []file) error {
	for _, f := range files {
		if !f.inPlace() || in.quarantined(f.path) {
			if err := in.change(Write, f.path, f.write); err != nil {
				return err
			}
		}
	}
	var current []string
	for _, name := range in.receipt.Files {
		path := filepath.Join(in.home, name)
		if slices.ContainsFunc(files, func(f file) bool { return f.path == path }) {
			current = append(current, name)
		} else if err := in.removeFile(path); err != nil {
			return err
		}
	}
	in.receipt.Files = current
	if !in.DryRun {
		for _, spare := range spares(in.report.Binary) {
			_ = os.Remove(spare) // it may be running still
		}
	}
	return in.saveReceipt()
}

func (in *installer) removeFile(path string) error {
	if _, err := os.Lstat(path); errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	return in.change(Remove, path, func() error {
		err := os.Remove(path)
		if err == nil || in.os != windows || !strings.HasPrefix(path, in.report.Binary) {
			return err
		}
		// Windows will not delete a running program, which may be this very one, but lets it be moved.
		aside := filepath.Join(os.TempDir(), "schai-host-"+rand.Text()+".tmp")
		if os.Rename(path, aside) != nil {
			return err
		}
		in.note("работающую программу нельзя удалить, поэтому она перенесена в %s",
			"a running program cannot be deleted, so it was moved to %s", aside)
		return nil
	})
}

// register goes on after a failure: one browser's unwritable folder should not cost the others.
func (in *installer) register(browsers []browser) error {
	ours := in.registration()
	var failures []error
	var failed []string
	for _, place := range placesOf(browsers) {
		old, err := in.readPlace(place)
		if err == nil && bytes.Equal(old, ours) {
			continue
		}
		// What cannot be read could not be put back, so it is not replaced.
		if err == nil || errors.Is(err, fs.ErrNotExist) {
			err = in.change(Write, in.shown(place), func() error { return in.writePlace(place, ours) })
		}
		if err != nil {
			failed = append(failed, place)
			failures = append(failures, in.errorf("не удалось записать %s: %v",
				"cannot write %s: %v", in.shown(place), err))
		}
	}
	for _, b := range browsers {
		if !slices.ContainsFunc(b.Places, func(place string) bool { return slices.Contains(failed, place) }) {
			in.report.Browsers = union(in.report.Browsers, b.Name)
		}
	}
	return errors.Join(failures...)
}
