package harness

import (
	"cmp"
	"fmt"
	"html"
	"io"
	"mime"
	"net/http"
	"path"
	"slices"
	"strconv"
	"strings"
	"sync"

	"schai.ru/schai-host/internal/deadend"
)

// The two sites that tests use by convention. The mock answers for any other just the same.
const (
	Site      = "https://shop.example.com"
	OtherSite = "https://widgets.example.net"
)

// Web is a proxy on loopback that answers for every site itself, over http and https, and notes what it was asked.
// An address that no test has claimed gets a small page headed "Mock of HOST"; testdata/cases/README.md lists those
// under /_/.
type Web struct {
	proxy    *deadend.Proxy
	standard http.Handler

	mu       sync.Mutex
	claimed  *http.ServeMux
	files    map[string]http.Handler
	pages    int
	requests []string
}

// NewWeb starts a mock web that lasts as long as the test.
func NewWeb(t T) *Web {
	t.Helper()
	web := &Web{standard: standardRoutes()}
	web.Reset()
	var err error
	if web.proxy, err = deadend.Start(http.HandlerFunc(web.serve)); err != nil {
		t.Fatalf("the mock web does not start: %v", err)
	}
	t.Cleanup(func() { _ = web.proxy.Close() })
	return web
}

// Port is the mock's own port on 127.0.0.1.
func (w *Web) Port() int { return w.proxy.Port() }

// Flags are the browser's arguments that make the mock its only way out, even to this computer.
func (w *Web) Flags() []string {
	return append(w.proxy.BrowserFlags(), "--ignore-certificate-errors", "--disable-quic")
}

// Page serves the HTML at a new address on [Site], and returns that address.
func (w *Web) Page(content string) string {
	w.mu.Lock()
	w.pages++
	name := fmt.Sprintf("/page-%d/", w.pages)
	w.mu.Unlock()
	return w.File(name, content)
}

// File serves the content at that path on every site, with {{port}} filled in, and returns its address on [Site].
// A folder's path stands for its index.html.
func (w *Web) File(name, content string) string {
	w.FileWithHeaders(name, content, nil)
	return Site + name
}

// FileWithHeaders is [Web.File] with further response headers.
func (w *Web) FileWithHeaders(name, content string, headers map[string]string) {
	content = w.WithPort(content)
	kind, _, _ := strings.Cut(mime.TypeByExtension(path.Ext(name)), ";")
	w.mu.Lock()
	defer w.mu.Unlock()
	w.files[fileName(name)] = http.HandlerFunc(func(out http.ResponseWriter, _ *http.Request) {
		out.Header().Set("Content-Type", cmp.Or(kind, "text/html")+"; charset=utf-8")
		for header, value := range headers {
			out.Header().Set(header, value)
		}
		_, _ = io.WriteString(out, content)
	})
}

// WithPort fills in each {{port}}.
func (w *Web) WithPort(text string) string {
	return strings.ReplaceAll(text, "{{port}}", strconv.Itoa(w.Port()))
}

func fileName(urlPath string) string {
	if strings.HasSuffix(urlPath, "/") {
		return urlPath + "index.html"
	}
	return urlPath
}

// Handle serves what matches an [http.ServeMux] pattern, such as "POST /cart" or "api.example.com/". Files come first.
func (w *Web) Handle(pattern string, handler http.Handler) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.claimed.Handle(pattern, handler)
}

// Requests lists what the mock was asked, oldest first, each as "host/path?query".
func (w *Web) Requests() []string {
	w.mu.Lock()
	defer w.mu.Unlock()
	return slices.Clone(w.requests)
}

// Requested reports whether any of [Web.Requests] starts with prefix.
func (w *Web) Requested(prefix string) bool {
	return slices.ContainsFunc(w.Requests(), func(request string) bool { return strings.HasPrefix(request, prefix) })
}

// ForgetRequests empties the list of requests.
func (w *Web) ForgetRequests() {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.requests = nil
}

// Reset forgets files, handlers and requests.
func (w *Web) Reset() {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.claimed, w.files, w.requests = http.NewServeMux(), map[string]http.Handler{}, nil
}

func (w *Web) serve(out http.ResponseWriter, r *http.Request) {
	w.mu.Lock()
	w.requests = append(w.requests, r.Host+r.URL.Path+"?"+r.URL.RawQuery)
	file, claimed := w.files[fileName(r.URL.Path)], w.claimed
	w.mu.Unlock()
	_, pattern := claimed.Handler(r)
	switch {
	case file != nil:
		file.ServeHTTP(out, r)
	case pattern != "":
		claimed.ServeHTTP(out, r)
	case strings.HasPrefix(r.URL.Path, "/_/"):
		w.standard.ServeHTTP(out, r)
	default:
		writeHTML(out, http.StatusOK,
			"<title>Mock</title><h1>Mock of "+html.EscapeString(r.Host)+"</h1><button>Mock button</button>")
	}
}

func writeHTML(w http.ResponseWriter, status int, content string) {
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	w.WriteHeader(status)
	_, _ = io.WriteString(w, content)
}
