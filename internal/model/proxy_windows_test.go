package model

import (
	"fmt"
	"net/url"
	"testing"

	"github.com/mattn/go-ieproxy"
)

func TestWindowsSocksProxy(t *testing.T) {
	type entries = map[string]string
	socks := entries{"socks": "proxy.example:1080"}
	for _, c := range []struct {
		settings ieproxy.StaticProxyConf
		want     string
	}{
		{ieproxy.StaticProxyConf{Active: true, Protocols: socks}, "socks5://proxy.example:1080"},
		{ieproxy.StaticProxyConf{Protocols: socks}, "<nil>"},
		{ieproxy.StaticProxyConf{Active: true, Protocols: socks, NoProxy: "*.example.com"}, "<nil>"},
		{ieproxy.StaticProxyConf{Active: true, Protocols: entries{"socks": "a:1", "https": "b:2"}}, "<nil>"},
	} {
		got, err := socksProxy(c.settings, &url.URL{Scheme: "https", Host: "api.example.com"})
		if fmt.Sprint(got) != c.want || err != nil {
			t.Errorf("%+v: %v, %v", c.settings, got, err)
		}
	}
}
