package manifest

import (
	"path/filepath"
	"slices"

	"schai.ru/schai-host/panel"
)

// A product is a browser as it is laid out on one system.
type product struct {
	name string
	// dirs are under the profiles' root. The first is its user data directory; it may look for hosts in the others.
	dirs []string
	// programs are its names on PATH, its bundle in Applications, or its folder in Program Files.
	programs []string
	// vendors are the keys under HKCU\Software in which it may look for hosts.
	vendors []string
}

const (
	chromeVendor   = `Google\Chrome`
	chromiumVendor = `Chromium`
)

func products(os string) []product {
	type list = []string
	switch os {
	case windows:
		return []product{
			{"Chrome", list{"Google/Chrome/User Data"}, list{"Google/Chrome"}, list{chromeVendor}},
			{"Chromium", list{"Chromium/User Data"}, list{"Chromium"}, list{chromiumVendor}},
			{"Edge", list{"Microsoft/Edge/User Data"}, list{"Microsoft/Edge"}, list{`Microsoft\Edge`}},
			{"Brave", list{"BraveSoftware/Brave-Browser/User Data"}, list{"BraveSoftware/Brave-Browser"},
				list{chromeVendor}},
			// Yandex does not document its key, and other installers disagree about it.
			{"Yandex", list{"Yandex/YandexBrowser/User Data"}, list{"Yandex/YandexBrowser"},
				list{`Yandex\YandexBrowser`, chromiumVendor, chromeVendor}},
		}
	case macOS:
		return []product{
			{"Chrome", list{"Google/Chrome"}, list{"Google Chrome.app"}, nil},
			{"Chromium", list{"Chromium"}, list{"Chromium.app"}, nil},
			{"Edge", list{"Microsoft Edge"}, list{"Microsoft Edge.app"}, nil},
			{"Brave", list{"BraveSoftware/Brave-Browser", "Google/Chrome"}, list{"Brave Browser.app"}, nil},
			{"Yandex", list{"Yandex/YandexBrowser"}, list{"Yandex.app"}, nil},
		}
	default:
		return []product{
			{"Chrome", list{"google-chrome"}, list{"google-chrome", "google-chrome-stable"}, nil},
			{"Chromium", list{"chromium"}, list{"chromium", "chromium-browser"}, nil},
			{"Edge", list{"microsoft-edge"}, list{"microsoft-edge", "microsoft-edge-stable"}, nil},
			{"Brave", list{"BraveSoftware/Brave-Browser"}, list{"brave-browser", "brave"}, nil},
			{"Yandex", list{"yandex-browser"}, list{"yandex-browser", "yandex-browser-stable"}, nil},
		}
	}
}

// A browser is one that this user has.
type browser struct {
	Name    string `json:"name"`
	DataDir string `json:"user_data_dir"`
	// Places are where it looks for the host: registry keys on Windows, manifest files elsewhere.
	Places []string `json:"places"`
}

// browsers returns those that the options name, or else all that are found.
func (in *installer) browsers() ([]browser, error) {
	var found []browser
	for _, dir := range in.UserDataDirs {
		b, err := in.namedBrowser(dir)
		if err != nil {
			return nil, err
		}
		found = append(found, b)
	}
	root := in.profilesRoot()
	if len(found) > 0 || root == "" {
		return found, nil
	}
	for _, p := range products(in.os) {
		var dirs []string
		for _, dir := range p.dirs {
			dirs = append(dirs, filepath.Join(root, filepath.FromSlash(dir)))
		}
		if in.hasRun(dirs[0]) || slices.ContainsFunc(p.programs, in.hasProgram) {
			found = append(found, browser{p.name, dirs[0], in.places(dirs, p.vendors)})
		}
	}
	return found, nil
}

func (in *installer) namedBrowser(dir string) (browser, error) {
	if dir == "" {
		return browser{}, in.errorf("в --user-data-dir нет пути", "--user-data-dir names no folder")
	}
	dir, err := in.cleanPath(dir)
	if err != nil {
		return browser{}, err
	}
	// chrome://version shows the profile, which is one level too deep.
	parent := filepath.Dir(dir)
	if exists(filepath.Join(dir, "Preferences")) && !exists(localState(dir)) && exists(localState(parent)) {
		return browser{}, in.errorf("%s — это один профиль браузера: укажите в --user-data-dir папку над ним, %s",
			"%s is one of a browser's profiles: give --user-data-dir the folder above it, %s", dir, parent)
	}
	// On Windows the directory makes no difference: a browser built from Chromium reads one of these keys.
	return browser{dir, dir, in.places([]string{dir}, []string{chromiumVendor, chromeVendor})}, nil
}

func (s system) places(dirs, vendors []string) []string {
	var places []string
	if s.os == windows {
		for _, vendor := range vendors {
			places = append(places, `Software\`+vendor+`\NativeMessagingHosts\`+panel.HostName)
		}
		return places
	}
	for _, dir := range dirs {
		places = append(places, filepath.Join(dir, "NativeMessagingHosts", manifestName))
	}
	return places
}

// localState is the file that a browser keeps at the top of its user data directory.
func localState(dir string) string { return filepath.Join(dir, "Local State") }

// hasRun tells a browser's directory from one that only an installation of ours has made.
func (in *installer) hasRun(dir string) bool {
	return exists(localState(dir)) || exists(dir) && !slices.Contains(in.receipt.Folders, dir)
}

func (s system) hasProgram(program string) bool {
	var places []string
	switch s.os {
	case windows:
		for _, variable := range []string{"ProgramFiles", "ProgramFiles(x86)", "LOCALAPPDATA"} {
			places = append(places, s.under(variable, program+"/Application"))
		}
	case macOS:
		places = []string{filepath.Join(s.applications, program), s.under("HOME", "Applications/"+program)}
	default:
		return s.onPath(program)
	}
	return slices.ContainsFunc(places, exists)
}

// confinement warns of browsers that run in a sandbox, out of which they can start no host. It is "" if there are none.
func (in *installer) confinement() string {
	for _, dir := range []string{
		"snap/chromium", "snap/brave",
		".var/app/com.google.Chrome", ".var/app/org.chromium.Chromium", ".var/app/com.microsoft.Edge",
		".var/app/com.brave.Browser", ".var/app/ru.yandex.Browser",
	} {
		if path := in.under("HOME", dir); len(in.UserDataDirs) == 0 && exists(path) {
			return in.tr("браузер из Snap или Flatpak (%s) не может запустить schai-host: "+
				"нужен браузер из обычного пакета, .deb или .rpm",
				"a browser from Snap or Flatpak (%s) cannot start schai-host: "+
					"use one from a plain .deb or .rpm package", path)
		}
	}
	return ""
}

func (in *installer) noBrowser() string {
	return in.tr("не найден ни Chrome, ни Chromium, ни Edge, ни Brave, ни Яндекс Браузер: "+
		"установите один из них или укажите папку данных своего браузера в --user-data-dir",
		"no Chrome, Chromium, Edge, Brave or Yandex Browser was found: "+
			"install one, or name your browser's data folder with --user-data-dir")
}
