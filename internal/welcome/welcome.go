// Package welcome is the page on which an installer ends. [Page.Show] opens it in the person's browser, with the steps
// that are left or the reason why nothing was installed.
package welcome

import (
	_ "embed" // for the page
	"encoding/base64"
	"errors"
	"html/template"
	"io"
	"io/fs"
	"os"
	"runtime"

	"schai.ru/schai-host/internal/lang"
	"schai.ru/schai-host/internal/mcp"
	"schai.ru/schai-host/manifest"
	"schai.ru/schai-host/panel"
)

//go:embed page.html
var source string

// Page tells what came of [manifest.Install].
type Page struct {
	manifest.Report
	Err error
	// Lang is shown first. The page holds the other language too.
	Lang lang.Lang
}

// Show writes the page to a temporary file, which must outlast this program, and has the system open it.
func (p Page) Show() error {
	file, err := os.CreateTemp("", "schai-*.html")
	if err != nil {
		return err
	}
	if err := errors.Join(p.write(file, runtime.GOOS), file.Close()); err != nil {
		return err
	}
	return open(file.Name())
}

// translation is the page in one language.
type translation struct {
	Page
	In lang.Lang
	OS string
}

// T picks the Russian or the English wording.
func (t translation) T(ru, en string) string { return t.In.F(ru, en) }

// Recipes are the lines for MCP clients.
func (t translation) Recipes() []mcp.Recipe { return mcp.Recipes(t.Binary, t.In) }

// Copyable is the argument of the template of that name.
func (t translation) Copyable(text string) map[string]string {
	return map[string]string{"Text": text, "Copy": t.T("Копировать", "Copy"), "Copied": t.T("Скопировано", "Copied")}
}

func (p Page) write(w io.Writer, system string) error {
	icon, err := fs.ReadFile(panel.Extension(), "icons/128.png")
	if err != nil {
		return err
	}
	page, err := template.New("").Parse(source)
	if err != nil {
		return err
	}
	return page.Execute(w, map[string]any{
		"Lang":         p.Lang.F("ru", "en"),
		"Icon":         template.URL("data:image/png;base64," + base64.StdEncoding.EncodeToString(icon)),
		"Translations": []translation{{p, lang.RU, system}, {p, lang.EN, system}},
	})
}
