package host

import (
	"context"
	"encoding/json"
	"errors"

	"schai.ru/schai-host/actions"
	"schai.ru/schai-host/protocol"
)

// Settings shows and changes the person's settings. Give it only to a session whose every request is the person's own.
type Settings interface {
	// Call answers one of the settings.* methods, and returns soon after ctx ends. Its result holds no secret.
	// An error that is no [*actions.Error] reaches the caller as internal.
	Call(ctx context.Context, method string, params json.RawMessage, lang string) (any, error)
}

var (
	_ = declare("settings.get", aside, (*Session).settings)
	_ = declare("settings.ollama", aside, (*Session).settings)
	_ = declare("settings.models", aside, (*Session).settings)
	_ = declare("settings.test", aside, (*Session).settings)
	_ = declare("settings.save", aside, (*Session).settings)
	_ = declare("settings.change", aside, (*Session).settings)
	_ = declare("settings.remove_key", aside, (*Session).settings)
	_ = declare("settings.mend", aside, (*Session).settings)
	_ = declare("settings.set_aside", aside, (*Session).settings)
	_ = declareImmediate("settings.forget", (*Session).forget)
)

// settings leaves the params out of the exchange, since they may hold a key.
func (s *Session) settings(ctx context.Context, r request) Exchange {
	l := s.language()
	if s.options.Settings == nil {
		return Exchange{Err: failure(actions.Unsupported, l.F(
			"Настройки меняются только в панели расширения Schai или в файле settings.toml.",
			"The settings are changed only in the Schai extension's panel, or in settings.toml."))}
	}
	result, err := s.options.Settings.Call(ctx, r.method, r.params, string(l))
	_ = s.followRules() // a change holds for the call in progress too; the next one reports a failure
	switch failed, coded := errors.AsType[*actions.Error](err); {
	case err == nil:
		return Exchange{Result: result}
	case ctx.Err() != nil:
		return Exchange{Err: whyEnded(ctx, l)}
	case coded:
		return Exchange{Err: failed}
	}
	return Exchange{Err: failure(actions.Internal, err.Error())}
}

// forget only makes the session ask more, so any client may call it.
func (s *Session) forget(params json.RawMessage) Exchange {
	var p protocol.Site
	if json.Unmarshal(params, &p) != nil || p.Site == "" {
		return Exchange{Err: errParams(s.language(), "settings.forget", "{site: string}")}
	}
	s.consent.Forget(p.Site)
	return Exchange{Result: struct{}{}}
}

// followRules brings the guard and consent up to date. If it cannot, the earlier ones stay.
func (s *Session) followRules() *actions.Error {
	if s.options.Rules == nil {
		return nil
	}
	s.ruling.Lock()
	defer s.ruling.Unlock()
	l := s.language()
	guard, wishes, err := s.options.Rules(string(l))
	if err != nil {
		return failure(actions.Internal, l.F(
			"Агент не работает, пока в настройках ошибка: %v",
			"The agent does nothing while the settings have a mistake: %v", err))
	}
	s.executor.SetRules(guard, wishes)
	return nil
}
