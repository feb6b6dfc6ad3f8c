package manifest

import (
	"os"
	"path/filepath"
)

// Home returns the folder of the installation that the running program belongs to, whatever its environment says.
// For a copy that lies elsewhere, it is the folder that [Install] would use.
func Home(language string) (string, error) {
	if binary, err := os.Executable(); err == nil {
		if resolved, err := filepath.EvalSymlinks(binary); err == nil {
			binary = resolved
		}
		bin := filepath.Dir(binary)
		if home := filepath.Dir(bin); filepath.Base(bin) == "bin" && exists(filepath.Join(home, receiptName)) {
			return home, nil
		}
	}
	return (&installer{system: thisSystem(), Options: Options{Lang: language}}).findHome()
}
