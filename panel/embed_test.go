package panel_test

import (
	"crypto/sha256"
	"encoding/json"
	"io/fs"
	"os"
	"slices"
	"strings"
	"testing"

	"schai.ru/schai-host/panel"
)

type manifest struct {
	Key             []byte
	Permissions     []string
	HostPermissions []string        `json:"host_permissions"`
	ContentScripts  json.RawMessage `json:"content_scripts"`
	Connectable     json.RawMessage `json:"externally_connectable"`
}

func read(t *testing.T, name string) []byte {
	t.Helper()
	content, err := fs.ReadFile(panel.Extension(), name)
	if err != nil {
		t.Fatal(err)
	}
	return content
}

func readManifest(t *testing.T) (m manifest) {
	t.Helper()
	if err := json.Unmarshal(read(t, "manifest.json"), &m); err != nil {
		t.Fatal(err)
	}
	return m
}

func TestTheIDFollowsFromTheKey(t *testing.T) {
	sum := sha256.Sum256(readManifest(t).Key)
	var id []byte
	for _, b := range sum[:16] {
		id = append(id, 'a'+b>>4, 'a'+b&15)
	}
	if string(id) != panel.ExtensionID {
		t.Errorf("browsers will call the extension %s, not %s", id, panel.ExtensionID)
	}
}

func TestItCarriesTodaysPrivacyPolicy(t *testing.T) {
	for _, name := range []string{"docs/privacy.md", "docs/privacy.ru.md"} {
		if policy, err := os.ReadFile("../" + name); err != nil || string(policy) != string(read(t, name)) {
			t.Errorf("the extension's copy of %s is out of date: run make generate (%v)", name, err)
		}
	}
}

func TestEveryPermissionIsUsed(t *testing.T) {
	var code strings.Builder
	scripts, _ := fs.Glob(panel.Extension(), "*/*.js")
	for _, name := range scripts {
		code.Write(read(t, name))
	}
	for _, permission := range readManifest(t).Permissions {
		use := "chrome." + permission
		if permission == "nativeMessaging" {
			use = "chrome.runtime.connectNative"
		}
		if !strings.Contains(code.String(), use) {
			t.Errorf("the extension asks for %s and never calls %s", permission, use)
		}
	}
}

// Without access to a site, an address that the extension opens there goes without its SameSite=Strict cookies.
func TestItHasAccessToSitesAndNoPartInTheirPages(t *testing.T) {
	m := readManifest(t)
	if !slices.Equal(m.HostPermissions, []string{"<all_urls>"}) {
		t.Errorf("host_permissions is %q", m.HostPermissions)
	}
	if m.ContentScripts != nil || m.Connectable != nil {
		t.Errorf("a page can reach the extension: %s %s", m.ContentScripts, m.Connectable)
	}
}
