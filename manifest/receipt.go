package manifest

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"schai.ru/schai-host/panel"
)

// A receipt lists all that installing has written, so that uninstalling removes that and nothing else.
type receipt struct {
	// Files are relative to the installation's folder.
	Files    []string  `json:"files"`
	Browsers []browser `json:"browsers"`
	// Displaced holds what someone else had registered in a browser's place, to be put back.
	Displaced map[string][]byte `json:"displaced,omitempty"`
	// ExtensionIDs are those that the person has allowed, which an upgrade keeps.
	ExtensionIDs []string `json:"extension_ids,omitempty"`
	// Folders and Keys were created on the way. They are removed only when empty.
	Folders []string `json:"folders,omitempty"`
	Keys    []string `json:"keys,omitempty"`
}

const receiptName = "receipt.json"

func (in *installer) receiptPath() string { return filepath.Join(in.home, receiptName) }

func (in *installer) loadReceipt() error {
	data, err := os.ReadFile(in.receiptPath())
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err != nil {
		return in.errorf("папка установки не читается: %v", "cannot read the installation's folder: %v", err)
	}
	if err = parseJSON(data, &in.receipt); err == nil {
		err = in.receipt.check()
	}
	if err != nil {
		return in.errorf("список установленных файлов %s повреждён (%v): удалите его и повторите schai-host install",
			"the list of installed files, %s, is damaged (%v): delete it and run schai-host install again",
			in.receiptPath(), err)
	}
	return nil
}

// check makes sure that a damaged receipt cannot have anything but our own removed.
func (r receipt) check() error {
	for _, name := range r.Files {
		if !filepath.IsLocal(name) {
			return fmt.Errorf("files: %q", name)
		}
	}
	if i := slices.IndexFunc(r.Browsers, func(b browser) bool { return len(b.Places) == 0 }); i >= 0 {
		return fmt.Errorf("browsers: %q", r.Browsers[i].Name)
	}
	for _, id := range r.ExtensionIDs {
		if !extensionID.MatchString(id) {
			return fmt.Errorf("extension_ids: %q", id)
		}
	}
	for _, place := range placesOf(r.Browsers) {
		if filepath.Base(place) != manifestName && !strings.HasSuffix(place, `\NativeMessagingHosts\`+panel.HostName) {
			return fmt.Errorf("places: %q", place)
		}
	}
	return nil
}

func (in *installer) saveReceipt() error {
	saved := file{in.receiptPath(), indented(in.receipt), 0o644}
	if in.DryRun || saved.inPlace() {
		return nil
	}
	return saved.write()
}

// placesOf lists the browsers' places, each once: some browsers share one.
func placesOf(browsers []browser) []string {
	var places []string
	for _, b := range browsers {
		places = union(places, b.Places...)
	}
	return places
}

// withBrowsers adds browsers to a list, merging those with the same directory.
func withBrowsers(list []browser, more ...browser) []browser {
	list = slices.Clone(list)
	for _, b := range more {
		if i := slices.IndexFunc(list, b.same); i >= 0 {
			list[i].Places = union(list[i].Places, b.Places...)
		} else {
			list = append(list, b)
		}
	}
	return list
}

func (b browser) same(other browser) bool { return b.DataDir == other.DataDir }

func union(list []string, more ...string) []string {
	for _, item := range more {
		if !slices.Contains(list, item) {
			list = append(list, item)
		}
	}
	return list
}
