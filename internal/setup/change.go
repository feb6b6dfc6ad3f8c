package setup

import (
	"slices"
	"strings"

	"schai.ru/schai-host/actions"
	"schai.ru/schai-host/internal/settings"
	"schai.ru/schai-host/policy"
)

// change adds a site to a list or removes one, or turns a switch. Key is the setting's name in the file.
type change struct {
	Key    string `json:"key"`
	Add    string `json:"add"`
	Remove string `json:"remove"`
	On     *bool  `json:"on"`
}

func (c call) change(asked change) (state, error) {
	err := c.File.Update(func(d *settings.Document, was settings.Settings) error {
		sites, isList := map[string][]string{
			"closed": was.Policy.Closed, "open": was.Policy.Open, "ask_on": was.Consent.Sites,
		}[asked.Key]
		switch {
		case isList && asked.Remove != "":
			d.Remove(asked.Key, func(item string) bool { return siteOf(item) == siteOf(asked.Remove) })
		case isList && siteOf(asked.Add) == "":
			return c.refuse("Введите адрес сайта, например example.com.", "Type a site's address, such as example.com.")
		case isList:
			if site := siteOf(asked.Add); !slices.Contains(sitesOf(sites), site) {
				d.Add(asked.Key, site)
			}
		case asked.Key == "ask_before_sending" && asked.On != nil:
			d.Set(asked.Key, *asked.On)
		case asked.Key == "when_unattended" && asked.On != nil && !*asked.On: // only the person's own hand writes "go"
			if was.Consent.GoUnattended {
				d.Unset(asked.Key)
			}
		default:
			return &actions.Error{Code: actions.BadRequest, Message: c.l.F(
				"Эту настройку панель не меняет.", "That is no setting that the panel changes.")}
		}
		return nil
	})
	return c.state(), err
}

// siteOf reduces what a person may write or paste for a site to its name, in Unicode. It is empty if that names none.
func siteOf(text string) string {
	verdict := new(policy.Policy).Check(strings.TrimLeft(strings.TrimSpace(text), "*."))
	if verdict.Host == "" {
		return ""
	}
	if strings.Contains(verdict.Host, ":") {
		return "[" + verdict.Host + "]"
	}
	if site, ok := strings.CutPrefix(verdict.Site, "www."); ok && strings.Contains(site, ".") {
		return site
	}
	return verdict.Site
}

func sitesOf(texts []string) (sites []string) {
	for _, text := range texts {
		if site := siteOf(text); !slices.Contains(sites, site) {
			sites = append(sites, site)
		}
	}
	return sites
}
