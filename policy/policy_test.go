package policy

import (
	"errors"
	"net/netip"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

type row struct {
	rule    Rule
	address string
}

// tables reads testdata/*.tsv, whose columns are those that `policy check` prints.
func tables(t testing.TB) map[string][]row {
	t.Helper()
	files, err := filepath.Glob("testdata/*.tsv")
	if err != nil || len(files) == 0 {
		t.Fatalf("no tables: %v", err)
	}
	all := map[string][]row{}
	for _, file := range files {
		data, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		name := filepath.Base(file)
		for line := range strings.Lines(string(data)) {
			if line = strings.TrimSpace(line); line == "" || line[0] == '#' {
				continue
			}
			cells := strings.Split(line, "\t")
			if len(cells) != 3 {
				t.Fatalf("%s: want three columns in %q", file, line)
			}
			all[name] = append(all[name], row{Rule(strings.TrimPrefix(cells[1], "-")), cells[2]})
		}
	}
	return all
}

func expect(t *testing.T, p *Policy, rows []row) {
	t.Helper()
	for _, r := range rows {
		if got := p.Check(r.address).Rule; got != r.rule {
			t.Errorf("%.80q: rule %q, want %q", r.address, got, r.rule)
		}
	}
}

func mustNew(t testing.TB, o Options) *Policy {
	t.Helper()
	p, err := New(o)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func TestTables(t *testing.T) {
	for name, rows := range tables(t) {
		t.Run(name, func(t *testing.T) { expect(t, nil, rows) })
	}
}

func TestVerdictDescribesTheAddress(t *testing.T) {
	for address, want := range map[string]Verdict{
		"Ozon.ru/a\n/../б": {"", "https://ozon.ru/%D0%B1", "ozon.ru", "ozon.ru", 443, false},
		"http://сбербанк.рф./x": {
			Bank, "http://xn--80abap1arsf.xn--p1ai./x", "сбербанк.рф", "xn--80abap1arsf.xn--p1ai", 80, false,
		},
		"http://u:p@[0::1]:8080": {LAN, "http://u:p@[::1]:8080/", "::1", "::1", 8080, false},
		"http://0x7f.1:0":        {LAN, "http://127.0.0.1:0/", "127.0.0.1", "127.0.0.1", 0, false},
		"FILE:///home/me":        {System, "FILE:///home/me", "file:", "", 0, false},
		"about:blank":            {"", "about:blank", "about:blank", "", 0, false},
	} {
		if got := new(Policy).Check(address); got != want {
			t.Errorf("%q:\n got %+v\nwant %+v", address, got, want)
		}
	}
}

func TestOddInput(t *testing.T) {
	expect(t, nil, []row{
		{System, ""},
		{System, "two words.com"},
		{System, "\x01java\nscript:alert(1)"},
		{System, "https://\xf1\xe1\xe5\xf0.ru/"},
		{System, "https://" + strings.Repeat("я", maxAuthority) + ".ru/"},
		{System, "https://example.com/" + strings.Repeat("a", maxAddress)},
		{Bank, "https://" + strings.Repeat("a.", 1000) + "paypal.com/"},
		{"", "https://example.com/?" + strings.Repeat("a", 100_000)},
	})
}

func TestLongTailIsKeptAsWritten(t *testing.T) {
	long := strings.Repeat("/a/.", maxTail) + "@example.com"
	for start, want := range map[string]string{"/": "/", `\`: "/", "?": "/?", "#": "/#"} {
		v := new(Policy).Check("PayPal.com" + start + long)
		if v.Rule != Bank || v.URL != "https://paypal.com"+want+long {
			t.Errorf("after %s: rule %q, URL %.60q", start, v.Rule, v.URL)
		}
	}
}

func TestClosedSites(t *testing.T) {
	p := mustNew(t, Options{Closed: []string{
		"mail.example.com", "*.example.org", "https://www.Пример.рф/", ".mil", "93.184.216.34", "nas.local",
	}})
	expect(t, p, []row{
		{User, "http://a.MAIL.example.com.:8080/"},
		{User, "example.org"},
		{User, "xn--e1afmkfd.xn--p1ai"},
		{User, "army.mil"},
		{User, "http://0x5db8d822/"},
		{User, "http://[::ffff:93.184.216.34]/"},
		{LAN, "nas.local"},
		{"", "example.com"},
		{"", "gmail.example.com"},
	})
}

func TestOpenedOriginsAreExact(t *testing.T) {
	p := mustNew(t, Options{
		AllowOrigins: []string{"localhost:3000", "https://nas.local/", "http://[::1]:81", "http://wiki.lan"},
		Closed:       []string{"wiki.lan"},
	})
	expect(t, p, []row{
		{"", "http://LOCALHOST:3000/admin"},
		{"", "https://nas.local:443/"},
		{"", "http://[0::1]:81/"},
		{LAN, "https://localhost:3000/"},
		{LAN, "http://localhost:3001/"},
		{LAN, "http://app.localhost:3000/"},
		{LAN, "http://127.0.0.1:3000/"},
		{LAN, "http://localhost:3000@10.0.0.1/"},
		{LAN, "http://nas.local/"},
		{User, "http://wiki.lan/"},
	})
	if v := p.Check("localhost:3000/a"); !v.Allowed() || v.URL != "http://localhost:3000/a" {
		t.Errorf("an opened origin without its scheme: %+v", v)
	}
}

func TestBadOptions(t *testing.T) {
	closed := func(s string) Options { return Options{Closed: []string{s}} }
	vpn := func(s string) Options { return Options{VPNRanges: []string{s}} }
	origin := func(s string) Options { return Options{AllowOrigins: []string{s}} }
	for want, all := range map[error][]Options{
		ErrSite: {
			closed(""), closed("example.com/mail"), closed("a.com,b.com"), closed("a.*.com"), closed("a.com:81"),
		},
		ErrRange:    {vpn("10.0.0.0/33"), vpn("10.30.*")},
		ErrOwnRange: {vpn("0.0.0.0/0"), vpn("127.0.0.1"), vpn("::/0")},
		ErrOrigin: {
			origin("*"), origin("http://*.lan"), origin("file:///"), origin("about:blank"), origin("localhost/app"),
		},
		ErrNeverOpen: {origin("https://online.sberbank.ru"), origin("https://chromewebstore.google.com")},
	} {
		for _, o := range all {
			if _, err := New(o); !errors.Is(err, want) {
				t.Errorf("%+v: got %v, want %v", o, err, want)
			}
		}
	}
}

func TestCheckResolved(t *testing.T) {
	p := mustNew(t, Options{
		VPNRanges:    []string{"10.30.0.0/15", "198.51.100.0/24"},
		AllowOrigins: []string{"https://dev.example.com"},
	})
	for _, c := range []struct {
		address, answers string
		want             Rule
	}{
		{"example.com", "", ""},
		{"example.com", "93.184.216.34 2606:4700::1", ""},
		{"example.com", "93.184.216.34 192.168.1.1", LAN},
		{"example.com", "::ffff:127.0.0.1", LAN},
		{"example.com", "fe80::1%eth0", LAN},
		{"example.com", "64:ff9b::10.0.0.1", LAN},
		{"example.com", "fd7a:115c:a1e0::1", LAN},
		{"example.com", "198.19.0.7 ::ffff:198.18.0.7 fc00::7 fdfe:dcba:9876::7 2001:2::7", ""},
		{"example.com", "10.31.0.1", ""},
		{"example.com", "10.32.0.1", LAN},
		{"example.com", "78.47.125.180", LAN},
		{"example.com", "198.51.100.11", LAN},
		{"example.com", "2001:2::c633:640b", LAN},
		{"dev.example.com", "127.0.0.1", ""},
		{"dev.example.com:8443", "127.0.0.1", LAN},
		{"10.31.0.1", "10.31.0.1", LAN},
		{"paypal.com", "93.184.216.34", Bank},
	} {
		var ips []netip.Addr
		for answer := range strings.FieldsSeq(c.answers) {
			ips = append(ips, netip.MustParseAddr(answer))
		}
		if got := p.CheckResolved(p.Check(c.address), ips...).Rule; got != c.want {
			t.Errorf("%s at %s: rule %q, want %q", c.address, c.answers, got, c.want)
		}
	}
	var defaults *Policy
	if defaults.CheckResolved(defaults.Check("example.com"), netip.MustParseAddr("10.31.0.1")).Allowed() {
		t.Error("a VPN's range is open although nobody named it")
	}
}

func BenchmarkCheck(b *testing.B) {
	var p *Policy
	b.ReportAllocs()
	for b.Loop() {
		p.Check("https://www.ozon.ru/search/?text=headphones")
	}
}

func TestThePersonOpensOnlyWhatAPatternClosed(t *testing.T) {
	p, err := New(Options{Open: []string{"lakesidebankcottages.com"}})
	if err != nil || !p.Check("www.lakesidebankcottages.com").Allowed() ||
		p.Check("pay.lakesidebankcottages.com").Allowed() {
		t.Errorf("the site did not open, or its payment part did (%v)", err)
	}
	if _, err := New(Options{Open: []string{"binance.com"}}); !errors.Is(err, ErrNeverOpen) {
		t.Errorf("a listed name gave %v", err)
	}
}
