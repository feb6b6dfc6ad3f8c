package model

import (
	"context"
	"encoding/json"
	"io"
	"net/http"
	"slices"
	"strings"

	"schai.ru/schai-host/internal/lang"
)

// List names a service's models, in order. The config needs no model. An error is worded for the person.
func List(ctx context.Context, config Config, l lang.Lang) ([]string, error) {
	config.Model = "-"
	s, err := Open(config, l)
	if err != nil {
		return nil, err
	}
	defer s.Close()
	ctx, cancel := context.WithTimeout(ctx, s.timeout)
	defer cancel()
	address := *s.endpoint
	address.Path = strings.TrimSuffix(address.Path, s.dialect.path) + "/models"
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address.String(), nil)
	if err != nil {
		return nil, s.unreachable(err)
	}
	if s.key != "" {
		s.dialect.authorize(request.Header, s.key)
	}
	response, err := s.client.Do(request)
	if err != nil {
		return nil, s.unreachable(err)
	}
	defer response.Body.Close()
	data, _ := io.ReadAll(io.LimitReader(response.Body, maxResponse))
	var list struct{ Data []struct{ ID string } }
	if response.StatusCode != http.StatusOK || json.Unmarshal(data, &list) != nil {
		_, failed := s.read(response, data)
		return nil, failed
	}
	var names []string
	for _, m := range list.Data {
		names = append(names, m.ID)
	}
	slices.Sort(names)
	return names, nil
}
