package script

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"

	"schai.ru/schai-host/actions"
	"schai.ru/schai-host/internal/plainjson"
	"schai.ru/schai-host/snapshot"
)

// Expect is what must hold after a step.
type Expect struct {
	// Error lists the codes of which the reply must have one. "ok" stands for success, and is the default.
	Error Texts `json:"error,omitempty"`
	// Status is the HTTP status of the page. With none, a page that the step opens must not be an error page.
	Status int `json:"status,omitempty"`
	// Texts are looked for in the part of the reply that their key names. With "no_" before it they must be absent.
	Texts map[string]Texts `json:"-"`
	// Elements must be listed in the reply, and NoElements must not.
	Elements   List[*Target] `json:"elements,omitempty"`
	NoElements List[*Target] `json:"no_elements,omitempty"`
	Settled    *bool         `json:"settled,omitempty"`
	More       *bool         `json:"more,omitempty"`
	// Timeout is how long text and no_text are waited for, and Max how long the call may take, in milliseconds.
	Timeout int `json:"timeout_ms,omitempty"`
	Max     int `json:"max_ms,omitempty"`
}

// A List is written as one value, or as several of which all must hold.
type List[T any] []T

// Texts are each looked for as a part of the whole.
type Texts = List[string]

// anyText is written as true. In [Literal] mode it asks only that the part is not empty.
const anyText = "\x00any"

// parts are the texts of a reply that a step can search, by their keys.
func (p *Player) parts(result Result) map[string]string {
	page := cmp.Or(result.Page, &snapshot.Page{})
	s := page.Snapshot
	parts := map[string]string{
		"text": s.Text, "url": s.URL, "title": s.Title, "headings": strings.Join(s.Headings, "\n"),
		"selection": s.Selection, "view": page.View, "notes": strings.Join(page.Notes, "\n"),
		"message": cmp.Or(result.Err, &actions.Error{}).Message,
	}
	if readable, _ := url.QueryUnescape(s.URL); p.Mode == Searching && readable != s.URL {
		parts["url"] += " " + readable
	}
	if p.MoreParts != nil {
		maps.Copy(parts, p.MoreParts())
	}
	return parts
}

// vet refuses a check that could not fail: one with an unknown key, or with nothing to look for.
func (e Expect) vet(p *Player) error {
	l, parts := p.Lang, p.parts(Result{})
	for key, texts := range e.Texts {
		if _, known := parts[strings.TrimPrefix(key, "no_")]; !known {
			return errUnknownKey(l, `"`+key+`"`)
		}
		if len(texts) == 0 || slices.ContainsFunc(texts, p.Mode.isBlank) {
			return errors.New(l.F(
				"в expect пустой текст: такая проверка ничего не проверяет",
				"expect has an empty text, which would check nothing"))
		}
	}
	if e.Status != 0 && (e.Status < 100 || e.Status > 599 || p.Mode == Literal) {
		return errors.New(l.F("status — это код ответа HTTP, например 404", "status is an HTTP status, such as 404"))
	}
	for _, target := range slices.Concat(e.Elements, e.NoElements) {
		if err := target.vet(p); err != nil {
			return err
		}
	}
	return nil
}

// check holds a result to what its step expects. If it has to wait for a text, the result gets the
// page as it was after the wait.
func (p *Player) check(ctx context.Context, expect Expect, result *Result, took time.Duration) error {
	if result.Err != nil && expect.isStatusOf(result.Err) {
		expect.Error, expect.Status = Texts{string(result.Err.Code)}, 0
	}
	if err := p.checkCode(expect.Error, result.Err); err != nil {
		return err
	}
	if ms := took.Milliseconds(); expect.Max > 0 && ms > int64(expect.Max) {
		return p.unmet("шаг занял %d мс, а max_ms — %d", "the step took %d ms, and max_ms is %d", ms, expect.Max)
	}
	if result.Page == nil && p.Mode == Searching && expect.needsPage() {
		var failure *actions.Error
		if result.Page, failure = p.call(ctx, Read, Args{}); failure != nil {
			return failure
		}
	}
	if expect.Status != 0 && result.Page.Status != expect.Status {
		return p.unmetKey("status", expect.Status, result.Page.Status)
	}
	texts, reply := maps.Clone(expect.Texts), *result
	if p.Mode == Searching && (result.Page == nil || result.Page.Table == nil) { // a table's rows are not on the page
		if err := p.awaitTexts(ctx, expect, result); err != nil {
			return err
		}
		delete(texts, "text")
		delete(texts, "no_text")
	}
	parts := p.parts(*result)
	parts["notes"] = p.parts(reply)["notes"] // a wait does not repeat them
	for _, key := range slices.Sorted(maps.Keys(texts)) {
		part, absent := strings.CutPrefix(key, "no_")
		for _, text := range texts[key] {
			if p.Mode.has(parts[part], text) == absent {
				return p.unmetKey(key, texts[key], parts[part])
			}
		}
	}
	return p.checkSnapshot(expect, cmp.Or(result.Page, &snapshot.Page{}).Snapshot)
}

