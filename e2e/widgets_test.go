package e2e

import (
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"schai.ru/schai-host/internal/rig"
)

// allWidgets is set by `make test-widgets`.
var allWidgets = os.Getenv("RIG_WIDGETS") != ""

// quickWidgets are the libraries that every run plays: light ones, with a list, a calendar, a slider and an editor.
var quickWidgets = []string{"select2", "flatpickr", "nouislider", "tiptap"}

// widgets installs the libraries, and returns their folder. Those that not every run plays are its devDependencies.
func widgets(t testing.TB) string {
	dir := filepath.Join(rig.Root(t), "testdata", "widgets")
	if allWidgets {
		npmCI(t, dir)
	} else {
		npmCI(t, dir, "--omit=dev")
	}
	return dir
}

// TestWidgets plays ordinary jobs in real widget libraries. Each job is a case that asks the library what it holds.
func TestWidgets(t *testing.T) {
	t.Parallel()
	dir := widgets(t)
	pages, _ := filepath.Glob(filepath.Join(dir, "*", "index.html"))
	var cases []testCase
	for _, page := range pages {
		library := filepath.Base(filepath.Dir(page))
		if !allWidgets && !slices.Contains(quickWidgets, library) {
			continue
		}
		build := sync.OnceValue(func() error {
			cmd := exec.Command("node", "build.js", library)
			cmd.Dir, cmd.Stderr = dir, os.Stderr
			return cmd.Run()
		})
		jobs, _ := filepath.Glob(filepath.Join(dir, library, "*.json"))
		for _, job := range jobs {
			files := jobFiles{job, os.DirFS(filepath.Join(dir, "dist", library)), build}
			name := strings.TrimSuffix(filepath.Base(job), ".json")
			cases = append(cases, testCase{Group: library, Name: name, Files: files})
		}
	}
	if len(cases) == 0 {
		t.Fatal("no jobs")
	}
	playCases(t, rig.Attach{}, cases)
}

// jobFiles is a library's bundled page, with one of its jobs for a case.json.
type jobFiles struct {
	job   string
	page  fs.FS
	build func() error
}

func (j jobFiles) Open(name string) (fs.File, error) {
	if name == "case.json" {
		return os.Open(j.job)
	}
	if err := j.build(); err != nil {
		return nil, err
	}
	return j.page.Open(name)
}
