package script

import (
	"cmp"
	"context"
	"net/url"
	"strings"

	"schai.ru/schai-host/actions"
)

// check holds a result to what its step expects. If it has to wait for a text, the result gets the
// page as it was after the wait.
func (p *Player) check(ctx context.Context, expect Expect, result *Result) error {
	switch {
	case result.Err != nil && result.Err.Code != expect.Error:
		return result.Err
	case result.Err == nil && expect.Error != "":
		return p.unmet("ожидалась ошибка %s, но шаг выполнился", "expected the error %s, but the step succeeded", expect.Error)
	}
	if result.Page == nil && len(expect.URL)+len(expect.Title)+len(expect.Notes) > 0 {
		var failure *actions.Error
		if result.Page, failure = p.call(ctx, Read, Args{}); failure != nil {
			return failure
		}
	}
	for _, note := range expect.Notes {
		if !contains(strings.Join(result.Page.Notes, "\n"), note) {
			return p.unmet("в примечаниях нет %q", "no note says %q", note)
		}
	}
	if err := p.checkTexts(ctx, expect, result); err != nil {
		return err
	}
	for _, part := range expect.URL {
		address := result.Page.Snapshot.URL
		if readable, _ := url.QueryUnescape(address); !contains(address, part) && !contains(readable, part) {
			return p.unmet("в адресе %s нет %q", "the address %s lacks %q", address, part)
		}
	}
	for _, part := range expect.Title {
		if title := result.Page.Snapshot.Title; !contains(title, part) {
			return p.unmet("в заголовке %q нет %q", "the title %q lacks %q", title, part)
		}
	}
	return nil
}

// checkTexts leaves to page_wait what the view cannot tell, since that looks through the whole page.
func (p *Player) checkTexts(ctx context.Context, expect Expect, result *Result) error {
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
	for _, text := range expect.Text {
		if result.Page != nil && contains(result.Page.Snapshot.Text, text) {
			continue
		}
		if err := await(Args{"text": text}, p.unmet("на странице нет текста %q", "the page does not say %q", text)); err != nil {
			return err
		}
	}
	for _, text := range expect.NoText {
		if err := await(Args{"gone": text}, p.unmet("на странице всё ещё есть текст %q", "the page still says %q", text)); err != nil {
			return err
		}
	}
	return nil
}
