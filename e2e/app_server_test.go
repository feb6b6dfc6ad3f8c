package e2e

import (
	"bufio"
	"bytes"
	"io"
	"net/http"
	"net/http/httputil"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
)

// serveApp bundles and serves testdata/widgets/warehouse for the length of the test.
func serveApp(t *testing.T) *url.URL {
	t.Helper()
	dir := filepath.Join(widgets(t), "warehouse")

	server := exec.CommandContext(t.Context(), "node", "server.js")
	server.Dir, server.Stderr = dir, os.Stderr
	out, err := server.StdoutPipe()
	if err == nil {
		err = server.Start()
	}
	if err != nil {
		t.Fatalf("this test needs Node.js: %v", err)
	}
	t.Cleanup(func() { _ = server.Wait() }) // it is killed
	line, err := bufio.NewReader(out).ReadString('\n')
	if err != nil {
		t.Fatalf("the app did not start: %v", err)
	}
	address, err := url.Parse(strings.TrimSpace(line))
	if err != nil {
		t.Fatal(err)
	}
	return address
}

// appTap passes requests on to the app, and keeps the bodies of those to its API.
type appTap struct {
	app      *url.URL
	mu       sync.Mutex
	requests map[string][]string // by "METHOD /path"; a GET's query stands for its body
}

func (a *appTap) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	body, _ := io.ReadAll(r.Body) // a body cut short fails the comparison
	r.Body = io.NopCloser(bytes.NewReader(body))
	if r.Method == http.MethodGet {
		body = []byte(r.URL.RawQuery)
	}
	a.mu.Lock()
	key := r.Method + " " + r.URL.Path
	a.requests[key] = append(a.requests[key], string(body))
	a.mu.Unlock()
	httputil.NewSingleHostReverseProxy(a.app).ServeHTTP(w, r)
}

func (a *appTap) received(request string) []string {
	a.mu.Lock()
	defer a.mu.Unlock()
	return slices.Clone(a.requests[request])
}
