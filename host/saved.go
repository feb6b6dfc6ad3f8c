package host

import (
	"context"
	"encoding/json"
	"slices"

	"schai.ru/schai-host/actions"
	"schai.ru/schai-host/internal/saved"
	"schai.ru/schai-host/protocol"
)

var (
	_ = declareSaved("saved.save", reading, (*Session).save)
	_ = declareSaved("saved.add", aside, (*Session).addSaved)
	_ = declareSaved("saved.list", aside, (*Session).listSaved)
	_ = declareSaved("saved.get", aside, (*Session).getSaved)
	_ = declareSaved("saved.rows", aside, (*Session).readRows)
	_ = declareSaved("saved.rename", aside, func(s *Session, p protocol.RenameParams) (any, error) {
		return struct{}{}, s.store().Rename(p.ID, p.Name)
	})
	_ = declareSaved("saved.delete", aside, func(s *Session, p protocol.SavedID) (any, error) {
		return struct{}{}, s.store().Delete(p.ID)
	})
	_ = declareSaved("saved.forget_list", aside, func(s *Session, p protocol.SavedID) (any, error) {
		if _, err := s.store().Load(p.ID); err != nil {
			return nil, err
		}
		return struct{}{}, s.store().ForgetList(p.ID)
	})
)

// declareSaved adds a method for saved errands. Its params are never recorded: they may hold a password to hide.
func declareSaved[P any](name string, k kind, handle func(*Session, P) (any, error)) bool {
	return declare(name, k, func(s *Session, _ context.Context, r request) Exchange {
		var p P
		if refusal := s.vetSaved(r, &p); refusal != nil {
			return Exchange{Err: refusal}
		}
		result, err := handle(s, p)
		if err != nil {
			return Exchange{Err: failure(actions.BadRequest, err.Error())}
		}
		return Exchange{Result: result}
	})
}

func (s *Session) vetSaved(r request, params any) *actions.Error {
	l := s.language()
	if s.options.SavedErrands == "" {
		return failure(actions.Unsupported, l.F("У этого хоста нет папки для сохранённых поручений.",
			"This host has no folder for saved errands."))
	}
	if json.Unmarshal(r.params, params) != nil {
		return errParams(l, r.method, l.F("то, что описано в docs/protocol.md", "what docs/protocol.md describes"))
	}
	return nil
}

func (s *Session) store() saved.Store {
	return saved.Store{Dir: s.options.SavedErrands, Lang: s.language()}
}

func (s *Session) save(p protocol.SaveParams) (any, error) {
	l, store, last := s.language(), s.store(), &s.lastErrand
	if last.trail == nil || !last.trail.Finished() {
		return nil, failure(actions.BadRequest, l.F(
			"Сохранить можно только последнее поручение, когда оно выполнено.",
			"Only the latest errand can be saved, once it is done."))
	}
	s.mu.Lock()
	hidden := slices.DeleteFunc(slices.Concat(s.refused, p.Hide), func(word string) bool { return word == "" })
	s.mu.Unlock()
	scrub := func(text string) string { return s.executor.Scrub(without(text, hidden)) }
	errand, err := last.trail.Errand(l, scrub)
	if err != nil {
		return nil, failure(actions.BadRequest, l.F("Это поручение не повторить без модели: %v.",
			"This errand cannot be repeated without a model: %v.", err))
	}
	id := p.Replace
	if id == "" {
		id, err = store.Add(errand, scrub(p.Name))
	} else if err = store.Replace(id, errand); err == nil {
		err = last.stuck.setRow(store, protocol.RowDone, "")
	}
	return errand.Describe(id, l), err
}

func (s *Session) addSaved(p protocol.AddParams) (any, error) {
	errand, err := saved.Parse([]byte(p.File), s.language())
	if err != nil {
		return nil, err
	}
	id, err := s.store().Add(errand, "")
	return errand.Describe(id, s.language()), err
}

func (s *Session) listSaved(protocol.Empty) (any, error) {
	errands, err := s.store().List()
	return protocol.SavedErrands{Errands: errands}, err
}

func (s *Session) getSaved(p protocol.SavedID) (any, error) {
	errand, err := s.store().Load(p.ID)
	if err != nil {
		return nil, err
	}
	described := errand.Describe(p.ID, s.language())
	described.File = string(errand.File())
	if described.List, err = s.store().Progress(p.ID); err != nil {
		described.Problem = err.Error()
	}
	return described, nil
}

func (s *Session) readRows(p protocol.RowsParams) (any, error) {
	errand, err := s.store().Load(p.ID)
	if err != nil {
		return nil, err
	}
	return saved.ReadList(p.Text, errand.Blanks, p.Header, s.language())
}
