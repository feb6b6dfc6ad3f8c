package agent

import (
	"context"
	"encoding/json"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"schai.ru/schai-host/actions"
	"schai.ru/schai-host/host"
	"schai.ru/schai-host/internal/rig/model"
	"schai.ru/schai-host/snapshot"
)

// offsetsIn lists the offsets at which a request says that something is kept.
func offsetsIn(r model.Request) (offsets []int) {
	for _, match := range regexp.MustCompile(`offset=(-\d+)`).FindAllStringSubmatch(r.Body, -1) {
		offset, _ := strconv.Atoi(match[1])
		offsets = append(offsets, offset)
	}
	return offsets
}

func noteAndOpen(r model.Request) model.Reply {
	call := model.ToolCall(fmt.Sprint("c", r.Number), "page_open", model.Args{"url": fmt.Sprint(r.Number)})
	return model.Message(model.Args{"content": fmt.Sprintf("запись %d.", r.Number), "tool_calls": []model.Args{call}})
}

func recallFirst(r model.Request) model.Reply {
	return model.Call("page_read", model.Args{"offset": offsetsIn(r)[0]})
}

func TestTheModelIsToldItsStepsAtTheEndOfEachResult(t *testing.T) {
	agent, service := start(t, calls("page_read", nil), calls("page_click", model.Args{"ref": "e1"}), says("да"))
	ask(t, agent, &fakeErrand{}, "x")
	results := service.Requests()[2].Said("tool")
	contains(t, results[0], "\n[Осталось шагов: 9, с действиями 19]")
	contains(t, results[1], "\n[Осталось шагов: 18]")
}

func TestAMaskedPageComesBackWithNoCallToTheTabAndIsThenKept(t *testing.T) {
	agent, service := start(t, noteAndOpen, noteAndOpen, recallFirst, noteAndOpen, noteAndOpen, says("итог"))
	errand := &fakeErrand{site: table}
	ask(t, agent, errand, "x")
	requests := service.Requests()
	if strings.Contains(requests[2].Body, "строка-1-") || len(errand.calls) != 4 {
		t.Errorf("the first page was not masked, or the tab had the calls %v", errand.calls)
	}
	contains(t, requests[3].View(), "строка-1-0 ", "строка-1-11 ")
	contains(t, requests[5].Body, "строка-1-11", "строка-2-11", "строка-3-11", "строка-4-11")
}

func TestAskingBackWhatIsInViewIsCirclingAndAWrongOffsetAnError(t *testing.T) {
	wrong := calls("page_read", model.Args{"offset": -99})
	agent, service := start(t, noteAndOpen, noteAndOpen, wrong, recallFirst, recallFirst, says("итог"))
	if answer := ask(t, agent, &fakeErrand{site: table}, "x"); answer.Ended != host.Repeating {
		t.Errorf("got %+v", answer)
	}
	contains(t, service.Requests()[3].View(), "ничего не хранится")
}

// A model with a small context follows every note, and so sees each row and each of its own words again.
func TestWhateverIsShortenedCanBeGotBack(t *testing.T) {
	long := strings.Repeat("слово ", 900)
	noted := model.Always(model.Message(model.Args{"content": long + "конец-записи", "tool_calls": []model.Args{
		model.ToolCall("c", "page_type", model.Args{"text": long + "конец-вызова"}),
	}}))
	var due []int
	asked, got := map[int]bool{}, ""
	agent, _ := start(t, says(long+"конец-ответа"), noted, openNext, says("да"), func(r model.Request) model.Reply {
		got += r.View()
		for _, offset := range offsetsIn(r) {
			if !asked[offset] && (len(asked) < 3 || strings.Contains(r.View(), fmt.Sprintf("=%d]", offset))) {
				asked[offset], due = true, append(due, offset)
			}
		}
		if len(due) == 0 {
			return model.Say("всё")
		}
		offset := due[0]
		due = due[1:]
		return model.Call("page_read", model.Args{"offset": offset})
	})
	withContext(agent, 7000)
	ask(t, agent, &fakeErrand{}, "сочини")
	ask(t, agent, &fakeErrand{site: table}, "введи")
	ask(t, agent, &fakeErrand{alone: true}, "вспомни")
	contains(t, got, "конец-ответа", "конец-записи", "конец-вызова")
	for row := range 12 {
		contains(t, got, fmt.Sprintf("строка-1-%d ", row))
	}
}

// article is an errand on a page that comes in so many parts of 5,000 characters.
type article struct {
	*fakeErrand
	parts int
}

func (a article) Run(_ context.Context, _ string, params json.RawMessage) actions.Outcome {
	var p struct{ Offset int }
	_ = json.Unmarshal(params, &p)
	text := fmt.Sprintf("часть-%d. %s", p.Offset+1, strings.Repeat("одна и та же строка\n", 249))
	page := snapshot.Page{View: text + "\nДальше", Snapshot: snapshot.Snapshot{Text: text}}
	if left := a.parts - p.Offset - 1; left > 0 {
		page.Snapshot.More = &snapshot.More{Characters: 5000 * left, Offset: p.Offset + 1}
	}
	return actions.Outcome{Page: &page}
}

func TestThePersonIsToldOfAnAnswerFromAPartOfThePage(t *testing.T) {
	find, readOn := calls("page_read", model.Args{"find": "x"}), calls("page_read", model.Args{"offset": 1})
	summary := strings.Repeat("Я прочёл всё. ", 30)
	for name, c := range map[string]struct {
		parts, tokens int
		script        []model.Mind
		share         string
	}{
		"one part of four":       {4, 0, []model.Mind{says("Я прочёл всё.")}, "24%"},
		"four parts of eight":    {8, 0, []model.Mind{readOn, says(summary)}, "49%"},
		"all the parts":          {4, 0, []model.Mind{readOn, says(summary)}, ""},
		"a short page":           {1, 0, []model.Mind{says(summary)}, ""},
		"a fact that was found":  {4, 0, []model.Mind{find, says("3 500 ₽")}, ""},
		"a summary after a find": {4, 0, []model.Mind{find, says(summary)}, "24%"},
		"a view that was cut":    {1, 4096, []model.Mind{says(summary)}, "%"},
	} {
		agent, _ := start(t, c.script...)
		withContext(agent, c.tokens)
		answer, err := agent.Ask(t.Context(), "перескажи", article{&fakeErrand{}, c.parts})
		_, note, _ := strings.Cut(answer.Text, "Агент прочёл не всю эту страницу")
		if err != nil || (note == "") != (c.share == "") || !strings.Contains(note, c.share) {
			t.Errorf("%s: the note is %q, %v", name, note, err)
		}
	}
}

func TestAWholePageIsReadEvenIfTheModelAnswersAtOnce(t *testing.T) {
	for tokens, steps := range map[int]int{128000: 1, 16384: 6} {
		agent, service := start(t, func(r model.Request) model.Reply {
			return model.Say(fmt.Sprint("пересказ-", r.Number))
		})
		withContext(agent, tokens)
		answer, err := agent.Ask(t.Context(), "перескажи", article{&fakeErrand{whole: true}, 12})
		if err != nil || answer.Text != fmt.Sprint("пересказ-", steps) {
			t.Fatalf("%d tokens: %+v, %v", tokens, answer, err)
		}
		var sent string
		for n, r := range service.Requests() {
			if sent += r.View(); n > 0 {
				contains(t, r.Body, fmt.Sprint("пересказ-", n))
			}
		}
		for part := range 12 {
			contains(t, sent, fmt.Sprintf("часть-%d. ", part+1))
		}
	}
}
