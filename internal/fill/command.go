package fill

import "schai.ru/schai-host/internal/page"

// A command is a choice in a list that may act on it, and then go back to what it held.
type command struct {
	options    []string
	isAsBefore func(now page.Content) bool
}

func (c *command) hasGoneBack(now page.Content) bool { return c != nil && c.isAsBefore(now) }

// hasActed reports whether a list that has gone back has made a row or a tag of its option.
func (w widget) hasActed(c *command, now page.Content) (bool, error) {
	if !c.hasGoneBack(now) || len(c.options) != 1 {
		return false, nil
	}
	gained, err := page.HasGainedLine.Call(w.Page, w.Frame, page.OptionParams{ID: w.ID, Option: c.options[0]})
	if gained {
		w.Note(w.Lang.F(
			"Список %s вернулся в прежнее положение, а на странице появилось %s.",
			"%s has gone back to what it held, and the page now shows %s.", w.Ref, w.Quote(c.options[0])))
	}
	return gained, w.IgnoreGone(err)
}

// notKept is [widget.notTaken] for a field that may have carried out its value.
func (w widget) notKept(c *command, now page.Content) error {
	if !c.hasGoneBack(now) {
		return w.notTaken(now)
	}
	return w.badValue(
		"Список %s не удержал выбор: в нём снова %s. Страница отклонила его или уже выполнила как команду: "+
			"проверьте её, прежде чем повторять. Форма не отправлена.",
		"%s did not keep the choice: it holds %s again. The page has refused it, or has carried it out as a "+
			"command: check the page before you try again. The form was not sent.", w.Ref, w.holding(now))
}
