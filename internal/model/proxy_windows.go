package model

import (
	"net/http"
	"net/url"

	"github.com/mattn/go-ieproxy"
)

// systemProxy is the environment's, or else the one in Windows' settings, which a VPN's program may switch at any time.
func systemProxy(request *http.Request) (*url.URL, error) {
	ieproxy.ReloadConf()
	return ieproxy.GetProxyFunc()(request)
}
