package manifest

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"syscall"

	"schai.ru/schai-host/internal/ipc"
)

// Uninstall removes what [Install] wrote and puts back what it displaced. Settings and everything else stay.
// With UserDataDirs it lets go of just those browsers, and keeps the host while another still uses it.
// After an error the receipt stays too, so that it can be run again.
func Uninstall(options Options) (Report, error) { return thisSystem().uninstall(options) }

func (s system) uninstall(options Options) (Report, error) {
	in, err := newInstaller(s, options)
	if err != nil {
		return Report{}, err
	}
	if exists(in.receiptPath()) {
		err = in.uninstall()
	}
	return in.report, err
}

func (in *installer) uninstall() error {
	var staying []browser
	if len(in.UserDataDirs) > 0 {
		leaving, err := in.browsers()
		if err != nil {
			return err
		}
		staying = slices.DeleteFunc(slices.Clone(in.receipt.Browsers), func(b browser) bool {
			return slices.ContainsFunc(leaving, b.same)
		})
	}
	var failures []error
	for _, place := range placesOf(in.receipt.Browsers) {
		if !slices.Contains(placesOf(staying), place) {
			failures = append(failures, in.unregister(place))
		}
	}
	if len(staying) == 0 {
		for _, name := range in.receipt.Files {
			path := filepath.Join(in.home, name)
			for _, path := range append(spares(path), path) {
				failures = append(failures, in.removeFile(path))
			}
		}
	}
	if err := errors.Join(failures...); err != nil {
		return in.errorf("удалено не всё:\n%v\n"+
			"Закройте браузер и повторите schai-host uninstall, запустив его не из %s",
			"not everything was removed:\n%v\nClose the browser, and run schai-host uninstall again from outside %s",
			err, in.home)
	}
	defer in.removeEmpty()
	if len(staying) > 0 {
		in.receipt.Browsers = staying
		return in.saveReceipt()
	}
	if !in.DryRun {
		ipc.Remove(in.home)
	}
	return in.removeFile(in.receiptPath())
}

func (in *installer) unregister(place string) error {
	displaced, restore := in.receipt.Displaced[place]
	delete(in.receipt.Displaced, place)
	current, err := in.readPlace(place)
	switch {
	case errors.Is(err, fs.ErrNotExist), errors.Is(err, syscall.ENOTDIR):
		return nil
	case err != nil:
		return err
	case !in.isOurs(current):
		in.note("%s оставлен как есть: там уже другая запись",
			"%s is left as it is: it now holds something else", in.shown(place))
		return nil
	case restore:
		return in.change(Restore, in.shown(place), func() error { return in.writePlace(place, displaced) })
	default:
		return in.change(Remove, in.shown(place), func() error { return in.removePlace(place) })
	}
}

// removeEmpty removes the folders and keys that installing created, unless something else has moved in since.
func (in *installer) removeEmpty() {
	if in.DryRun {
		return
	}
	for _, dir := range deepestFirst(in.receipt.Folders) {
		if info, err := os.Lstat(dir); err == nil && info.IsDir() {
			_ = os.Remove(dir)
		}
	}
	for _, key := range deepestFirst(in.receipt.Keys) {
		if in.registry != nil && in.registry.empty(key) {
			_ = in.registry.remove(key)
		}
	}
}

func deepestFirst(paths []string) []string {
	return slices.SortedFunc(slices.Values(paths), func(a, b string) int { return len(b) - len(a) })
}
