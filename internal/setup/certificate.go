package setup

import (
	"crypto/sha256"
	"crypto/x509"
	"encoding/pem"
	"fmt"
	"path/filepath"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"schai.ru/schai-host/internal/private"
)

// keepCertificate stores the certificates of a PEM or DER file in dir, and returns the copy's path. A browser gives the
// panel a file's content, never its place. Whatever else the file holds, such as a private key, is left out.
func (c call) keepCertificate(dir string, data []byte) (string, error) {
	var der []byte
	plain, _, _ := transform.Bytes(unicode.BOMOverride(transform.Nop), data) // what cannot be decoded is no PEM
	for block, rest := pem.Decode(plain); block != nil; block, rest = pem.Decode(rest) {
		if block.Type == "CERTIFICATE" {
			der = append(der, block.Bytes...)
		}
	}
	if der == nil {
		der = data
	}
	certificates, err := x509.ParseCertificates(der)
	if err != nil || len(certificates) == 0 {
		return "", c.refuse("В этом файле нет сертификата. Нужен файл .crt, .cer или .pem; архив сначала распакуйте.",
			"That file holds no certificate. Choose a .crt, .cer or .pem file; unpack an archive first.")
	}
	var text []byte
	for _, certificate := range certificates {
		text = append(text, pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: certificate.Raw})...)
	}
	sum := sha256.Sum256(text)
	path, err := filepath.Abs(filepath.Join(dir, fmt.Sprintf("certificate-%x.pem", sum[:4])))
	if err != nil {
		return "", err
	}
	return path, private.Replace(path, text)
}
