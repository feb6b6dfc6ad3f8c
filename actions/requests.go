package actions

import (
	"context"
	"errors"
	"slices"
	"sync"

	"schai.ru/schai-host/internal/consent"
	"schai.ru/schai-host/internal/route"
	"schai.ru/schai-host/internal/tab"
)

// A step's request may be asked about during its call, or after the call has replied. Either way the model is told
// what became of it.

// refusals takes the news of a refused request to the running call, or keeps it for the next.
type refusals struct {
	mu      sync.Mutex
	running *call
	untold  []consent.Refusal
}

func (r *refusals) setRunning(c *call) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.running = c
}

func (r *refusals) tell(refusal consent.Refusal) {
	r.mu.Lock()
	defer r.mu.Unlock()
	isAnswer := errors.Is(refusal.Cause, consent.ErrDeclined) || errors.Is(refusal.Cause, consent.ErrNobody)
	if c := r.running; c != nil && c.ctx.Err() == nil && isAnswer {
		c.cancel(&Error{Code: Declined, Message: c.wordRefusal(refusal)})
	} else if !slices.Contains(r.untold, refusal) {
		r.untold = append(r.untold, refusal)
	}
}

func (r *refusals) takeUntold() []consent.Refusal {
	r.mu.Lock()
	defer r.mu.Unlock()
	untold := r.untold
	r.untold = nil
	return untold
}

func (e *Executor) screen(ctx context.Context, request tab.Request) bool {
	screening, cancel := context.WithCancelCause(context.WithoutCancel(ctx))
	defer cancel(nil)
	defer context.AfterFunc(ctx, func() {
		if errors.Is(context.Cause(ctx), route.ErrDetached) {
			cancel(consent.ErrEscaped)
		}
		cancel(nil)
	})()
	refusal := e.consent.Screen(screening, consent.Outgoing(request))
	if refusal != nil {
		e.refusals.tell(*refusal)
	}
	return refusal == nil
}

func (e *Executor) messaged(socket string, payload []byte) {
	if late := e.consent.Messaged(socket, payload); late != nil {
		e.refusals.tell(*late)
	}
}

func (c *call) wordRefusal(r consent.Refusal) string {
	nothingHappened := c.l.F(
		" Его запрос не ушёл, и на сайте ничего не изменилось, даже если страница показывает обратное.",
		" Its request was not sent, and nothing has changed on the site, even if the page shows otherwise.")
	switch {
	case errors.Is(r.Cause, consent.ErrEscaped):
		return c.l.F("Браузер отключил агента, пока шаг %s ждал согласия, и отпустил его запрос: шаг мог выполниться.",
			"The browser detached the agent while the step %s was waiting for consent, and let its request go: "+
				"it may have gone through.", r.Step)
	case errors.Is(r.Cause, consent.ErrUnheld):
		return c.l.F("Шаг %s требовал согласия человека (%s), но ушёл на сайт так, что задержать его было нельзя. "+
			"Скажите ему об этом, прежде чем продолжать.",
			"The step %s needed the person's consent (%s), but went to the site in a way that cannot be held. "+
				"Tell them before you go on.", r.Step, r.Kind)
	case errors.Is(r.Cause, consent.ErrRetried):
		return c.l.F("Страница сама повторяла неразрешённый шаг %s; повтор не пропущен.",
			"The page tried the step %s again by itself, which was not allowed; that was stopped too.", r.Step)
	case errors.Is(r.Cause, consent.ErrDeclined):
		return c.l.F("Человек не разрешил шаг %s.", "The person declined the step %s.", r.Step) + nothingHappened +
			c.l.F(" Не ищите обходного пути: спросите, что делать дальше.",
				" Do not look for another way: ask them what to do next.")
	case errors.Is(r.Cause, consent.ErrNobody):
		return c.l.F("Шаг %s требует согласия человека (%s), а спросить его здесь нельзя.",
			"The step %s needs the person's consent (%s), and they cannot be asked here.", r.Step, r.Kind) +
			nothingHappened + c.l.F(
			" Скажите ему, что осталось сделать самому.",
			" Tell them what is left for them to do.")
	}
	return c.l.F(
		"Шаг %s остался без согласия человека.",
		"The step %s was left without the person's consent.", r.Step) +
		nothingHappened
}

// wordDoubt is for a call that was cut short: it says what the call may have done all the same, or nothing.
func (c *call) wordDoubt() string {
	if c.steps == 0 {
		return ""
	}
	if sent, found := c.consent.Unanswered(); found {
		return c.l.F(" Шаг %s уже отправлен на %s, ответа нет: он мог выполниться. Не повторяйте его, не проверив.",
			" The step %s had been sent to %s, which has not answered: it may have gone through. "+
				"Do not repeat it without checking.", sent.Text, sent.Site)
	}
	if step, made := c.consent.LastMade(); made {
		return c.l.F(" Шаг %s к этому моменту уже начался и мог выполниться: проверьте страницу.",
			" The step %s had already begun, and may have gone through: check the page.", step)
	}
	return ""
}
