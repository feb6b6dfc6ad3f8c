package page_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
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

func TestEachRuleHasAReasonAndACase(t *testing.T) {
	rule := regexp.MustCompile(`(?:// .+\n +// Case: (\S+)\n +\{\s+)?name: "(.+?)",\s+verdict:`)
	for _, file := range []string{"js/read/listing.js", "js/read/sameness.js"} {
		source, err := os.ReadFile(file)
		rules := rule.FindAllStringSubmatch(string(source), -1)
		if len(rules) == 0 {
			t.Fatalf("%s has no rules: %v", file, err)
		}
		for _, r := range rules {
			if _, err := os.Stat(filepath.Join("../../testdata/cases", r[1], "case.json")); err != nil {
				t.Errorf("the rule %q needs a reason above it, and then a case that exists", r[2])
			}
		}
	}
}
