// Package setup is the host's side of the panel's settings screen. Give a [Service] to a host.Session, and it answers
// the settings.* methods. No result holds a key, and a stored key goes only to the address that it was given for.
package setup

import (
	"context"
	"encoding/json"
	"errors"

	"schai.ru/schai-host/actions"
	"schai.ru/schai-host/internal/lang"
	"schai.ru/schai-host/internal/settings"
)

// Service implements host.Settings.
type Service struct {
	File   *settings.File
	Getenv func(string) string
}

// call is one request, in the person's language.
type call struct {
	Service
	l lang.Lang
}

// Call answers a method.
func (s Service) Call(ctx context.Context, method string, params json.RawMessage, language string) (any, error) {
	c := call{s, lang.Lang(language)}
	result, err := c.answer(ctx, method, params)
	if failure, ok := errors.AsType[*settings.Error](err); ok {
		err = &actions.Error{Code: actions.Internal, Message: failure.In(c.l)}
		if failure.Path == "" {
			err = &actions.Error{Code: actions.BadValue, Message: failure.In(c.l)}
		}
	}
	return result, err
}

func (c call) answer(ctx context.Context, method string, params json.RawMessage) (any, error) {
	var chosen choice
	var changed change
	switch {
	case method == "settings.get":
		return c.state(), nil
	case method == "settings.ollama":
		return c.findOllama(ctx), nil
	case method == "settings.mend":
		err := c.File.Mend()
		return c.state(), err
	case method == "settings.set_aside":
		err := c.File.SetAside()
		return c.state(), err
	case method == "settings.remove_key" && json.Unmarshal(params, &chosen) == nil:
		return c.removeKey(chosen)
	case method == "settings.change" && json.Unmarshal(params, &changed) == nil:
		return c.change(changed)
	case method == "settings.models" && json.Unmarshal(params, &chosen) == nil:
		return c.models(ctx, chosen)
	case method == "settings.test" && json.Unmarshal(params, &chosen) == nil:
		return struct{}{}, c.test(ctx, chosen)
	case method == "settings.save" && json.Unmarshal(params, &chosen) == nil:
		return c.save(chosen)
	}
	return nil, &actions.Error{Code: actions.BadRequest, Message: c.l.F(
		"Неверные params у %s: какое-то поле не того типа.",
		"Wrong params for %s: a field has the wrong type.", method)}
}

func (c call) refuse(ru, en string) error {
	return &actions.Error{Code: actions.BadValue, Message: c.l.F(ru, en)}
}
