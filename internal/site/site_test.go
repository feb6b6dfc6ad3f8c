package site

import "testing"

func TestOf(t *testing.T) {
	for _, c := range []struct{ address, origin, domain, name, rest string }{
		{"https://www.Shop.a.co.uk/a?b#c", "https://www.shop.a.co.uk", "a.co.uk", "shop.a.co.uk", "/a?b#c"},
		{"http://ann:p@ss@example.com.:8080", "http://example.com:8080", "example.com", "example.com:8080", ""},
		{"https://example.com/100%zz", "https://example.com", "example.com", "example.com", "/100%zz"},
		{"https://example.com?to=a@b.ru", "https://example.com", "example.com", "example.com", "?to=a@b.ru"},
		{"https://xn--e1afmkfd.xn--p1ai/", "https://xn--e1afmkfd.xn--p1ai", "xn--e1afmkfd.xn--p1ai", "пример.рф", "/"},
		{"https://ann.github.io/", "https://ann.github.io", "ann.github.io", "ann.github.io", "/"},
		{"https://www.ru/", "https://www.ru", "www.ru", "www.ru", "/"},
		{"http://127.0.0.1:3000/", "http://127.0.0.1:3000", "127.0.0.1", "127.0.0.1:3000", "/"},
		{"http://[::1]:3000/", "http://[::1]:3000", "::1", "[::1]:3000", "/"},
		{"file:///home/ann/tax.pdf", "file:", "", "", "/home/ann/tax.pdf"},
		{"data:text/html,https://example.com/", "data:", "", "", ""},
		{"/cart?next=https://example.com", "https://", "", "", ""},
		{"", "https://", "", "", ""},
	} {
		s := Of(c.address)
		got := [4]string{s.Origin(), s.Domain(), s.InUnicode(), s.Rest}
		if want := [4]string{c.origin, c.domain, c.name, c.rest}; got != want {
			t.Errorf("%s: got %q, want %q", c.address, got, want)
		}
	}
}

func TestTyped(t *testing.T) {
	for text, want := range map[string]string{
		"*.Example.com": "example.com", "https://www.пример.рф:8443/cart": "пример.рф", "[::1]": "[::1]",
		"file:///a": "", "": "",
	} {
		if got := Typed(text).InUnicode(); got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}
