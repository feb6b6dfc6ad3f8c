package host

import (
	"context"
	"encoding/json"
	"math"
	"strings"
	"time"

	"schai.ru/schai-host/actions"
	"schai.ru/schai-host/internal/lang"
	"schai.ru/schai-host/protocol"
)

const (
	maxFirstRef  = 1 << 30
	beginTimeout = 35 * time.Second
)

var (
	_ = declareImmediate("hello", (*Session).hello)
	_ = declareImmediate("control", (*Session).control)
	_ = declareImmediate("stop", (*Session).stop)
	_ = declareImmediate("answer", (*Session).answer)
	_ = declare("begin", beginning, (*Session).begin)
)

// hello changes nothing unless all of its params are right.
func (s *Session) hello(params json.RawMessage) Exchange {
	var p protocol.HelloParams
	err := json.Unmarshal(params, &p)
	primary, _, _ := strings.Cut(strings.ToLower(p.Lang), "-")
	asked := lang.Lang(primary)
	knownLang := p.Lang == "" || asked == lang.RU || asked == lang.EN
	wholeRef := p.FirstRef >= 0 && p.FirstRef <= maxFirstRef && p.FirstRef == math.Trunc(p.FirstRef)
	if err != nil || !knownLang || !wholeRef {
		return Exchange{Err: errParams(s.language(), "hello",
			`{lang?: "ru" | "en", browser?: {name: string, version: string}, `+
				`control?: boolean, consent?: boolean, first_ref?: 1..2^30}`)}
	}

	s.mu.Lock()
	if asked != "" {
		s.lang = asked
	}
	l := s.lang
	s.mu.Unlock()
	if p.Browser != nil {
		s.oldBrowser.Store(tooOld(p.Browser.Name, p.Browser.Version))
	}
	if p.Control != nil {
		s.calls.setControl(*p.Control, l)
	}
	if p.Consent != nil {
		s.consent.SetClientAsks(*p.Consent)
	}
	if p.FirstRef > 0 {
		s.executor.NumberFrom(int(p.FirstRef))
	}
	return Exchange{Params: marshal(p), Result: protocol.HelloResult{
		Protocol: protocol.Version,
		Version:  s.options.Version,
		Control:  s.calls.control(),
		Tools:    s.supportedTools(),
	}}
}

func (s *Session) begin(ctx context.Context, r request) Exchange {
	var p protocol.BeginParams
	_ = json.Unmarshal(r.params, &p) // a task that is no text is ignored, as any unknown field is
	s.consent.Heard(p.Task)
	tab, err := s.startErrand(ctx, r.where)
	if err != nil {
		return Exchange{Err: err}
	}
	return Exchange{Result: protocol.BeginResult{Tab: tab, Tools: s.workingTools(tab, r.readOnly, r.where)}}
}

// startErrand starts one in the tab that is named, or else in the one that the person is looking at.
func (s *Session) startErrand(ctx context.Context, w where) (*actions.Tab, *actions.Error) {
	if err := s.followRules(); err != nil {
		return nil, err
	}
	l := s.language()
	late := failure(actions.Timeout, l.F(
		"Браузер не отвечает. Проверьте, что он работает, и повторите.",
		"The browser does not answer. Check that it is running, then try again."))
	ctx, cancel := context.WithTimeoutCause(ctx, beginTimeout, late)
	defer cancel()
	s.consent.BeginErrand()
	tab, err := s.executor.Begin(ctx, string(l), w.TabID)
	if err == nil {
		s.executor.Attach(ctx, w.Tabs)
	}
	if err != nil && ctx.Err() != nil {
		err = whyEnded(ctx, l)
	}
	return tab, err
}

func (s *Session) control(params json.RawMessage) Exchange {
	var state protocol.Switch
	if json.Unmarshal(params, &state) != nil || state.Enabled == nil {
		return Exchange{Err: errParams(s.language(), "control", "{enabled: boolean}")}
	}
	s.calls.setControl(*state.Enabled, s.language())
	if !*state.Enabled {
		s.consent.Stop()
	}
	return Exchange{Params: marshal(state), Result: state}
}

func (s *Session) answer(params json.RawMessage) Exchange {
	var p protocol.AnswerParams
	l := s.language()
	if json.Unmarshal(params, &p) != nil || p.Allow == nil {
		return Exchange{Err: errParams(l, "answer", "{id: number, allow: boolean, always?: boolean, unseen?: boolean}")}
	}
	var wasOpen bool
	if p.Unseen && !*p.Allow {
		wasOpen = s.consent.HandBack(p.ID)
	} else {
		wasOpen = s.consent.Answer(p.ID, *p.Allow, p.Always)
	}
	if !wasOpen {
		return Exchange{Err: failure(actions.BadRequest, l.F("Этот вопрос уже закрыт.", "That question has ended."))}
	}
	return Exchange{Params: marshal(p), Result: struct{}{}}
}

func (s *Session) stop(json.RawMessage) Exchange {
	s.stopGuests()
	s.calls.stop(errStopped(s.language()))
	s.consent.Stop() // a question may be open between calls
	s.takeSaid()     // they were meant for the errand that has just ended
	return Exchange{Result: struct{}{}}
}

// marshal encodes a value of this package's own, which cannot fail.
func marshal(value any) json.RawMessage {
	encoded, _ := json.Marshal(value)
	return encoded
}
