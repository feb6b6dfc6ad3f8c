package setup

import (
	"slices"

	"schai.ru/schai-host/actions"
	"schai.ru/schai-host/internal/settings"
	"schai.ru/schai-host/internal/site"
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
			unwanted := site.Typed(asked.Remove).Name()
			d.Remove(asked.Key, func(item string) bool { return site.Typed(item).Name() == unwanted })
		case isList && len(site.Listed(asked.Add)) > 1:
			return c.refuse("Здесь несколько адресов. Добавьте их по одному.",
				"That is several addresses. Add them one at a time.")
		case isList && !site.Typed(asked.Add).WellSpelled():
			return c.refuse("Введите адрес сайта, например example.com.", "Type a site's address, such as example.com.")
		case isList:
			if name := site.Typed(asked.Add).InUnicode(); !slices.Contains(sitesOf(sites), name) {
				d.Add(asked.Key, name)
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

func sitesOf(texts []string) (sites []string) {
	seen := map[string]bool{}
	for _, text := range texts {
		if name := site.Typed(text).InUnicode(); !seen[name] {
			seen[name] = true
			sites = append(sites, name)
		}
	}
	return sites
}
