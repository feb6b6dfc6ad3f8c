package model

import (
	"encoding/pem"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	mock "schai.ru/schai-host/internal/rig/model"
)

func TestACertificateOfTheServicesOwn(t *testing.T) {
	service := mock.StartTLS(t, buyer)
	config := configFor(service, "gigachat")
	_, err := open(t, config).Complete(t.Context(), errand(), nil)
	if told(t, err).Remedy != "certificate" || !strings.Contains(err.Error(), "gosuslugi.ru/crt") {
		t.Error(err)
	}

	text := string(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: service.Certificate.Raw}))
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
	config.Certificate = filepath.Join(t.TempDir(), "корень.cer")
	for _, content := range []string{
		text, "\ufeff" + strings.ReplaceAll(text, "\n", "\r\n"), wide, string(service.Certificate.Raw), "<html>",
	} {
		if err := os.WriteFile(config.Certificate, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
		_, err := List(t.Context(), config, "en")
		if (content == "<html>") != (err != nil) || err != nil && !strings.Contains(err.Error(), "корень.cer") {
			t.Errorf("%.20q: %v", content, err)
		}
	}
}

func TestAProxy(t *testing.T) {
	service := mock.Start(t, buyer) // it serves a proxy's requests as its own
	config := configFor(service, "")
	config.BaseURL = "http://model.invalid/v1"
	config.Proxy = strings.TrimSuffix(strings.TrimPrefix(service.URL, "http://"), "/v1")
	play(t, open(t, config))

	for _, proxy := range []string{"", "socks5://proxy.invalid:1080"} {
		local, _ := http.NewRequest(http.MethodGet, service.URL, nil)
		if through, err := (Config{Proxy: proxy}).proxy()(local); through != nil || err != nil {
			t.Errorf("a local service is reached through %v, %v", through, err)
		}
	}
}
