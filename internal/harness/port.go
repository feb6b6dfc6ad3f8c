package harness

import (
	"os"
	"path/filepath"
	"strings"
)

// PortFile is where, in its profile, a browser names the debugging port that it has chosen.
const PortFile = "DevToolsActivePort"

// DebuggingAddress waits for that port, and returns it as `serve --cdp` takes it.
func DebuggingAddress(t T, profile string) string {
	t.Helper()
	var port string
	Eventually(t, "the browser to name its debugging port", func() (whole bool) {
		content, _ := os.ReadFile(filepath.Join(profile, PortFile))
		port, _, whole = strings.Cut(string(content), "\n")
		return whole
	})
	return "http://127.0.0.1:" + port
}
