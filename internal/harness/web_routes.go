package harness

import (
	"fmt"
	"html"
	"io"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"
)

// standardRoutes are the ways in which a server can be slow, broken or talkative. Every site has them.
func standardRoutes() http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("/_/delay/{n}", withNumber(func(w http.ResponseWriter, r *http.Request, ms int) {
		if outwait(r, time.Duration(ms)*time.Millisecond) {
			writeHTML(w, http.StatusOK, "ok")
		}
	}))
	mux.HandleFunc("/_/hang", func(_ http.ResponseWriter, r *http.Request) {
		outwait(r, time.Minute)
		panic(http.ErrAbortHandler)
	})
	mux.HandleFunc("/_/drop", func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) })
	mux.HandleFunc("/_/auth", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("WWW-Authenticate", `Basic realm="Staff"`)
		writeHTML(w, http.StatusUnauthorized, "<h1>Authorization required</h1>")
	})
	mux.HandleFunc("/_/status/{n}", withNumber(func(w http.ResponseWriter, _ *http.Request, status int) {
		writeHTML(w, status, fmt.Sprintf("<title>Status</title><h1>Status %d</h1>", status))
	}))
	mux.HandleFunc("/_/empty/{n}", withNumber(func(w http.ResponseWriter, _ *http.Request, status int) {
		w.WriteHeader(status)
	}))
	mux.HandleFunc("/_/redirect", func(w http.ResponseWriter, r *http.Request) { redirect(w, r, http.StatusFound) })
	mux.HandleFunc("/_/redirect/{n}", withNumber(redirect))
	mux.HandleFunc("/_/echo", echo)
	mux.HandleFunc("/_/echo/", echo)
	return mux
}

func withNumber(serve func(http.ResponseWriter, *http.Request, int)) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		n, err := strconv.Atoi(r.PathValue("n"))
		if err != nil {
			http.Error(w, err.Error(), http.StatusBadRequest)
			return
		}
		serve(w, r, n)
	}
}

// outwait reports whether the browser was still waiting after that long.
func outwait(r *http.Request, delay time.Duration) bool {
	_, _ = io.Copy(io.Discard, r.Body) // the server notices a closed connection only once the body is read
	select {
	case <-time.After(delay):
		return true
	case <-r.Context().Done():
		return false
	}
}

// redirect sends the address exactly as given, which [http.Redirect] would tidy up.
func redirect(w http.ResponseWriter, r *http.Request, status int) {
	w.Header().Set("Location", r.URL.Query().Get("to"))
	w.WriteHeader(status)
}

// echo prints the fields of the query and of the body in the order in which they came, leaving out the empty ones.
func echo(w http.ResponseWriter, r *http.Request) {
	body, _ := io.ReadAll(r.Body)
	var page strings.Builder
	page.WriteString("<title>Echo</title><h1>Received</h1>")
	for pair := range strings.SplitSeq(r.URL.RawQuery+"&"+string(body), "&") {
		if _, value, _ := strings.Cut(pair, "="); value == "" {
			continue
		}
		if text, err := url.QueryUnescape(pair); err == nil {
			pair = text
		}
		page.WriteString("<p>" + html.EscapeString(pair) + "</p>")
	}
	writeHTML(w, http.StatusOK, page.String())
}
