package manifest

import (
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
		d.add(Fault, d.tr("расширение не распаковано: нет %s", "the extension is not unpacked: %s is missing", files[i].path), reinstall)
		return false
	}
	if slices.ContainsFunc(files, func(f file) bool { return !f.inPlace() }) {
		d.add(Warning, d.tr("расширение в %s изменено или от другой версии", "the extension in %s is changed, or of another version", dir), reinstall)
	} else {
		d.add(OK, d.tr("расширение распаковано в %s", "the extension is unpacked in %s", dir), "")
	}
	return true
}

// checkLoaded only warns: a browser saves its preferences some seconds late, and in a form of its own choosing.
func (d *doctor) checkLoaded(browsers []browser) {
	var names []string
	for _, b := range browsers {
		if b.knowsExtension() {
			names = append(names, b.Name)
		}
	}
	if len(names) > 0 {
		d.add(OK, d.tr("расширение добавлено в %s", "the extension has been added to %s", strings.Join(names, ", ")), "")
		return
	}
	d.add(Warning, d.tr("похоже, расширение ещё не добавлено в браузер", "no browser seems to have the extension yet"),
		d.tr("откройте chrome://extensions, включите «Режим разработчика», нажмите «Загрузить распакованное расширение» и выберите %s",
			`open chrome://extensions, turn on "Developer mode", press "Load unpacked" and choose %s`, d.report.Extension))
}

// knowsExtension looks for the extension in the preferences of each of the browser's profiles.
func (b browser) knowsExtension() bool {
	profiles, _ := os.ReadDir(b.DataDir)
	for _, profile := range profiles {
		for _, name := range []string{"Preferences", "Secure Preferences"} {
			var preferences struct {
				Extensions struct {
					Settings map[string]struct{ Path string }
				}
			}
			data, err := os.ReadFile(filepath.Join(b.DataDir, profile.Name(), name))
			if err == nil && parseJSON(data, &preferences) == nil && preferences.Extensions.Settings[panel.ExtensionID].Path != "" {
				return true
			}
		}
	}
	return false
}
