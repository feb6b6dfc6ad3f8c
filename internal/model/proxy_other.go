//go:build !windows

package model

import (
	"net"
	"net/http"
	"net/url"
	"os/exec"
	"runtime"
	"strings"
)

// systemProxy is the environment's, or else the one in macOS's settings. A host that a browser starts sees no shell's
// variables.
func systemProxy(request *http.Request) (*url.URL, error) {
	if proxy, err := http.ProxyFromEnvironment(request); proxy != nil || err != nil || runtime.GOOS != "darwin" {
		return proxy, err
	}
	// If scutil fails, there is no proxy.
	printed, _ := exec.CommandContext(request.Context(), "/usr/sbin/scutil", "--proxy").Output()
	return through(scutilProxy(string(printed)))(request)
}

// scutilProxy finds the proxy in what "scutil --proxy" prints on macOS, or returns "".
func scutilProxy(printed string) string {
	values := map[string]string{}
	for line := range strings.Lines(printed) {
		if name, value, ok := strings.Cut(strings.TrimSpace(line), " : "); ok && values[name] == "" {
			values[name] = value
		}
	}
	for _, kind := range [][2]string{{"HTTPS", "http"}, {"SOCKS", "socks5"}} {
		if values[kind[0]+"Enable"] == "1" {
			return kind[1] + "://" + net.JoinHostPort(values[kind[0]+"Proxy"], values[kind[0]+"Port"])
		}
	}
	return ""
}
