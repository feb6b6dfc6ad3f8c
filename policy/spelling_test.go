package policy

import (
	"encoding/binary"
	"flag"
	"fmt"
	"net/netip"
	"slices"
	"strings"
	"testing"
	"unicode"

	"pgregory.net/rapid"
)

// check runs a property with a fixed seed, unless -rapid.seed gives another.
func check(t *testing.T, property func(*rapid.T)) {
	t.Helper()
	if seed := flag.Lookup("rapid.seed").Value; seed.String() == "0" {
		if err := seed.Set("1"); err != nil {
			t.Fatal(err)
		}
	}
	rapid.Check(t, func(t *rapid.T) {
		for range 10 {
			property(t)
		}
	})
}

func oneOf(t *rapid.T, choices ...string) string { return rapid.SampledFrom(choices).Draw(t, "choice") }

// respell writes each character of a host in one of the ways that a browser reads as the same.
func respell(t *rapid.T, host string) string {
	var out strings.Builder
	for _, r := range host {
		plain := string(r)
		escaped := "%" + strings.ReplaceAll(fmt.Sprintf("% x", plain), " ", "%")
		ways := []string{plain, string(unicode.ToUpper(r)), escaped, plain + "\t", plain + "\u00ad"}
		if r < unicode.MaxASCII {
			ways = append(ways, string(r-'!'+'！'))
		}
		if r == '.' {
			ways = append(ways, "。", "｡")
		}
		out.WriteString(oneOf(t, ways...))
	}
	return out.String() + oneOf(t, "", ".")
}

func addressOf(t *rapid.T, host string) string {
	return oneOf(t, "", " ", "\x00") +
		oneOf(t, "https://", "HTTP://", "https:", `http:\\`, "https:///", "ht\ntp://", "//") +
		oneOf(t, "", "example.com@", "example.com:443@", "a@b@") +
		host +
		oneOf(t, "", ":", ":443", ":08080") +
		oneOf(t, "", "/", `\@example.com`, "?@example.com", "#@example.com", "/../example.com")
}

func TestNoSpellingOpensAClosedName(t *testing.T) {
	closed := []string{"пример.рф", "mail.example.com"}
	p := mustNew(t, Options{Closed: closed})
	names := map[Rule][]string{
		User:   closed,
		Bank:   slices.Collect(words(strings.Join(bankLists(), "\n"))),
		LAN:    slices.Collect(words(localNames)),
		System: slices.Collect(words(browserPages)),
	}
	check(t, func(t *rapid.T) {
		want := Rule(oneOf(t, "bank", "lan", "user", "system"))
		host := oneOf(t, "www.", "a.b.") + strings.Replace(oneOf(t, names[want]...), "*", "co.uk", 1)
		address := addressOf(t, respell(t, host))
		if v := p.Check(address); v.Rule != want || v.Site != host {
			t.Fatalf("%q: got %+v, want %s at %s", address, v, want, host)
		}
	})
}

func TestNoSpellingOpensALocalAddress(t *testing.T) {
	blocks := []string{"127.0.0.0/8", "10.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16", "100.64.0.0/10", "198.18.0.0/15"}
	check(t, func(t *rapid.T) {
		block := netip.MustParsePrefix(oneOf(t, blocks...))
		ip := binary.BigEndian.Uint32(block.Addr().AsSlice()) | rapid.Uint32().Draw(t, "ip")>>block.Bits()
		host := oneOf(t,
			respell(t, inParts(t, ip)),
			fmt.Sprintf(oneOf(t, "[::ffff:%x:%x]", "[0:0::FFFF:%04X:%04X]", "[64:ff9b::%x:%x]", "[2002:%x:%x::1]"),
				ip>>16, ip&0xffff),
			fmt.Sprintf("app-%08x.nip.io", ip),
		)
		if address := addressOf(t, host); new(Policy).Check(address).Rule != LAN {
			t.Fatalf("%q is not lan", address)
		}
	})
}

// inParts writes an IPv4 address as one to four numbers, each in any base.
func inParts(t *rapid.T, ip uint32) string {
	var parts []string
	number := func(n uint32) { parts = append(parts, fmt.Sprintf(oneOf(t, "%d", "0%o", "0x%x", "0x00%x"), n)) }
	leading := rapid.IntRange(0, 3).Draw(t, "leading bytes")
	for i := range leading {
		number(ip << (8 * i) >> 24)
	}
	number(ip << (8 * leading) >> (8 * leading))
	return strings.Join(parts, ".")
}

// FuzzCheck holds the promise on which callers rely: the URL that they go on to open is the one judged.
func FuzzCheck(f *testing.F) {
	for _, rows := range tables(f) {
		for _, r := range rows {
			f.Add(r.address)
		}
	}
	var p *Policy
	f.Fuzz(func(t *testing.T, address string) {
		v := p.Check(address)
		if !v.Allowed() {
			return
		}
		if again := p.Check(v.URL); !again.Allowed() || originOf(again) != originOf(v) {
			t.Fatalf("%q is %+v, but its URL is %+v", address, v, again)
		}
		if v.Site == "about:blank" {
			return
		}
		scheme, rest, _ := strings.Cut(v.URL, "://")
		if scheme != "http" && scheme != "https" || !strings.Contains(authority(rest), v.Host) {
			t.Fatalf("%q is allowed as %+v", address, v)
		}
	})
}
