package manifest

import (
	_ "embed" // for the listings
	"path"
	"regexp"
	"strings"

	"schai.ru/schai-host/panel"
)

//go:embed listings.txt
var listingsFile string

var extensionID = regexp.MustCompile(`^[a-p]{32}$`)

// parseListings returns the addresses in the text of listings.txt.
func parseListings(text string) (addresses []string) {
	for line := range strings.Lines(text) {
		if line = strings.TrimSpace(line); line != "" && line[0] != '#' {
			addresses = append(addresses, line)
		}
	}
	return addresses
}

// allowExtensions adds the IDs in the options to those that the receipt remembers.
func (in *installer) allowExtensions() error {
	for _, id := range in.ExtensionIDs {
		if !extensionID.MatchString(id) {
			return in.errorf("%q — не идентификатор расширения: в нём 32 буквы от a до p, "+
				"и он есть на chrome://extensions",
				"%q is no extension's ID: that has 32 letters from a to p, and chrome://extensions shows it", id)
		}
	}
	in.receipt.ExtensionIDs = union(in.receipt.ExtensionIDs, in.ExtensionIDs...)
	return nil
}

// extensionIDs are those that may start the host: the unpacked extension's, the stores' and the person's own.
func (in *installer) extensionIDs() []string {
	ids := []string{panel.ExtensionID}
	for _, address := range in.listings {
		ids = union(ids, path.Base(address))
	}
	return union(ids, in.receipt.ExtensionIDs...)
}

func originOf(id string) string { return "chrome-extension://" + id + "/" }
