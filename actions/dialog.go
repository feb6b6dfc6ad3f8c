package actions

import (
	"sync"

	"schai.ru/schai-host/internal/consent"
)

// A model's confirm: true does not stand in for the person. A page's dialog that tells of a risk is declined, the
// person is asked, and on a yes the input that brought it up is made again.

// maxRepeats is how many dialogs one input may bring up, each behind the one before.
const maxRepeats = 3

// riskyDialog is what a call knows of such a dialog. It is told of one on the goroutine that reads events.
type riskyDialog struct {
	mu sync.Mutex
	// cause is the step that would be the cause of a dialog that opened now, or nil if that is in doubt.
	cause *allowedStep
	// question is about the last dialog that was declined, and repeat is what had caused that one.
	question *consent.Question
	repeat   *allowedStep
}

func (d *riskyDialog) setCause(s *allowedStep) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.cause = s
}

func (d *riskyDialog) take() (*consent.Question, *allowedStep) {
	d.mu.Lock()
	defer d.mu.Unlock()
	question := d.question
	d.question = nil
	return question, d.repeat
}

// acceptsDialog says whether confirm may answer a page's dialog.
func (c *call) acceptsDialog(message string) bool {
	if !c.mayConfirm(message) {
		return false
	}
	question := c.consent.ReviewDialog(message)
	if question == nil {
		return true
	}
	d := &c.dialog
	d.mu.Lock()
	defer d.mu.Unlock()
	d.question, d.repeat = question, d.cause
	return false
}

// consentToDialog deals with a dialog that was declined for its risk, and reports whether it has repeated an input.
func (c *call) consentToDialog() (repeated bool, err error) {
	for range maxRepeats {
		question, cause := c.dialog.take()
		if question == nil {
			return repeated, nil
		}
		c.visit.DropDialogNotes()
		if cause == nil {
			return repeated, errorf(c.l, NotActionable,
				"После одного из вводов страница задала вопрос, на который нужно согласие человека; он отклонён. "+
					"Повторите этот ввод отдельным вызовом с confirm: true.",
				"After one of the inputs the page asked something that needs the person's consent, and it was "+
					"declined. "+
					"Make that input again in a call of its own, with confirm: true.")
		}
		if _, err := c.ask(question, cause.deed); err != nil {
			return repeated, err
		}
		if err := c.repeat(cause); err != nil {
			return true, err
		}
		repeated = true
	}
	if question, _ := c.dialog.take(); question != nil {
		return true, errorf(c.l, StaleRef,
			"Страница каждый раз спрашивает другое. Шаг не сделан: оставьте его человеку.",
			"The page asks something else each time. The step was not taken: leave it to the person.")
	}
	return true, nil
}

// settleDialog is for a dialog that came while the page was coming to rest.
func (c *call) settleDialog() error {
	for range maxRepeats {
		if repeated, err := c.consentToDialog(); err != nil || !repeated {
			return err
		}
		if err := c.settle(); err != nil {
			return err
		}
	}
	return nil
}
