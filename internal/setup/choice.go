package setup

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"schai.ru/schai-host/internal/model"
	"schai.ru/schai-host/internal/settings"
)

// choice is a model as the person has described it in the panel. A field that comes back as [stored] gave it, masked
// or not, stands for what is stored.
type choice struct {
	Preset  string `json:"preset"`
	BaseURL string `json:"base_url"`
	Name    string `json:"name"`
	// APIKey may be left empty to keep the one that is stored for the same service.
	APIKey      string `json:"api_key"`
	Scope       string `json:"scope"`
	Proxy       string `json:"proxy"`
	Certificate string `json:"certificate"`
	// CertificateData is the content of a newly chosen file, which takes the place of Certificate.
	CertificateData []byte `json:"certificate_data"`
}

// service is the preset and the address that were chosen. stored is the address that a masked one may stand for.
func (chosen choice) service(stored string) model.Config {
	config := model.Config{Preset: chosen.Preset}
	config.BaseURL = cmp.Or(unmasked(chosen.BaseURL, stored), presetAddress(chosen.Preset))
	return config
}

// ofOneService are the keys that the panel does not show, and that would be wrong, or a leak, at another address.
var ofOneService = []string{"model.api", "model.context", "model.headers", "model.extra"}

// writing is the edit that stores a choice. certificate is the file that holds its CertificateData, if it has any.
func (c call) writing(chosen choice, certificate string) settings.Edit {
	return func(d *settings.Document, was settings.Settings) error {
		old := was.Model
		known, found := c.known(chosen, old)
		address := chosen.service(cmp.Or(known.BaseURL, addressOf(old))).BaseURL
		proxy := unmasked(unmasked(chosen.Proxy, known.Proxy), old.Proxy)
		key := strings.TrimSpace(chosen.APIKey)
		switch {
		case address == "":
			return c.refuse("Укажите адрес сервиса.", "Give the service's address.")
		case strings.Contains(address+proxy, mask):
			return c.refuse("Часть адреса скрыта точками. Чтобы изменить его, введите его целиком.",
				"Dots hide a part of the address. To change it, type all of it.")
		case strings.ContainsFunc(key, func(r rune) bool { return r < ' ' || r > '~' }):
			return c.refuse("В ключе есть посторонние знаки. Скопируйте его заново.",
				"The key has stray characters in it. Copy it again.")
		case !slices.Contains([]string{"", old.Certificate, known.Certificate}, chosen.Certificate):
			return c.refuse("Выберите файл сертификата заново.", "Choose the certificate's file again.")
		}
		key = cmp.Or(key, known.APIKey)
		if !found || !sameService(known, c.accountOf(old)) {
			for _, name := range ofOneService {
				d.Disable(name)
			}
		}
		if address != old.BaseURL && sameAddress(address, presetAddress(chosen.Preset)) {
			address = ""
		}
		for _, field := range [][2]string{
			{"preset", chosen.Preset}, {"base_url", address},
			{"api_key", key}, {"name", strings.TrimSpace(chosen.Name)},
			{"scope", chosen.Scope}, {"proxy", proxy}, {"certificate", cmp.Or(certificate, chosen.Certificate)},
		} {
			if field[1] == "" {
				d.Unset("model." + field[0])
			} else {
				d.Set("model."+field[0], field[1])
			}
		}
		return nil
	}
}

func unmasked(given, stored string) string {
	if given = strings.TrimSpace(given); given == masked(stored) {
		return stored
	}
	return given
}

// trying gives use the configuration that saving a choice would store.
func (c call) trying(chosen choice, use func(model.Config) error) error {
	certificate := ""
	if chosen.CertificateData != nil {
		dir, err := os.MkdirTemp("", "schai-host-")
		if err != nil {
			return err
		}
		defer os.RemoveAll(dir)
		if certificate, err = c.keepCertificate(dir, chosen.CertificateData); err != nil {
			return err
		}
	}
	s, err := c.File.Preview(c.writing(chosen, certificate))
	if err != nil {
		return err
	}
	config := s.Model
	config.BaseURL = addressOf(config)
	if used := config.Over(c.Getenv); sameAddress(used.BaseURL, config.BaseURL) {
		config.APIKey, config.Timeout = cmp.Or(config.APIKey, used.APIKey), used.Timeout
	}
	return use(config)
}

func (c call) save(chosen choice) (state, error) {
	err := c.checkName(chosen)
	certificate := ""
	if err == nil && chosen.CertificateData != nil {
		certificate, err = c.keepCertificate(filepath.Dir(settings.Path()), chosen.CertificateData)
	}
	if err == nil {
		err = c.store(c.writing(chosen, certificate))
	}
	return c.state(), err
}

// store moves keys between the two files so that a failure at any point loses none.
func (c call) store(edit settings.Edit) error {
	next, err := c.File.Preview(edit)
	if err != nil {
		return err
	}
	if err := c.keepAccount(next.Model); err != nil {
		return err
	}
	if err := c.File.Update(edit); err != nil {
		return err
	}
	return dropAccount(c.accountOf(next.Model))
}

func (c call) checkName(chosen choice) error {
	if strings.TrimSpace(chosen.Name) == "" {
		return c.refuse("Выберите модель или введите её название.", "Choose a model, or type its name.")
	}
	return nil
}
