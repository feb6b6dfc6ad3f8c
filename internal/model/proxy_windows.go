package model

import (
	"net/http"
	"net/url"

	"github.com/mattn/go-ieproxy"
	"golang.org/x/net/http/httpproxy"
)

// systemProxy is the environment's, or else the one in Windows' settings, which a VPN's program may switch at any time.
func systemProxy(request *http.Request) (*url.URL, error) {
	settings := ieproxy.ReloadConf()
	if proxy, err := ieproxy.GetProxyFunc()(request); proxy != nil || err != nil {
		return proxy, err
	}
	return socksProxy(settings.Static, request.URL)
}

// socksProxy reads the entry socks=, which ieproxy passes over. Windows uses it for a scheme that has no other.
func socksProxy(settings ieproxy.StaticProxyConf, to *url.URL) (*url.URL, error) {
	socks := settings.Protocols["socks"]
	if !settings.Active || socks == "" || settings.Protocols[to.Scheme]+settings.Protocols[""] != "" {
		return nil, nil
	}
	if proxy := proxyURL(socks); proxy != nil {
		socks = "socks5://" + proxy.Host
	}
	return (&httpproxy.Config{HTTPProxy: socks, HTTPSProxy: socks, NoProxy: settings.NoProxy}).ProxyFunc()(to)
}
