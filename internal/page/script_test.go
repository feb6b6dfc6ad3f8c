package page_test

import (
	"os/exec"
	"path/filepath"
	"testing"
)

// The parts of the script that need no document have tests of their own, beside them.
func TestScriptUnits(t *testing.T) {
	files, _ := filepath.Glob("js/*/*.test.js")
	if len(files) == 0 {
		t.Fatal("found no tests")
	}
	node := exec.CommandContext(t.Context(), "node", append([]string{"--test", "--test-reporter=spec"}, files...)...)
	if out, err := node.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
}
