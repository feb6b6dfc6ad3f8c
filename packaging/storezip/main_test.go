package main

import (
	"archive/zip"
	"bytes"
	"encoding/json"
	"image/png"
	"io/fs"
	"strconv"
	"strings"
	"testing"
	"unicode/utf8"
)

func TestStoreVersion(t *testing.T) {
	for version, want := range map[string]string{
		"1.2.3": "1.2.3", "1.2.3-dirty": "1.2.3", "1.2.3-rc1": "1.2.3", "2026.03.08": "2026.3.8",
		"1.2.3-14-g02e81c0": "1.2.3.14", "1.2-14-g02e81c0-dirty": "1.2.0.14",
		"": "", "0.0.0": "", "1.65536": "", "latest": "", "1.2.3.4.5": "",
	} {
		if got, err := storeVersion(version); got != want || (err != nil) != (want == "") {
			t.Errorf("%q gave %q (%v), want %q", version, got, err, want)
		}
	}
}

func TestThePackageKeepsTheStoresRules(t *testing.T) {
	var packed bytes.Buffer
	if err := pack(&packed, "1.2.3-14-g02e81c0"); err != nil {
		t.Fatal(err)
	}
	archive, err := zip.NewReader(bytes.NewReader(packed.Bytes()), int64(packed.Len()))
	if err != nil {
		t.Fatal(err)
	}
	read := func(name string, value any) []byte {
		content, err := fs.ReadFile(archive, name)
		if err == nil && value != nil {
			err = json.Unmarshal(content, value)
		}
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		return content
	}

	var manifest struct {
		Name, Description, Version string
		Key                        *string
		UpdateURL                  *string `json:"update_url"`
		Icons                      map[string]string
	}
	text := read("manifest.json", &manifest)
	if manifest.Key != nil || manifest.UpdateURL != nil || manifest.Version != "1.2.3.14" {
		t.Errorf("the manifest is %s", text)
	}
	for _, size := range []int{16, 32, 48, 128} {
		icon, err := png.DecodeConfig(bytes.NewReader(read(manifest.Icons[strconv.Itoa(size)], nil)))
		if err != nil || icon.Width != size || icon.Height != size {
			t.Errorf("the icon for %d is %d by %d (%v)", size, icon.Width, icon.Height, err)
		}
	}
	for _, locale := range []string{"en", "ru"} {
		var messages map[string]struct{ Message string }
		read("_locales/"+locale+"/messages.json", &messages)
		for text, limit := range map[string]int{manifest.Name: 45, manifest.Description: 132} {
			if key, ok := strings.CutPrefix(text, "__MSG_"); ok {
				text = messages[strings.TrimSuffix(key, "__")].Message
			}
			if n := utf8.RuneCountInString(text); n == 0 || n > limit {
				t.Errorf("%s: %q has %d characters, and a store takes 1 to %d", locale, text, n, limit)
			}
		}
	}
	for _, file := range archive.File {
		if strings.Contains("/"+file.Name, "/.") {
			t.Errorf("the hidden file %s is packed", file.Name)
		}
	}
}
