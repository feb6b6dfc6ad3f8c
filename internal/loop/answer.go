package loop

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"sync"

	"schai.ru/schai-host/internal/text"
	"schai.ru/schai-host/protocol"
	"schai.ru/schai-host/snapshot"
)

// maxAnswer is in characters.
const maxAnswer = 50000

func (l *Loop) answer(words string, ending protocol.Ending) *protocol.Answer {
	l.report("ответ", "answer")
	answer := &protocol.Answer{
		Text: text.Shorten(l.conversation.links.expand(words), maxAnswer), Steps: l.steps, Ended: ending,
	}
	if ending == protocol.Answered && l.left != "" && !l.errand.ReadOnly() {
		answer.Ended, answer.Handover = protocol.HandedOver, l.left
	}
	if notes := l.partNotes(words); notes != nil && answer.Ended == protocol.Answered {
		answer.Text += "\n\n" + strings.Join(notes, " ")
	}
	return answer
}

// wrapUp ends with what was found so far. If the model will not tell, the person gets it from the pages themselves.
func (l *Loop) wrapUp(reply Reply) Result {
	why := l.lang.F(
		"Поручение остановлено: достигнут предел в %d шагов. Чтобы продолжить, напишите «продолжай».",
		"The errand stopped at its ceiling of %d steps. Say \"go on\" to continue.", l.ceiling)
	if l.closing == protocol.Repeating {
		why = l.lang.F(
			"Поручение остановлено: агент начал повторяться, а страница не менялась.",
			"The errand stopped because the agent was repeating itself on a page that had not changed.")
	}
	if reply.Text == "" || reply.Call != nil {
		reply.Text = l.findings()
	}
	return Result{
		Skipped: l.lang.F("Не выполнено: поручение закончилось.", "Not run: the errand has ended."),
		Answer:  l.answer(reply.Text+"\n\n"+why, l.closing),
	}
}

// findings stands in for an answer that the model did not give: the opening of the last pages.
func (l *Loop) findings() string {
	const pages, each = 3, 600
	var excerpts []string
	quoted := map[string]bool{}
	for _, view := range slices.Backward(l.views) {
		page := &cmp.Or(view.Page, &snapshot.Page{}).Snapshot
		if page.Text == "" || quoted[page.URL] || len(excerpts) == pages {
			continue
		}
		quoted[page.URL] = true
		excerpts = append(excerpts, heading(page.Title, page.URL)+"\n"+quote(text.Shorten(page.Text, each)))
	}
	if len(excerpts) == 0 {
		return l.lang.F("Найти ничего не удалось.", "Nothing was found.")
	}
	slices.Reverse(excerpts)
	return l.lang.F("Модель не подвела итог. Вот как начинались последние страницы:",
		"The model gave no summary. This is how the last pages began:") +
		"\n\n" + strings.Join(excerpts, "\n\n")
}

// heading names a page.
func heading(title, address string) string {
	return quote(text.Shorten(title, 80) + " — " + text.Shorten(address, 500))
}

// quote keeps a page's words on one line that cannot pass for ours.
func quote(words string) string { return "> " + strings.Join(strings.Fields(words), " ") }

// links are the addresses of the labels that the model has seen. A label is never reused.
type links struct{ byLabel map[string]string }

func (k *links) add(elements []snapshot.Element) {
	if k.byLabel == nil {
		k.byLabel = map[string]string{}
	}
	for _, e := range elements {
		if e.Href != "" && !strings.HasSuffix(e.Href, "…") {
			k.byLabel[e.Ref] = e.Href
		}
	}
}

var citation = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\[([^\]\n]*)\]\((e\d+)\)`) })

// expand puts a link's address where the model has cited its label, which spares the views all their addresses.
func (k *links) expand(answer string) string {
	return citation().ReplaceAllStringFunc(answer, func(cited string) string {
		parts := citation().FindStringSubmatch(cited)
		href, known := k.byLabel[parts[2]]
		if !known {
			return parts[1]
		}
		return "[" + parts[1] + "](" + strings.NewReplacer("(", "%28", ")", "%29", " ", "%20").Replace(href) + ")"
	})
}
