package manifest

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"schai.ru/schai-host/panel"
)

// Finding is the state of one link between a browser and the host.
type Finding struct {
	Level Level  `json:"level"`
	Text  string `json:"text"`
	// Fix says what to do about it.
	Fix string `json:"fix,omitempty"`
}

// Level is how much a [Finding] matters.
type Level string

// The levels of a finding.
const (
	OK      Level = "ok"
	Warning Level = "warning" // the host may work all the same
	Fault   Level = "fault"
)

// Diagnose checks every link, from each browser's manifest to a hello answered by the binary that it names.
// It changes nothing.
func Diagnose(ctx context.Context, options Options) []Finding {
	return thisSystem().diagnose(ctx, options)
}

func (s system) diagnose(ctx context.Context, options Options) []Finding {
	in, err := newInstaller(s, options)
	var browsers []browser
	if err == nil {
		browsers, err = in.browsers()
	}
	if err != nil {
		return []Finding{{Level: Fault, Text: err.Error()}}
	}
	if len(in.UserDataDirs) == 0 {
		browsers = withBrowsers(browsers, in.receipt.Browsers...)
	}
	d := &doctor{installer: in}
	if warning := in.confinement(); warning != "" {
		d.add(Warning, warning, "")
	}
	if len(browsers) == 0 {
		d.add(Fault, in.noBrowser(), "")
	}
	var binaries []string
	for _, b := range browsers {
		binaries = union(binaries, d.checkBrowser(b)...)
	}
	for _, binary := range binaries {
		d.checkBinary(ctx, binary)
	}
	if d.checkUnpacked() && len(browsers) > 0 {
		d.checkLoaded(browsers)
	}
	return d.findings
}

type doctor struct {
	*installer
	findings []Finding
}

func (d *doctor) add(level Level, text, fix string) {
	d.findings = append(d.findings, Finding{level, text, fix})
}

// reinstall is the command that mends nearly everything.
const reinstall = "schai-host install"

// checkBrowser returns the binaries that the browser would start.
func (d *doctor) checkBrowser(b browser) (binaries []string) {
	fix := reinstall
	if b.Name == b.DataDir {
		fix += " --user-data-dir " + d.quoted(b.DataDir)
	}
	for _, place := range b.Places {
		binary, err := d.follow(place)
		if err != nil {
			d.add(Fault, b.Name+": "+err.Error(), fix)
			return binaries
		}
		binaries = append(binaries, binary)
	}
	d.add(OK, d.tr("%s: подключён через %s", "%s: registered in %s", b.Name, d.shown(b.Places[0])), "")
	return binaries
}

// follow reads the place as a browser does, and returns the binary that it leads to.
func (d *doctor) follow(place string) (string, error) {
	path := place
	if d.os == windows {
		var err error
		if path, err = d.registry.get(place); err != nil || path == "" {
			return "", d.errorf("в реестре нет записи %s", "the registry has no %s", d.shown(place))
		}
	}
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return "", d.errorf("нет манифеста %s", "there is no manifest %s", path)
	}
	var m hostManifest
	if err == nil {
		err = parseJSON(data, &m)
	}
	if err != nil {
		return "", d.errorf("манифест %s не читается: %v", "the manifest %s cannot be read: %v", path, err)
	}
	if d.os == windows && m.Path != "" && !filepath.IsAbs(m.Path) {
		m.Path = filepath.Join(filepath.Dir(path), m.Path)
	}
	if field := m.wrongField(); field != "" {
		return "", d.errorf("в манифесте %s неверное поле %s", "the manifest %s has a wrong %s", path, field)
	}
	return m.Path, nil
}

// wrongField names the first field for which a browser would turn the panel away, if there is one.
func (m hostManifest) wrongField() string {
	switch {
	case m.Name != panel.HostName:
		return "name"
	case m.Description == "":
		return "description"
	case !filepath.IsAbs(m.Path):
		return "path"
	case m.Type != "stdio":
		return "type"
	case !slices.Contains(m.AllowedOrigins, origin):
		return "allowed_origins"
	}
	return ""
}

func (d *doctor) checkBinary(ctx context.Context, path string) {
	info, err := os.Stat(path)
	switch {
	case err != nil || info.IsDir():
		fix := reinstall
		if d.os == windows {
			fix += d.tr(" (если файл снова пропадёт, проверьте карантин антивируса)",
				" (if it vanishes again, look in the antivirus's quarantine)")
		}
		d.add(Fault, d.tr("нет программы %s", "the program %s is missing", path), fix)
	case !executable(info):
		d.add(Fault, d.tr("у %s нет права на запуск", "%s is not executable", path), "chmod +x "+d.quoted(path))
	case d.quarantined(path):
		d.add(Fault, d.tr("macOS держит %s в карантине", "macOS holds %s in quarantine", path),
			"xattr -d com.apple.quarantine "+d.quoted(path))
	default:
		d.checkAnswer(ctx, path)
	}
}

func (d *doctor) checkAnswer(ctx context.Context, path string) {
	version, err := d.greet(ctx, path)
	if err != nil {
		d.add(Fault, d.tr("%s не отвечает на hello: %v", "%s does not answer hello: %v", path, err),
			d.tr("устраните названную причину или повторите %s",
				"remove the cause that it names, or run %s again", reinstall))
		return
	}
	d.add(OK, d.tr("%s отвечает на hello, версия %s", "%s answers hello, version %s", path, version), "")
	if this, err := d.binaryFile(); err == nil && !(file{path, this.content, this.mode}).inPlace() {
		d.add(Warning, d.tr("браузер запускает другую сборку, не %s",
			"the browser starts a different build from %s", d.Binary), reinstall)
	}
}

// quoted writes the path for the shell of this system.
func (s system) quoted(path string) string {
	if s.os == windows {
		return `"` + path + `"`
	}
	return "'" + strings.ReplaceAll(path, "'", `'\''`) + "'"
}
