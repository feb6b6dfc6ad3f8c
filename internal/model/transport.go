package model

import (
	"bytes"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"io"
	"net/http"
	"os"
	"strings"

	"schai.ru/schai-host/actions"
	"schai.ru/schai-host/internal/lang"
	"schai.ru/schai-host/internal/textfile"
)

const (
	maxCertificates = 1 << 20 // bytes
	maxRedirects    = 5
)

func (c Config) client(l lang.Lang) (*http.Client, error) {
	transport := &http.Transport{Proxy: c.proxy(), ForceAttemptHTTP2: true}
	if c.Certificate != "" {
		roots, err := trusting(c.Certificate)
		if err != nil {
			return nil, c.failure(advice{actions.RemedyCertificate, "certificate", l.F(
				"Не удалось прочитать сертификат из %s. Выберите файл .pem, .crt или .cer заново.",
				"No certificate could be read from %s. Choose a .pem, .crt or .cer file again.",
				c.Certificate)}, err.Error())
		}
		transport.TLSClientConfig = &tls.Config{RootCAs: roots}
	}
	return &http.Client{Transport: transport, CheckRedirect: withinSite}, nil
}

// withinSite follows no redirect to another server, which would be sent the pages, and a key in a header of its own.
func withinSite(next *http.Request, before []*http.Request) error {
	from, to := before[0].URL, next.URL
	insecure := to.Scheme != "https" && (from.Scheme == "https" || to.Port() != from.Port())
	if len(before) > maxRedirects || to.Hostname() != from.Hostname() || insecure {
		return http.ErrUseLastResponse
	}
	return nil
}

// trusting gives the system's root certificates with those of a file, which is PEM or DER.
func trusting(path string) (*x509.CertPool, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, errors.Unwrap(err)
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, maxCertificates))
	if err != nil {
		return nil, errors.Unwrap(err)
	}
	roots, err := x509.SystemCertPool()
	if err != nil {
		return nil, err
	}
	var text strings.Builder
	for line, err := range textfile.Lines(bytes.NewReader(data)) {
		if err == nil {
			text.WriteString(line.Text + "\n")
		}
	}
	if roots.AppendCertsFromPEM([]byte(text.String())) {
		return roots, nil
	}
	certificate, err := x509.ParseCertificate(data)
	if err != nil {
		return nil, err
	}
	roots.AddCert(certificate)
	return roots, nil
}
