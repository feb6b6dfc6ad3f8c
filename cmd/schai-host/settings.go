package main

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/netip"
	"os"
	"reflect"
	"slices"
	"sync"
	"sync/atomic"

	"schai.ru/schai-host/actions"
	"schai.ru/schai-host/internal/lang"
	"schai.ru/schai-host/internal/settings"
	"schai.ru/schai-host/policy"
)

// settingsFile is the person's settings file, as this process has followed it.
var settingsFile settings.File

// loadSettings reads the file as it is at the start, and prints its warnings.
var loadSettings = sync.OnceValues(func() (settings.Settings, error) {
	loaded, err := settingsFile.Read()
	if failure, ok := errors.AsType[*settings.Error](err); ok {
		err = usageError("%s", failure.In(language()))
	}
	for _, warning := range loaded.Warnings {
		fmt.Fprintln(os.Stderr, "schai-host:", printable(warning.In(language())))
	}
	return loaded, err
})

// currentSettings reads the file as it is now. A model may be shown the error.
func currentSettings(l lang.Lang) (settings.Settings, error) {
	loaded, err := settingsFile.Read()
	if failure, ok := errors.AsType[*settings.Error](err); ok {
		err = errors.New(failure.Brief(l))
	}
	return loaded, err
}

// rules joins the file's closed places with those that flags open. Only lookUp is safe for concurrent use.
type rules struct {
	allowOrigins []string
	scripted     bool
	source       policy.Options // what guard was made from
	guard        *policy.Policy
	noLookup     atomic.Bool
}

// current is a host's Rules.
func (r *rules) current(language string) (*policy.Policy, actions.Consent, error) {
	loaded, err := currentSettings(lang.Lang(language))
	if err == nil {
		err = r.update(loaded)
	}
	return r.guard, r.consent(loaded), err
}

func (r *rules) consent(loaded settings.Settings) actions.Consent {
	wishes := loaded.Consent
	if r.scripted && !loaded.RefuseInScripts {
		wishes.GoUnattended = true
	}
	return wishes
}

func (r *rules) update(loaded settings.Settings) (err error) {
	r.noLookup.Store(loaded.NoLookup)
	source := loaded.Policy
	source.AllowOrigins = slices.Concat(source.AllowOrigins, r.allowOrigins)
	if r.guard == nil || !reflect.DeepEqual(source, r.source) {
		r.source = source
		r.guard, err = policy.New(source)
	}
	return err
}

func (r *rules) lookUp(ctx context.Context, name string) ([]netip.Addr, error) {
	if r.noLookup.Load() {
		return nil, nil
	}
	return net.DefaultResolver.LookupNetIP(ctx, "ip", name)
}