// isStatusOf reports whether a call has failed only because the expected error page is empty.
func (e Expect) isStatusOf(failure *actions.Error) bool {
	return e.Status != 0 && failure.Data != nil && failure.Data.HTTPStatus == e.Status
}

func (e Expect) mayFailWith(failure *actions.Error) bool {
	return e.isStatusOf(failure) || slices.Contains(e.Error, string(failure.Code))
}

// checkOpened fails a step that has opened an error page, unless it expects some status.
func (p *Player) checkOpened(step Step, page *snapshot.Page) error {
	if p.Mode == Literal || !step.opens() || step.Expect.Status != 0 || !isErrorPage(page) {
		return nil
	}
	return p.unmet("сайт ответил ошибкой HTTP %[1]d; если так и должно быть, добавьте --status %[1]d или expect.status",
		"the site answered with HTTP error %[1]d; if that is right, add --status %[1]d or expect.status", page.Status)
}

func isErrorPage(page *snapshot.Page) bool {
	return page != nil && page.Status >= http.StatusBadRequest
}

// opens reports whether the step goes to an address.
func (s Step) opens() bool { return s.Tool == Open && s.Args["back"] != true }

func (p *Player) checkCode(codes Texts, failure *actions.Error) error {
	codes = slices.DeleteFunc(slices.Clone(codes), func(code string) bool { return code == "" })
	switch {
	case failure != nil && !slices.Contains(codes, string(failure.Code)):
		return failure
	case failure == nil && len(codes) > 0 && !slices.Contains(codes, "ok"):
		return p.unmet("ожидалась ошибка %s, но шаг выполнился", "expected the error %s, but the step succeeded",
			strings.Join(codes, ", "))
	}
	return nil
}

// needsPage reports whether anything is expected that a failure without a page cannot show.
func (e Expect) needsPage() bool {
	for key := range e.Texts {
		if part := strings.TrimPrefix(key, "no_"); part != "message" {
			return true
		}
	}
	return len(e.Elements)+len(e.NoElements) > 0 || e.Settled != nil || e.More != nil || e.Status != 0
}

func (p *Player) checkSnapshot(expect Expect, s snapshot.Snapshot) error {
	isListed := func(t *Target) bool {
		_, ok := t.nth(t.matches(s.Elements, p.Mode))
		return ok
	}
	for _, t := range expect.Elements {
		if !isListed(t) {
			return p.unmet("в ответе нет элемента %s", "the reply lists no element %s", t)
		}
	}
	if i := slices.IndexFunc(expect.NoElements, isListed); i >= 0 {
		return p.unmet("в ответе есть элемент %s", "the reply lists the element %s", expect.NoElements[i])
	}
	if expect.Settled != nil && *expect.Settled != s.Settled {
		return p.unmetKey("settled", *expect.Settled, s.Settled)
	}
	if more := s.More != nil; expect.More != nil && *expect.More != more {
		return p.unmetKey("more", *expect.More, more)
	}
	return nil
}

func (p *Player) unmetKey(key string, want, have any) error {
	wanted := plainjson.Of(want)
	found := plainjson.Of(have)
	return p.unmet("ожидалось %s: %s, а в ответе %.600s", "expected %s: %s, but the reply has %.600s",
		key, wanted, found)
}

// awaitTexts leaves to page_wait what the view cannot tell, since that looks through the whole page.
func (p *Player) awaitTexts(ctx context.Context, expect Expect, result *Result) error {
	await := func(args Args, otherwise error) error {
		args["timeout_ms"] = cmp.Or(expect.Timeout, defaultWait)
		page, failure := p.call(ctx, Wait, args)
		result.Page = cmp.Or(page, result.Page)
		switch {
		case failure == nil:
			return nil
		case failure.Code == actions.Timeout && page != nil:
			return otherwise
		}
		return failure
	}
	for _, text := range expect.Texts["text"] {
		if p.Mode.has(result.Page.Snapshot.Text, text) {
			continue
		}
		absent := p.unmet("на странице нет текста %q", "the page does not say %q", text)
		if err := await(Args{"text": text}, absent); err != nil {
			return err
		}
	}
	for _, text := range expect.Texts["no_text"] {
		present := p.unmet("на странице всё ещё есть текст %q", "the page still says %q", text)
		if err := await(Args{"gone": text}, present); err != nil {
			return err
		}
	}
	return nil
}
