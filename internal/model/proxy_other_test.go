//go:build !windows

package model

import "testing"

func TestMacOSsProxy(t *testing.T) {
	for printed, want := range map[string]string{
		"<dictionary> {\n  HTTPSEnable : 0\n  HTTPSProxy : a.example\n}": "",
		"<dictionary> {\n  HTTPSEnable : 1\n  HTTPSPort : 3128\n" +
			"  HTTPSProxy : a.example\n  SOCKSEnable : 1\n}": "http://a.example:3128",
		"<dictionary> {\n  SOCKSEnable : 1\n  SOCKSPort : 1080\n  SOCKSProxy : ::1\n}": "socks5://[::1]:1080",
	} {
		if got := scutilProxy(printed); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
