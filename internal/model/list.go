package model

import (
	"cmp"
	"context"
	"slices"

	"schai.ru/schai-host/internal/lang"
)

// List names a service's models, in order. The config needs no model. An error is worded for the person.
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
	header, failed := s.authorized(ctx)
	if failed == nil {
		failed = s.fetch(ctx, s.base.JoinPath("models").String(), nil, header, &list)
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
