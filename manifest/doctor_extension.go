package manifest

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"schai.ru/schai-host/panel"
)

// checkUnpacked reports whether the extension's folder could be loaded.
func (d *doctor) checkUnpacked() bool {
	dir := d.report.Extension
	files, err := d.extensionFiles()
	if err != nil {
		d.add(Fault, err.Error(), "")
		return false
	}
	if i := slices.IndexFunc(files, func(f file) bool { return !exists(f.path) }); i >= 0 {
		d.add(Fault, d.tr("расширение не распаковано: нет %s",
			"the extension is not unpacked: %s is missing", files[i].path), reinstall)
		return false
	}
	if slices.ContainsFunc(files, func(f file) bool { return !f.inPlace() }) {
		d.add(Warning, d.tr("расширение в %s изменено или от другой версии",
			"the extension in %s is changed, or of another version", dir), reinstall)
	} else {
		d.add(OK, d.tr("расширение распаковано в %s", "the extension is unpacked in %s", dir), "")
	}
	return true
}

// extensionState is what a browser's profiles say of the extension. The greatest of them counts.
type extensionState int

const (
	extensionAbsent  extensionState = iota
	extensionUnknown                // the system lets no other program read the profile
	extensionDisabled
	extensionEnabled
)

// checkLoaded only warns: a browser saves its preferences some seconds late, and in a form of its own choosing.
func (d *doctor) checkLoaded(browsers []browser) {
	names := map[extensionState][]string{}
	for _, b := range browsers {
		state := b.extensionState(d.readFile)
		names[state] = append(names[state], b.Name)
	}
	list := func(state extensionState) string { return strings.Join(names[state], ", ") }
	load := d.tr("откройте chrome://extensions, включите «Режим разработчика», "+
		"нажмите «Загрузить распакованное расширение» и выберите %s",
		`open chrome://extensions, turn on "Developer mode", press "Load unpacked" and choose %s`, d.report.Extension)

	if added := list(extensionEnabled); added != "" {
		d.add(OK, d.tr("расширение добавлено в %s", "the extension has been added to %s", added), "")
	}
	if off := list(extensionDisabled); off != "" {
		fix := d.tr("откройте chrome://extensions, включите «Режим разработчика», а затем само расширение",
			`open chrome://extensions, and turn on "Developer mode" and then the extension`)
		if d.os == windows && strings.Contains(off, "Yandex") {
			fix += d.tr("; Яндекс Браузер при каждом запуске выключает расширения не из магазина",
				"; Yandex Browser switches off an extension from outside a store at every start")
		}
		d.add(Warning, d.tr("расширение выключено в %s", "the extension is switched off in %s", off), fix)
	}
	if closed := list(extensionUnknown); closed != "" {
		d.add(Warning, d.tr("система не даёт прочитать профиль %s, поэтому неизвестно, добавлено ли расширение",
			"the system does not let the profile of %s be read, so it is not known whether the extension is added",
			closed),
			d.tr("если его там нет, %s", "if it is not there, %s", load))
	}
	if len(names[extensionAbsent]) == len(browsers) {
		d.add(Warning, d.tr("похоже, расширение ещё не добавлено в браузер",
			"no browser seems to have the extension yet"), load)
	}
}

// extensionState looks in the preferences of each of the browser's profiles.
func (b browser) extensionState(readFile func(string) ([]byte, error)) (state extensionState) {
	profiles, err := os.ReadDir(b.DataDir)
	if errors.Is(err, fs.ErrPermission) {
		return extensionUnknown
	}
	for _, profile := range profiles {
		for _, name := range []string{"Preferences", "Secure Preferences"} {
			data, err := readFile(filepath.Join(b.DataDir, profile.Name(), name))
			if errors.Is(err, fs.ErrPermission) {
				state = max(state, extensionUnknown)
			}
			state = max(state, stateInPreferences(data))
		}
	}
	return state
}

func stateInPreferences(data []byte) extensionState {
	var preferences struct {
		Extensions struct {
			Settings map[string]struct {
				Path string
				// Older browsers write a state, 0 for off, and the reasons as a bit mask; newer ones a list of reasons.
				State          *int
				DisableReasons any `json:"disable_reasons"`
			}
		}
	}
	if parseJSON(data, &preferences) != nil {
		return extensionAbsent
	}
	ours := preferences.Extensions.Settings[panel.ExtensionID]
	reasons, _ := ours.DisableReasons.([]any)
	mask, _ := ours.DisableReasons.(float64)
	switch {
	case ours.Path == "":
		return extensionAbsent
	case len(reasons) > 0, mask != 0, ours.State != nil && *ours.State == 0:
		return extensionDisabled
	}
	return extensionEnabled
}
