package e2e

import (
	"compress/gzip"
	"fmt"
	"io"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"

	"golang.org/x/text/encoding/charmap"

	"schai.ru/schai-host/internal/rig"
)

// TestDownloads tries the ways of sending a file that a case's fixed files cannot show.
func TestDownloads(t *testing.T) {
	t.Parallel()
	onEachRoute(t, "", sceneTest{"streams", func(r scene) {
		var posts atomic.Int32
		export := func(path string, write func(http.ResponseWriter, *http.Request)) {
			r.web.Handle(path, http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
				if _, err := request.Cookie("session"); err != nil {
					http.Error(w, "log in", http.StatusForbidden)
					return
				}
				w.Header().Set("Content-Type", "text/csv")
				w.Header().Set("Content-Disposition", "attachment; filename*=UTF-8''%D0%B4%D0%BE%D0%BB%D0%B3%D0%B8.csv")
				write(w, request)
			}))
		}
		export("POST /packed", func(w http.ResponseWriter, _ *http.Request) {
			posts.Add(1)
			w.Header().Set("Content-Encoding", "gzip")
			packer := gzip.NewWriter(w)
			defer packer.Close()
			_, _ = io.WriteString(charmap.Windows1251.NewEncoder().Writer(packer), "Имя;Долг\nАнна;320,50\n")
		})
		export("/long", func(w http.ResponseWriter, _ *http.Request) {
			for i := range 4000 {
				fmt.Fprintf(w, "%d;%s\n", i, strings.Repeat("x", 200))
			}
		})
		export("/huge", func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Content-Length", "60000000")
			fmt.Fprint(w, strings.Repeat("a;b\n", 2000))
		})
		r.web.Handle("web.alfabank.ru/onward", http.RedirectHandler(rig.Site+"/long", http.StatusFound))
		r.neverRequested("web.alfabank.ru/statement")
		page := r.open(`<script>document.cookie = "session=1; path=/; SameSite=None; Secure"</script>
			<form method=post action=/packed><button>Packed</button></form>
			<a href=/long>Long</a> <a href=/huge>Huge</a>
			<iframe name=hidden hidden></iframe> <a href=/long target=hidden>Framed</a>
			<button onclick="frames.hidden.location = '` + bankSite + `/onward'">Onward</button>
			<a href="/_/redirect?to=` + bankSite + `/statement.csv">Statement</a>`)

		r.expect(r.startClick(page, "Packed"), "ok", "Анна | 320,50")
		if posts.Load() != 1 {
			r.Errorf("the form was sent %d times", posts.Load())
		}
		r.expect(r.startClick(page, "Long"), "ok", `долги.csv\" (CSV, строк вместе с заголовками: 4000)`)
		r.expect(r.startClick(page, "Framed"), "ok", "строк вместе с заголовками: 4000")
		r.expect(r.startClick(page, "Huge"), "ok", "больше 50 МБ")
		if reply := r.host.Reply(r, r.startClick(page, "Onward")); strings.Contains(string(reply.Raw), "xxx") {
			r.Errorf("a file that a bank led to was read: %s", reply.Raw)
		}
		r.expect(r.startClick(page, "Statement"), "denied", "alfabank")
	}})
}

// A file that this computer has served under a public name is closed, whether it is copied whole or in parts.
func TestGuardKnowsWhoAnsweredForAFile(t *testing.T) {
	t.Parallel()
	web := rig.NewWeb(t)
	browser := rig.NewBrowser(t, web, rig.BrowserOptions{Flags: []string{
		"--proxy-bypass-list=<-loopback>;nas.example.org",
		"--host-resolver-rules=MAP nas.example.org 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
	}})
	r := scene{t, rig.Attach{}.Connect(t, browser), browser, web}
	for name, rows := range map[string]int{"whole.csv": 1, "parts.csv": 2000} {
		web.FileWithHeaders("/"+name, strings.Repeat("a;b\n", rows), map[string]string{"Content-Type": "text/csv"})
		address := fmt.Sprintf("http://nas.example.org:%d/%s", web.Port(), name)
		r.expect(r.host.Send(r, "page_open", rig.Args{"url": address}), "denied", `"rule":"lan"`)
	}
}
