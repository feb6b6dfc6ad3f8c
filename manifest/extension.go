package manifest

import (
	"slices"
	"strings"
)

// IsExtension reports whether origin, which a browser passes to the host that it starts, is the Schai extension's:
// unpacked, from a store, or under an ID that the person has allowed.
func IsExtension(origin string) bool {
	if !strings.HasPrefix(origin, "chrome-extension://") {
		return false
	}
	in := &installer{system: thisSystem()}
	if home, err := Home(""); err == nil {
		in.home = home
		_ = in.loadReceipt() // without it, the built-in IDs still count
	}
	return slices.ContainsFunc(in.extensionIDs(), func(id string) bool { return originOf(id) == origin })
}
