package host_test

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"os"

	"schai.ru/schai-host/actions"
	"schai.ru/schai-host/host"
	"schai.ru/schai-host/policy"
	"schai.ru/schai-host/snapshot"
)

// A session launches a headless browser, opens a page and presses a button in it.
func Example() {
	shop := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		_, _ = io.WriteString(w, `<title>Shop</title><button onclick="this.after('12 in stock')">Check stock</button>`)
	}))
	defer shop.Close()

	session := host.New(host.Options{
		Lang: "en",
		Route: actions.Route{
			Browser: os.Getenv("CHROMIUM"), // if this is empty, one is found
			// This example needs no network.
			Flags: []string{"--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"},
		},
		// The shop runs on this computer, which is otherwise closed to the agent.
		Rules: func(string) (*policy.Policy, actions.Consent, error) {
			guard, err := policy.New(policy.Options{AllowOrigins: []string{shop.URL}})
			return guard, actions.Consent{}, err
		},
	})
	defer session.Close()

	tool := func(name string, params map[string]string) snapshot.Snapshot {
		encoded, _ := json.Marshal(params)
		result, err := session.Call(context.Background(), name, encoded)
		if err != nil {
			log.Panic(err)
		}
		return result.(*snapshot.Page).Snapshot
	}
	page := tool("page_open", map[string]string{"url": shop.URL})
	button := page.Elements[0]
	fmt.Println(page.Title, "has the", button.Role, button.Name)
	fmt.Println(tool("page_click", map[string]string{"ref": button.Ref}).Text)
	// Output:
	// Shop has the button Check stock
	// Check stock 12 in stock
}
