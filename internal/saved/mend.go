package saved

import (
	"fmt"
	"slices"
	"strings"

	"schai.ru/schai-host/internal/lang"
)

// Replayed tells a trail that its calls so far were a saved errand's, which has stopped on a changed page. It returns
// the task with which a model goes on. What the model then does completes the trail, from which the mended errand is
// made.
func (t *Trail) Replayed(e *Errand, filled map[string]string, result Result, l lang.Lang) (task string) {
	t.said, t.replayed = []string{e.Words(filled)}, len(t.calls)
	w := wording{l, filled}
	lines := []string{e.Words(filled), ""}
	for _, b := range e.Blanks {
		t.known = append(t.known, blank{Blank: b, value: filled[b.Name]})
		lines = append(lines, fmt.Sprintf("%s: %s", b.Name, filled[b.Name]))
	}
	lines = append(lines, "", l.F(
		"Это поручение выполнялось по сохранённым шагам, но страница изменилась. Доведите его до конца с открытой "+
			"страницы, со значениями выше. Сделанные шаги не повторяйте.",
		"This errand was being done by saved steps, but the page has changed. Finish it from the open page, with the "+
			"values above. Do not repeat the steps that are done."))
	for i, s := range e.steps {
		state := l.F("не сделан", "not done")
		if i < result.Held {
			state = l.F("сделан", "done")
		}
		lines = append(lines, fmt.Sprintf("%d. [%s] %s", i+1, state, w.step(s)))
	}
	return strings.Join(lines, "\n")
}

// ModelActed reports whether any action has followed those of the saved errand.
func (t *Trail) ModelActed() bool { return slices.ContainsFunc(t.calls[t.replayed:], call.acts) }
