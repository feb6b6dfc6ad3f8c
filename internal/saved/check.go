package saved

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"schai.ru/schai-host/actions"
	"schai.ru/schai-host/internal/consent"
	"schai.ru/schai-host/internal/script"
	"schai.ru/schai-host/internal/text"
	"schai.ru/schai-host/snapshot"
)

const (
	// effectWait is how long an effect is waited for once the page has come to rest, and answerWait how long a site's
	// answer to what a step has sent.
	effectWait, answerWait = 5 * time.Second, 30 * time.Second
	lookEvery              = 200 * time.Millisecond
)

// check waits until the page shows a step's effect. reply is the step's own.
func (r *run) check(ctx context.Context, s step, reply *snapshot.Page) error {
	if s.Show != nil {
		return r.show(s, reply)
	}
	if r.acted == nil && s.Expect == (effect{}) {
		return nil
	}
	trace := r.trace()
	if trace.Unconfirmed {
		return errors.New(r.F("Страница задала новый вопрос, и он отклонён.",
			"The page asked a new question, and was told no."))
	}
	said := strings.Join(trace.Notices, "\n")
	start := time.Now()
	for deadline := start.Add(effectWait); ; {
		unmet, err := r.unmet(ctx, s, reply, said)
		sent := r.sent().Sent
		if sent == consent.Unknown && s.Expect.Sent && time.Since(start) < answerWait {
			deadline = time.Now().Add(effectWait)
		}
		switch {
		case err != nil:
			return err
		case unmet == "":
			r.showNotice(s, said+"\n"+reply.Snapshot.Text)
			return nil
		case time.Now().After(deadline) || r.wasBlocked() || sent == consent.Failed && s.Expect.Sent:
			return errors.New(cmp.Or(r.complaint(s, said+"\n"+reply.Snapshot.Text), unmet))
		}
		select {
		case <-time.After(lookEvery):
		case <-ctx.Done():
			return context.Cause(ctx)
		}
		if reply, err = r.look(ctx, ""); err != nil {
			return err
		}
	}
}

// trace is that of the present step's action. It is empty if the step only looks.
func (r *run) trace() actions.Trace {
	if r.acted == nil {
		return actions.Trace{}
	}
	return r.acted.Trace
}

func (r *run) look(ctx context.Context, find string) (*snapshot.Page, error) {
	result, err := r.player.Play(ctx, script.Step{Tool: script.Read, Args: script.Args{"find": find}})
	return result.Page, err
}

// unmet says what the page lacks of a step's effect, or "". said is what the page showed only for a moment.
func (r *run) unmet(ctx context.Context, s step, page *snapshot.Page, said string) (string, error) {
	e, now := s.Expect, page.Snapshot
	switch sent := r.sent().Sent; {
	case r.wasBlocked():
		return r.F("Запрос этого шага не был разрешён и не ушёл.",
			"The step's request was not allowed, and never left."), nil
	case e.Sent && sent == consent.Failed:
		return r.F("Сайт ответил ошибкой.", "The site answered with an error."), nil
	case e.Sent && sent == consent.Unknown:
		return r.F("Сайт не ответил.", "The site has not answered."), nil
	case e.Sent && sent == "":
		return r.F("Страница ничего не отправила на сайт.", "The page sent nothing to the site."), nil
	case e.Address != "" && !r.arrivedAt(e.Address, now.URL):
		return r.elsewhere(now.Title, e.Sent), nil
	}
	if complaint := r.complaint(s, said+"\n"+now.Text); complaint != "" && s.isUnconfirmed() {
		return complaint, nil
	}
	targets := r.trace().Targets
	if e.Gone && e.Text == "" && now.More != nil && len(targets) > 0 { // it may only be out of the view
		found, err := r.look(ctx, targets[len(targets)-1].Name)
		if err != nil {
			return "", err
		}
		now.Elements = found.Snapshot.Elements
	}
	if unmet := r.unmetByPressed(s, now); unmet != "" {
		return unmet, nil
	}
	saysIt := func(page snapshot.Snapshot, words string) bool {
		return says(r.evidence(s, said+"\n"+page.Text), words)
	}
	if found, err := r.finds(ctx, now, beginning(r.text(e.Text)), saysIt); err != nil || !found {
		return r.F("На странице не появилось %s.", "The page does not say %s.", r.quote(e.Text)), err
	}
	listsIt := func(page snapshot.Snapshot, _ string) bool {
		return slices.ContainsFunc(page.Elements, func(el snapshot.Element) bool { return r.fits(e.Element, el.Name) })
	}
	if found, err := r.finds(ctx, now, r.longest(e.Element), listsIt); err != nil || !found {
		return r.F("На странице не появилось %s.", "The page has no %s.", r.quote(e.Element)), err
	}
	return "", nil
}

// elsewhere tells that a step has ended on another page than it should.
func (r *run) elsewhere(title string, hasSent bool) string {
	page := r.quote(literally(text.Clean(title)))
	if hasSent {
		return r.F("После отправки открылась другая страница: %s. Посмотрите, не отказал ли сайт и не просит ли войти.",
			"Another page has opened after sending: %s. See whether the site has refused, or wants you to log in.",
			page)
	}
	return r.F("Открылась другая страница: %s. Если сайт просит войти, войдите и запустите снова.",
		"Another page has opened: %s. If the site wants you to log in, do so and start again.", page)
}

// evidence leaves of a page the lines that may show that a step has worked. A refusal may repeat the value that it
// refuses. A line that was there before a write says nothing of it, unless it is a confirmation that each write brings
// up anew.
func (r *run) evidence(s step, page string) string {
	if !s.Writes {
		return page
	}
	return strings.Join(slices.DeleteFunc(strings.Split(page, "\n"), func(line string) bool {
		if s.Expect.Text.hasBlank() {
			return r.refuses(line)
		}
		return strings.Contains(r.before, strings.TrimSpace(line)) && !statementOf(line).onlyConfirms()
	}), "\n")
}

