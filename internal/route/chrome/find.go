package chrome

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"

	"schai.ru/schai-host/internal/lang"
)

// HasDisplay reports whether a browser started here could show a window.
func HasDisplay() bool {
	if runtime.GOOS == "windows" || runtime.GOOS == "darwin" {
		return true
	}
	return os.Getenv("DISPLAY") != "" || os.Getenv("WAYLAND_DISPLAY") != ""
}

// Locate resolves the browser that the person named, or looks for one if they named none.
// With no name it looks for Chrome, Chromium, Edge, Yandex Browser or Brave, in that order.
func Locate(named string, l lang.Lang) (string, error) {
	if named != "" {
		path, err := exec.LookPath(insideBundle(named))
		if err != nil {
			return "", errors.New(l.F(
				"браузер %s не найден или не запускается: укажите в --browser путь к его исполняемому файлу",
				"the browser %s is missing or is not a program: give --browser the path of its executable", named))
		}
		return path, nil
	}
	for _, place := range places(runtime.GOOS, systemFolder) {
		if path, err := exec.LookPath(place); err == nil {
			return path, nil
		}
	}
	return "", errors.New(l.F(
		"не найден ни Chrome, ни Chromium, ни Edge, ни Яндекс Браузер: "+
			"установите браузер (%s) или укажите путь к нему в --browser",
		"no Chrome, Chromium, Edge or Yandex Browser was found: install one (%s), or give its path with --browser",
		installCommand(runtime.GOOS)))
}

// insideBundle turns the path of a macOS application into that of its executable.
func insideBundle(path string) string {
	path = filepath.FromSlash(path)
	if filepath.Ext(filepath.Clean(path)) != ".app" {
		return path
	}
	name := filepath.Base(path)
	return filepath.Join(path, "Contents", "MacOS", name[:len(name)-len(".app")])
}

// places lists where the browsers are usually installed; a bare name is looked for on PATH.
func places(system string, getenv func(string) string) []string {
	var found []string
	switch system {
	case "windows":
		for _, program := range []string{
			`Google\Chrome\Application\chrome.exe`,
			`Chromium\Application\chrome.exe`,
			`Microsoft\Edge\Application\msedge.exe`,
			`Yandex\YandexBrowser\Application\browser.exe`,
			`BraveSoftware\Brave-Browser\Application\brave.exe`,
		} {
			for _, variable := range []string{"ProgramFiles", "ProgramFiles(x86)", "LocalAppData"} {
				if root := getenv(variable); root != "" {
					found = append(found, root+`\`+program)
				}
			}
		}
		return append(found, "chrome.exe", "msedge.exe")
	case "darwin":
		for _, name := range []string{"Google Chrome", "Chromium", "Microsoft Edge", "Yandex", "Brave Browser"} {
			program := "/Applications/" + name + ".app/Contents/MacOS/" + name
			found = append(found, program, getenv("HOME")+program)
		}
		return append(found, "chromium")
	default:
		return []string{
			"google-chrome-stable", "google-chrome", "/opt/google/chrome/chrome",
			"chromium", "chromium-browser", "chrome",
			"microsoft-edge-stable", "microsoft-edge", "/opt/microsoft/msedge/msedge",
			"yandex-browser-stable", "yandex-browser", "/opt/yandex/browser/yandex-browser",
			"brave-browser", "/snap/bin/chromium",
		}
	}
}

func installCommand(system string) string {
	switch system {
	case "windows":
		return "winget install Google.Chrome"
	case "darwin":
		return "brew install --cask google-chrome"
	default:
		return "Debian: sudo apt install chromium; Fedora: sudo dnf install chromium; Ubuntu: google.com/chrome"
	}
}
