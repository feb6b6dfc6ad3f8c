package manifest

import (
	"path"
	"slices"
	"strings"
	"testing"
)

func (c *computer) expectOrigins(want ...string) {
	c.t.Helper()
	var m hostManifest
	c.must(parseJSON([]byte(c.read(c.chromeManifest())), &m))
	if !slices.Equal(m.AllowedOrigins, want) {
		c.t.Errorf("allowed_origins is %q, want %q", m.AllowedOrigins, want)
	}
}

func TestOtherIDsAreAllowedUntilUninstall(t *testing.T) {
	onEverySystem(t, func(t *testing.T, c *computer) {
		store, own := strings.Repeat("a", 32), strings.Repeat("p", 32)
		c.listings = parseListings("# a comment\r\n\r\nhttps://store.example/detail/schai/" + store + "\r\n")
		before := c.state()
		for _, wrong := range []string{"", "*", own[1:], strings.ToUpper(own), own + "\n", originOf(own)} {
			c.options.ExtensionIDs = []string{own, wrong}
			if _, err := c.install(c.options); err == nil || !strings.Contains(err.Error(), "32 letters") {
				t.Errorf("%q gave %v", wrong, err)
			}
		}
		c.expectState(before)

		c.options.ExtensionIDs = []string{own}
		c.mustInstall()
		c.options.ExtensionIDs = nil
		c.write(c.options.Binary, "second build")
		c.mustInstall()
		c.expectOrigins(origin, originOf(store), originOf(own))

		c.mustUninstall()
		c.mustInstall()
		c.expectOrigins(origin, originOf(store))
	})
}

func TestEveryListingEndsInAnID(t *testing.T) {
	for _, address := range thisSystem().listings {
		if !strings.HasPrefix(address, "https://") || !extensionID.MatchString(path.Base(address)) {
			t.Errorf("listings.txt has %q", address)
		}
	}
}

func TestYandexOnWindowsIsWarnedOf(t *testing.T) {
	c := newComputer(t, windows).withChrome()
	if notes := c.mustInstall().Notes; len(notes) != 0 {
		t.Errorf("with Chrome alone the notes are %q", notes)
	}
	c.write("AppData/Local/Yandex/YandexBrowser/User Data/Local State", "{}")
	if notes := c.mustInstall().Notes; len(notes) != 1 || !strings.Contains(notes[0], "at every start") {
		t.Errorf("with Yandex the notes are %q", notes)
	}
}
