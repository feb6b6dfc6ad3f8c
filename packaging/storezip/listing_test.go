package main

import (
	"encoding/json"
	"io/fs"
	"os"
	"slices"
	"strings"
	"testing"

	"schai.ru/schai-host/panel"
)

func TestTheListingJustifiesEveryPermission(t *testing.T) {
	var manifest struct {
		Permissions []string
		Hosts       []string `json:"host_permissions"`
	}
	content, _ := fs.ReadFile(panel.Extension(), "manifest.json")
	listing, _ := os.ReadFile("../store/listing.md")
	if err := json.Unmarshal(content, &manifest); err != nil {
		t.Fatal(err)
	}
	for _, permission := range slices.Concat(manifest.Permissions, manifest.Hosts) {
		if !strings.Contains(string(listing), "| `"+permission+"` |") {
			t.Errorf("packaging/store/listing.md does not say why %s is needed", permission)
		}
	}
}
