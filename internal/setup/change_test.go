package setup

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"schai.ru/schai-host/internal/settings"
	"schai.ru/schai-host/policy"
)

func closes(t *testing.T, address string) bool {
	t.Helper()
	guard, err := policy.New(saved(t).Policy)
	if err != nil {
		t.Fatal(err)
	}
	return guard.Check(address).Rule == policy.User
}

func TestAPastedSiteIsClosed(t *testing.T) {
	for _, pasted := range []string{
		"«vk.com»", "“vk.com”", "„vk.com“", "(vk.com)", "vk.com)",
		"vk.com!", "<https://vk.com/>", "[vk.com]", "`vk.com`",
		"• vk.com", "-vk.com", "vk.com…", "**vk.com**", "'vk.com',", "\u200evk.com", "(«www.vk.com»).",
	} {
		want(t, serviceOn(t, "", nil)("change", args{"key": "closed", "add": pasted}), `"closed":["vk.com"]`)
		if !closes(t, "vk.com") {
			t.Errorf("%s in the panel leaves the site open", pasted)
		}
		call := serviceOn(t, fmt.Sprintf("closed = [%q]\nask_on = [%[1]q]", pasted), nil)
		want(t, call("get", nil), `"closed":["vk.com"]`, `"ask_on":["vk.com"]`)
		if !closes(t, "vk.com") {
			t.Errorf("%s in the file leaves the site open", pasted)
		}
	}
}

func TestWhatIsNotOneSiteIsRefused(t *testing.T) {
	for pasted, refusal := range map[string]string{
		"https://ok.ru/ https://vk.com/": "several", "ok.ru/,vk.com": "several", "ok.ru\nvk.com": "several",
		"vk,com": "Type a site", "vk.com(VK)": "Type a site", "vk.com—mine": "Type a site", "«»": "Type a site",
	} {
		want(t, serviceOn(t, "", nil)("change", args{"key": "closed", "add": pasted}), refusal)
	}
	call := serviceOn(t, "closed = [\n'vk.com(VK)',\n'a.ru',\n\"ok.ru\\tvk.com\"]", nil)
	want(t, call("get", nil), "line 2: closed: the name has a stray", "line 4: closed: the name has a stray")
}

// BenchmarkList shows that a site costs the same in a long list as in a short one, with a warning or without.
func BenchmarkList(b *testing.B) {
	for kind, zone := range map[string]string{"sound": ".example.com", "doubtful": ""} {
		for _, sites := range []int{4000, 40000} {
			b.Run(fmt.Sprintf("%s/%d", kind, sites), func(b *testing.B) {
				b.Setenv("SCHAI_HOST_SETTINGS", filepath.Join(b.TempDir(), "settings.toml"))
				var list strings.Builder
				for i := range sites {
					fmt.Fprintf(&list, "'site%d%s',\n", i, zone)
				}
				if err := os.WriteFile(settings.Path(), []byte("closed = ["+list.String()+"]"), 0o600); err != nil {
					b.Fatal(err)
				}
				for b.Loop() {
					c := call{Service{File: new(settings.File), Getenv: os.Getenv}, "en"}
					if got := len(c.state().Closed); got != sites {
						b.Fatalf("%d sites", got)
					}
				}
				b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*sites), "ns/site")
			})
		}
	}
}
