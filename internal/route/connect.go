package route

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/chromedp/remote"

	"schai.ru/schai-host/internal/cdp"
	"schai.ru/schai-host/internal/lang"
	"schai.ru/schai-host/internal/route/chrome"
)

// Launch starts a browser that ends with the route.
func Launch(options chrome.Options) Connector {
	return func(ctx context.Context, l lang.Lang, listener Listener) (Route, error) {
		options.Lang = l
		process, err := chrome.Launch(ctx, options)
		if err != nil {
			return nil, &ConnectError{Cause: err}
		}
		d := newDirect(process.Conn, process, listener, options.Headed)
		if !options.Headed { // nobody would see a file arrive
			cdp.Send(d.browser, browser.SetDownloadBehavior, browser.SetDownloadBehaviorParams{Behavior: "deny"})
		}
		return d, nil
	}
}

// Attach connects to a browser's debugging port, given as http://HOST:PORT or as its ws:// address.
func Attach(address string, headed bool) Connector {
	return func(ctx context.Context, _ lang.Lang, listener Listener) (Route, error) {
		socket, err := socketAddress(ctx, address)
		if err != nil {
			return nil, &ConnectError{address, err}
		}
		transport, err := remote.DialContext(ctx, socket)
		if err != nil {
			return nil, &ConnectError{address, err}
		}
		conn := cdp.NewConn(transport)
		return newDirect(conn, conn, listener, headed), nil
	}
}

func socketAddress(ctx context.Context, address string) (string, error) {
	parsed, err := url.Parse(address)
	if err != nil || parsed.Host == "" {
		return "", errors.New("not an address like http://127.0.0.1:9222")
	}
	if parsed.Scheme != "http" && parsed.Scheme != "https" {
		return address, nil
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, parsed.JoinPath("json", "version").String(), nil)
	if err != nil {
		return "", err
	}
	// The port is spoken to directly, whatever proxy the environment names.
	response, err := (&http.Transport{DisableKeepAlives: true}).RoundTrip(request)
	if err != nil {
		return "", err
	}
	defer response.Body.Close()
	var version struct{ WebSocketDebuggerURL string }
	if json.NewDecoder(io.LimitReader(response.Body, 1<<20)).Decode(&version) != nil ||
		version.WebSocketDebuggerURL == "" {
		return "", fmt.Errorf("/json/version gave no debugger (%s); "+
			"pass the ws:// address from the profile's DevToolsActivePort", response.Status)
	}
	return version.WebSocketDebuggerURL, nil
}
