package setup

import (
	"slices"

	"schai.ru/schai-host/internal/model"
	"schai.ru/schai-host/internal/settings"
)

func (c call) accountOf(m model.Config) settings.Account {
	return settings.Account{
		Preset: c.presetOf(m), BaseURL: addressOf(m), APIKey: m.APIKey, Name: m.Model,
		Scope: m.Scope, Proxy: m.Proxy, Certificate: m.Certificate,
	}
}

// accounts lists the services that were left with a key, and the one in use. Later ones outrank earlier ones.
func (c call) accounts(inUse model.Config) []settings.Account {
	current := c.accountOf(inUse)
	left, _ := settings.Accounts() // a fault is told when the file has to be written
	if current.APIKey == "" {
		return slices.Insert(left, 0, current)
	}
	return append(slices.DeleteFunc(left, func(a settings.Account) bool { return sameService(a, current) }), current)
}

// known is what is stored of the service that a choice names, if anything.
func (c call) known(chosen choice, inUse model.Config) (settings.Account, bool) {
	for _, a := range slices.Backward(c.accounts(inUse)) {
		if sameService(a, c.accountOf(chosen.service(a.BaseURL))) {
			return a, true
		}
	}
	return settings.Account{}, false
}

// sameService compares presets too: one may send its key to a second address, to sign in.
func sameService(a, b settings.Account) bool {
	return a.Preset == b.Preset && sameAddress(a.BaseURL, b.BaseURL)
}

// keepAccount puts away the key of the service in use, if the settings are about to name another.
func (c call) keepAccount(next model.Config) error {
	now, err := c.File.Read()
	leaving := c.accountOf(now.Model)
	if err != nil || leaving.APIKey == "" || sameService(leaving, c.accountOf(next)) {
		return err
	}
	return settings.UpdateAccounts(func(all []settings.Account) []settings.Account {
		return append(slices.DeleteFunc(all, func(a settings.Account) bool { return sameService(a, leaving) }), leaving)
	})
}

func dropAccount(unwanted settings.Account) error {
	matches := func(a settings.Account) bool { return sameService(a, unwanted) }
	if all, _ := settings.Accounts(); !slices.ContainsFunc(all, matches) { // a file that cannot be read lists none
		return nil
	}
	return settings.UpdateAccounts(func(all []settings.Account) []settings.Account {
		return slices.DeleteFunc(all, matches)
	})
}

// removeKey forgets a service's key. If that service is in use, no model is chosen afterwards.
func (c call) removeKey(chosen choice) (state, error) {
	now, err := c.File.Read()
	unwanted, found := c.known(chosen, now.Model)
	if err != nil || !found {
		return c.state(), err
	}
	err = c.File.Update(func(d *settings.Document, was settings.Settings) error {
		if sameService(unwanted, c.accountOf(was.Model)) {
			d.Unset("model.api_key")
			d.Unset("model.name")
		}
		return nil
	})
	if err == nil {
		err = dropAccount(unwanted)
	}
	return c.state(), err
}
