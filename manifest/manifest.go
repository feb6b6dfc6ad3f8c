// Package manifest registers the host with the person's browsers on Windows, macOS and Linux.
//
// Call [Install]: it copies the binary and unpacks the extension into one folder of the user's own, points every
// browser that it finds at them, and keeps a receipt. It needs no administrator, and may be repeated. [Uninstall]
// undoes what the receipt lists, and [Diagnose] follows the links as a browser would.
package manifest

import (
	"bytes"
	"encoding/json"
	"io/fs"

	"schai.ru/schai-host/panel"
)

// Options are the same for installing, uninstalling and diagnosing. The zero value does for all three.
type Options struct {
	// Lang is the language of errors and findings: "ru", or else English.
	Lang string
	// UserDataDirs are browsers' user data directories, to be used in place of the browsers that are found.
	UserDataDirs []string
	// ExtensionIDs may start the host too, from this installation on: a store gives the extension an ID of its own.
	ExtensionIDs []string
	// DryRun reports the changes and makes none.
	DryRun bool
	// Binary is the host to install. The default is the running program.
	Binary string
	// Extension holds the files to unpack. The default is [panel.Extension].
	Extension fs.FS
}

// Report says what [Install] or [Uninstall] did, or would do.
type Report struct {
	Changes []Change
	// Browsers are the names of those that were registered.
	Browsers []string
	// Binary and Extension are where the host and the unpacked extension are kept.
	Binary, Extension string
	// Upgraded tells that an earlier installation was changed, so a running browser still has the old one.
	Upgraded bool
	// Listings are the addresses of the extension's pages in browsers' stores.
	Listings []string
	// Notes are things that the person should know.
	Notes []string
}

// Change is one thing done to a file or a registry key.
type Change struct {
	Action Action
	Place  string
}

// Action is the kind of a [Change].
type Action string

// The kinds of change.
const (
	Write   Action = "write"
	Remove  Action = "remove"
	Restore Action = "restore" // what was there before the installation is put back
)

const (
	manifestName = panel.HostName + ".json"
	origin       = "chrome-extension://" + panel.ExtensionID + "/"
)

// hostManifest is the file that tells a browser which program an extension may start.
type hostManifest struct {
	Name           string   `json:"name"`
	Description    string   `json:"description"`
	Path           string   `json:"path"`
	Type           string   `json:"type"`
	AllowedOrigins []string `json:"allowed_origins"`
}

func (in *installer) manifest() []byte {
	var origins []string
	for _, id := range in.extensionIDs() {
		origins = append(origins, originOf(id))
	}
	return indented(hostManifest{
		Name:           panel.HostName,
		Description:    "schai-host: lets the Schai panel work in a browser tab",
		Path:           in.report.Binary,
		Type:           "stdio",
		AllowedOrigins: origins,
	})
}

func indented(value any) []byte {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	_ = encoder.Encode(value) // only strings and lists of them, which always encode
	return out.Bytes()
}

// parseJSON allows the byte order mark that Notepad adds, as browsers do.
func parseJSON(data []byte, value any) error {
	return json.Unmarshal(bytes.TrimPrefix(data, []byte("\uFEFF")), value)
}
