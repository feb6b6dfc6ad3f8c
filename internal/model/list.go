package model

import (
	"cmp"
	"context"
	"net/http"
	"slices"
	"strings"

	"schai.ru/schai-host/internal/lang"
)

// List names a service's models, in order. The config needs no model. An error is worded for the person.
// A service that will not show its list to this key has none, and the name has to be typed.
func List(ctx context.Context, config Config, l lang.Lang) ([]string, error) {
	config.Model = cmp.Or(config.Model, "-")
	s, err := Open(config, l)
	if err != nil {
		return nil, err
	}
	defer s.Close()
	ctx, cancel := context.WithTimeout(ctx, s.timeout)
	defer cancel()
	var list struct{ Data []struct{ ID string } }
	address := s.base.JoinPath("models")
	address.RawQuery = strings.Trim(address.RawQuery+"&"+s.dialect.listQuery, "&")
	header, failed := s.authorized(ctx)
	if failed == nil {
		failed = s.fetch(ctx, address.String(), nil, header, &list)
	}
	if failed != nil && failed.concernsOnlyTheList() {
		return nil, nil
	}
	if failed != nil {
		return nil, failed
	}
	var names []string
	for _, m := range list.Data {
		names = append(names, m.ID)
	}
	slices.Sort(names)
	return names, nil
}

// concernsOnlyTheList reports whether the same key may still work with a model. A key may lack the scope for listing,
// and a service whose names hold the person's folder lists nothing until it is told that folder.
func (f *fault) concernsOnlyTheList() bool {
	if f.atLogin || f.blocked() {
		return false
	}
	if f.service.config.preset().NameHint != "" {
		return f.status == http.StatusForbidden || f.status == http.StatusBadRequest
	}
	return f.status == http.StatusForbidden && f.mentions("scope")
}
