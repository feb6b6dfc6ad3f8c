package e2e

import (
	"fmt"
	"strings"
	"testing"

	"schai.ru/schai-host/internal/rig"
)

// BenchmarkRelay times a read and a click on the relay beside the same on attach. The relay's figures include the
// test's way into the panel and back, and the panel's own work; the hello rows show what that costs.
// Only on the relay does a click also draw an outline and a toast.
func BenchmarkRelay(b *testing.B) {
	var shop strings.Builder
	for n := range 200 {
		fmt.Fprintf(&shop, `<article><h2><a href="/item/%d">Товар %[1]d</a></h2><p>%d ₽</p><button>В корзину</button></article>`, n, 500+n)
	}
	for _, way := range []struct {
		name  string
		route rig.Route
	}{{"attach", rig.Attach{}}, {"relay", rig.Relay{}}} {
		b.Run(way.name, func(b *testing.B) {
			browser := way.route.Launch(b, rig.NewWeb(b))
			host := way.route.Connect(b, browser)
			measure := func(name, method string, params rig.Args) {
				b.Run(name, func(b *testing.B) {
					for b.Loop() {
						if reply := host.Call(b, method, params); reply.Error != nil {
							b.Fatal(reply.Message())
						}
					}
				})
			}
			measure("hello", "hello", nil)
			page := host.Tool(b, "page_open", rig.Args{"url": browser.Web.Page(counterPage)})
			measure("read-small", "page_read", nil)
			measure("click", "page_click", rig.Args{"ref": page.Ref(b, "Добавить")})
			host.Tool(b, "page_open", rig.Args{"url": browser.Web.Page(shop.String())})
			measure("read-shop", "page_read", nil)
		})
	}
}
