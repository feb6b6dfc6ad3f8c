package actions

import (
	"errors"

	"schai.ru/schai-host/internal/page"
	"schai.ru/schai-host/internal/route"
	"schai.ru/schai-host/internal/tab"
	"schai.ru/schai-host/internal/target"
)

// Aiming at an element, or focusing it, raises a gate in its document, which swallows input that would land on anything
// else. This file lowers the gate, and learns from it whether the input arrived.

// dropped is a verdict that is not the script's: the input met a dialog, and the browser dropped it.
const dropped page.Verdict = "dropped"

// behindGate gives one click or key, and tells what became of it.
func behindGate(c *call, t *target.Element, give func() error) (page.Verdict, error) {
	dialogs, received := c.visit.Dialogs(), c.visit.Receipt()
	if err := give(); err != nil {
		return page.Unseen, err
	}
	landing, err := page.FinishInput.Via(c.visit.AfterInput, t.Frame, page.None{})
	if hasLeft(err, t) {
		if received() {
			return page.Hit, c.visit.Err()
		}
		return page.Unseen, c.visit.Err()
	}
	lowerGatesAround(c.visit, t)
	if landing.Invalid != nil {
		c.note(
			"Форма не отправлена: браузер не принял поле %s: %s",
			"The form was not sent: the browser rejects the field %s: %s",
			c.reader.Quote(*landing.Invalid), c.reader.Quote(landing.Why))
	}
	if landing.NoMenu {
		c.note("Своего контекстного меню у страницы здесь нет.", "The page has no context menu of its own there.")
	}
	if landing.Verdict == page.Unseen && c.visit.Dialogs() > dialogs {
		return dropped, err
	}
	return landing.Verdict, err
}

// FinishTyping lowers the gate, and returns what the field holds, or nil if it has gone.
func (in fieldInput) FinishTyping(t *target.Element) (*page.Content, error) {
	c := in.c
	defer lowerGatesAround(c.visit, t)
	request := page.FinishTypingParams{Node: t.InFrame(), ListensToKeys: c.visit.ListensToKeys(t.Frame)}
	field, err := page.FinishTyping.Via(c.visit.AfterInput, t.Frame, request)
	if hasLeft(err, t) {
		if err := c.settle(); err != nil {
			return nil, err
		}
		return nil, errorf(c.l, StaleRef,
			"Во время ввода в %s страница сменилась, и неизвестно, принят ли текст. Посмотрите, что на ней сейчас.",
			"The page was replaced during the typing in %s, so the text may not have been taken. "+
				"See what it shows now.", t.Ref)
	}
	// Keys that the gate swallowed show in what the field holds, if there is still a field.
	if field.Missed && field.Holds == nil {
		return nil, t.Blocked(page.Gone)
	}
	return field.Holds, err
}

// hasLeft reports whether the element's document, or its whole tab, went away after an input.
func hasLeft(err error, t *target.Element) bool {
	return target.IsGone(err, t.Frame) || errors.Is(err, route.ErrClosed)
}

// lowerGatesAround lowers the gates of the documents around an element's own.
func lowerGatesAround(visit *tab.Visit, t *target.Element) {
	for frame, embedded := visit.Parent(t.Frame); embedded; frame, embedded = visit.Parent(frame) {
		_ = page.LowerGate.Post(visit.Post, frame, page.None{}) // one that has gone has no gate
	}
}

// undelivered waits to see where the tab ends up: it may be on its way to a closed place.
func undelivered(c *call, t *target.Element) error {
	if denied, ok := errors.AsType[*tab.DeniedError](c.settle()); ok {
		return denied
	}
	return errorf(c.l, NotActionable,
		"Не видно, чтобы ввод дошёл до %s: страница в этот момент менялась. "+
			"Посмотрите, что на ней сейчас, прежде чем повторять.",
		"There is no sign that the input reached %s: the page was changing at that moment. "+
			"See what it shows now before you try again.", t.Ref)
}
