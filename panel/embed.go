// Package panel holds the browser extension, for an installer to unpack: [Extension] gives its files.
//
// The extension is the side panel that a person works with, and the relay between the host and chrome.debugger.
package panel

import (
	"embed"
	"io/fs"
)

const (
	// ExtensionID is the extension's ID wherever it is unpacked: browsers derive it from the key in its manifest.
	ExtensionID = "kmkopbmnphonlpcnbmnhneidnbhofgik"
	// HostName is the name under which the extension asks the browser for the native-messaging host.
	HostName = "ru.schai.host"
)

// The extension shows the privacy policy by itself, with no network.
//go:generate cp ../docs/privacy.md ../docs/privacy.ru.md extension/docs/

// Without "all:", the _locales folder would be left out.
//
//go:embed all:extension
var files embed.FS

// Extension returns the extension's files, with manifest.json at the root.
func Extension() fs.FS {
	extension, _ := fs.Sub(files, "extension") // Sub fails only on a malformed name.
	return extension
}