// tellsOfTrouble looks at a line's own words. Those of the values are the person's, as in "Error in the lift".
func (f filling) tellsOfTrouble(line string) bool {
	if !trouble().MatchString(line) {
		return false
	}
	words := wordsOf(line)
	for _, value := range f {
		given := wordsOf(value)
		for _, place := range occurrences(words, wordsOf(beginning(value)), equal) {
			for _, w := range words {
				if w.from >= place.from && slices.ContainsFunc(given, func(g word) bool { return equal(g, w) }) {
					line = masked(line, []mark{{span: w.span}})
				}
			}
		}
	}
	return trouble().MatchString(line)
}

// refuses is false of a table's row, in which "Error" is some item's kind or state.
func (f filling) refuses(line string) bool {
	return !strings.Contains(line, "| ") && f.tellsOfTrouble(line)
}

// complaint quotes a line that a write has brought up, and that tells of trouble. It is "" if there is none.
func (r *run) complaint(s step, page string) string {
	for line := range strings.Lines(page) {
		line = strings.TrimSpace(line)
		if s.Writes && r.tellsOfTrouble(line) && !strings.Contains(r.before, line) {
			return r.F("Страница пишет: %s.", "The page says: %s.", r.quote(literally(line)))
		}
	}
	return ""
}

// isUnconfirmed is true of a write whose page gave no sign of it when the errand was saved.
func (s step) isUnconfirmed() bool {
	e := s.Expect
	return s.Writes && pressed(s.Tool, s.Args) != nil && e.Text == "" && e.Element == "" && e.State == "" && !e.Gone
}

// unmetByPressed looks at the element that a step has pressed. A click of which nothing in particular is expected must
// at least change the page.
func (r *run) unmetByPressed(s step, now snapshot.Snapshot) string {
	e, trace := s.Expect, r.trace()
	if trace.Idle && !e.Sent && e.Text == "" && e.Element == "" && now.Text == r.acted.Page.Snapshot.Text {
		return r.F("После нажатия страница не изменилась.", "The press changed nothing on the page.")
	}
	if pressed(s.Tool, s.Args) == nil || len(trace.Targets) == 0 {
		return ""
	}
	was := trace.Targets[len(trace.Targets)-1]
	isIt := func(el snapshot.Element) bool {
		return el.Ref == was.Ref || el.Role == was.Role && el.Name == was.Name &&
			(was.Context == "" || el.Context == was.Context)
	}
	i := slices.IndexFunc(now.Elements, isIt)
	switch {
	case e.Gone && i >= 0:
		return r.F("На странице всё ещё есть %s.", "The page still has %s.", r.quote(literally(was.Name)))
	case e.State != "" && (i < 0 || !slices.Contains(statesOf(now.Elements[i]), e.State)):
		return r.F("%s не переключилось как прежде.", "%s has not switched as it did before.",
			r.quote(literally(was.Name)))
	}
	return ""
}

// finds looks for some words in a reply, and then on the rest of the page. With no words there is nothing to find.
func (r *run) finds(
	ctx context.Context, reply snapshot.Snapshot, words string, in func(snapshot.Snapshot, string) bool,
) (bool, error) {
	all := wordsOf(words)
	if all == nil || in(reply, words) {
		return true, nil
	}
	if reply.More == nil {
		return false, nil
	}
	longest := slices.MaxFunc(all, func(a, b word) int { return len(a.folded) - len(b.folded) })
	page, err := r.look(ctx, longest.folded)
	return err == nil && in(page.Snapshot, words), err
}

// says reports whether a text has the words, in any gender or number, and does not take them back.
func says(s, words string) bool {
	sought := wordsOf(words)
	confirms := slices.ContainsFunc(sought, matches(success)) || slices.ContainsFunc(sought, matches(participle))
	for line := range strings.Lines(s) {
		all := wordsOf(line)
		said := statement{line, all}
		for i := range all {
			if i+len(sought) <= len(all) && slices.EqualFunc(all[i:i+len(sought)], sought, alike) &&
				(!confirms || said.asserts(i)) {
				return true
			}
		}
	}
	return false
}

// showNotice adds to the answer the line in which the site has said that a write is done.
func (r *run) showNotice(s step, page string) {
	if s.isUnconfirmed() {
		r.shown = append(r.shown, r.F("Отправлено. Ошибки сайт не показал, но и подтверждения тоже.",
			"Sent. The site has shown no error, and no confirmation either."))
	}
	phrase := r.text(s.Expect.Text)
	for line := range strings.Lines(r.evidence(s, page)) {
		if s.Writes && phrase != "" && !s.Expect.Text.hasBlank() && says(line, phrase) {
			r.shown = append(r.shown, text.Shorten(strings.TrimSpace(line), maxRowText))
			return
		}
	}
}

// show adds a part of the page to the answer.
func (r *run) show(s step, page *snapshot.Page) error {
	if page.Table != nil {
		r.shown = append(r.shown, tableText(page))
		return nil
	}
	find, _ := s.Args["find"].(string)
	shown := s.Show.of(page.Snapshot.Text, r.text(pattern(find)))
	if shown == "" {
		return errors.New(r.F("На странице нет %s.", "The page does not say %s.", r.quote(pattern(find))))
	}
	if more := page.Snapshot.More; more != nil && more.Characters > 0 || strings.HasSuffix(shown, "…") {
		shown += r.F("\n(Это не всё: остальное на странице.)", "\n(That is not all: the rest is on the page.)")
	}
	r.shown = append(r.shown, shown)
	return nil
}
