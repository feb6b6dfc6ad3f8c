//go:build unix

package chrome

import (
	"context"
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
)

func TestLoginIsKeptForTheAgent(t *testing.T) {
	loggedIn := make(chan struct{}, 1)
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/account" {
			loggedIn <- struct{}{}
			return
		}
		w.Header().Set("Set-Cookie", "login=anna; Max-Age=3600")
		_, _ = io.WriteString(w, `<script>fetch("/account")</script>`)
	}))
	defer site.Close()
	options := Options{Profile: t.TempDir(), Flags: []string{
		"--headless", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "--no-proxy-server",
	}}
	ctx, quit := context.WithCancel(t.Context())
	defer quit()
	ended := make(chan error)
	go func() { ended <- Login(ctx, options, site.URL) }()
	select {
	case <-loggedIn:
	case err := <-ended:
		t.Fatalf("the browser ended before the login: %v", err)
	}

	running := strings.Join(processesNaming(options.Profile), "\n")
	if strings.Contains(running, "--remote-debugging") {
		t.Errorf("the browser has a debugger: %q", running)
	}
	if err := Login(ctx, options, ""); err == nil || !strings.Contains(err.Error(), "is in use") {
		t.Errorf("a second browser on the profile: %v", err)
	}
	quit()
	if err := <-ended; !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
	if reply := call(t, launch(t, options.Profile), "Storage.getCookies", "{}"); !strings.Contains(reply, `"anna"`) {
		t.Errorf("the cookie was lost: %s", reply)
	}
}
