package agent

import (
	"context"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"schai.ru/schai-host/actions"
	"schai.ru/schai-host/internal/rig/model"
)

// How the notes on what is shortened begin.
const (
	maskedMark  = "[Вид скрыт."
	cutMark     = "[Середина не поместилась."
	omittedMark = "[Здесь пропущена часть разговора."
)

// catalogue is a page of the greatest size, with the price that matters deep inside it.
func catalogue(n int, _ actions.Call) (url, text string) {
	var page strings.Builder
	for item := range 70 {
		name := "Утюг"
		if item == 50 {
			name = "Чайник"
		}
		fmt.Fprintf(&page, "%s модель %d\n%d%03d ₽\n%s\n", name, item, n, item, strings.Repeat(`"Хорошая" вещь. `, 12))
	}
	return fmt.Sprintf("https://shop%d.example.com/", n), page.String()
}

func openNext(r model.Request) model.Reply {
	if r.ToolChoice == "none" {
		return model.Say("итог")
	}
	return model.Call("page_open", model.Args{"url": fmt.Sprint(r.Number)})
}

// table is a page of twelve rows, of about 6,000 characters.
func table(n int, _ actions.Call) (url, text string) {
	for row := range 12 {
		text += fmt.Sprintf("строка-%d-%d %s\n", n, row, strings.Repeat("слово ", 80))
	}
	return fmt.Sprintf("https://shop%d.example.com/", n), text
}

func TestEveryPageIsWholeOrSaidNotToBe(t *testing.T) {
	for _, tokens := range []int{0, 4096, 8192, 16384, 128000} {
		agent, service := start(t, openNext)
		withContext(agent, tokens)
		ask(t, agent, &fakeErrand{site: table}, "собери все строки")
		for step, r := range service.Requests()[1:] {
			results := r.Said("tool")
			if len(results) <= step && !strings.Contains(r.Body, omittedMark) {
				t.Fatalf("%d tokens: %d of %d steps are left, with no note", tokens, len(results), step+1)
			}
			for _, result := range results {
				noted := strings.Contains(result, maskedMark) || strings.Contains(result, cutMark)
				if isWhole := strings.Count(result, "строка-") == 12; isWhole == noted {
					t.Fatalf("%d tokens, step %d:\n%s", tokens, step+1, result)
				}
			}
			contains(t, r.View(), fmt.Sprintf("строка-%d-0 ", step+1))
			contains(t, strings.Join(r.Said("user"), "\n"), "собери все строки")
		}
	}
}

func TestRequestsStaySmallAndTheLastOneHasThePagesAgain(t *testing.T) {
	agent, service := start(t, func(r model.Request) model.Reply {
		if r.ToolChoice == "none" {
			return model.Say("итог")
		}
		return noteAndOpen(r)
	})
	withContext(agent, 128000)
	ask(t, agent, &fakeErrand{site: table}, "собери все строки")
	requests := service.Requests()
	for i := 2; i < 19; i++ {
		before := requests[i-1].Messages
		if kept := len(before) - 1; !reflect.DeepEqual(before[:kept], requests[i].Messages[:kept]) {
			t.Errorf("request %d changes more than the last view of the one before", i+1)
		}
		if rows := len(requests[i].FindAll(`(строка-)`)); rows != 12 {
			t.Errorf("request %d has %d rows", i+1, rows)
		}
	}
	for n := 1; n < 20; n++ {
		contains(t, requests[19].Body, fmt.Sprintf("shop%d.example.com", n), fmt.Sprintf("запись %d.", n))
	}
	contains(t, requests[19].Body, "строка-9-11", "строка-18-11")
}

func TestRequestsFollowTheContext(t *testing.T) {
	for tokens, sizes := range map[int][2]int{4096: {6000, 9000}, 8000: {9000, 12000}, 200000: {60000, 110000}} {
		agent, service := start(t, openNext)
		withContext(agent, tokens)
		ask(t, agent, &fakeErrand{site: catalogue}, "сравни цены на чайники")
		largest := slices.MaxFunc(service.Requests(), func(a, b model.Request) int { return a.Size - b.Size }).Size
		if largest < sizes[0] || largest > sizes[1] {
			t.Errorf("with %d tokens the largest request has %d characters", tokens, largest)
		}
	}
}

func TestReadingAMaskedViewAgainIsNoCircling(t *testing.T) {
	find := func(text string) model.Mind { return calls("page_read", model.Args{"find": text}) }
	agent, _ := start(t, find("1"), find("2"), find("3"), find("1"), says("итог"))
	withContext(agent, 8192)
	answer := ask(t, agent, &fakeErrand{site: func(n int, call actions.Call) (string, string) {
		return table(n%3, call)
	}}, "x")
	if answer.Text != "итог" {
		t.Errorf("got %+v", answer)
	}
}

func TestALongAnswerAndALongCallAreSaidToBeShortened(t *testing.T) {
	long := strings.Repeat("слово ", 3000)
	agent, service := start(t, says(long), calls("page_type", model.Args{"text": long}), says("готово"))
	withContext(agent, 8192)
	ask(t, agent, &fakeErrand{}, "сочини")
	ask(t, agent, &fakeErrand{}, "введи")
	contains(t, service.Requests()[2].Body, "[Этот ответ сокращён", "[Длинные аргументы")
}

func TestTheNextErrandHearsOfACallThatWasCutShort(t *testing.T) {
	const warning = "Шаг мог выполниться."
	for _, tokens := range []int{4096, 128000} {
		ctx, stop := context.WithCancel(t.Context())
		agent, service := start(t, calls("page_click", model.Args{"ref": "e1"}), openNext)
		withContext(agent, tokens)
		errand := &fakeErrand{fail: func() *actions.Error {
			stop()
			return &actions.Error{Code: actions.Stopped, Message: warning}
		}}
		if _, err := agent.Ask(ctx, "забронируй", errand); err == nil || len(errand.steps) > 0 {
			t.Errorf("it ended with %v after %v", err, errand.steps)
		}
		_, open := catalogue(0, actions.Call{})
		ask(t, agent, &fakeErrand{open: open, site: catalogue}, "продолжай")
		for _, r := range service.Requests()[1:] {
			contains(t, r.Body, "page_click", "stopped: "+warning)
		}
	}
}

func TestOverflowShrinksTheRequest(t *testing.T) {
	const context = 9000
	overflow := model.Status(400, `{"error":{"code":400,"type":"exceed_context_size_error","message":"too long"}}`)
	agent, service := start(t, func(r model.Request) model.Reply {
		if r.Size > context {
			return overflow
		}
		return openNext(r)
	})
	ask(t, agent, &fakeErrand{site: catalogue}, "сравни цены на чайники")
	last := service.Requests()[len(service.Requests())-1]
	contains(t, last.View(), "shop19.example.com", "Середина не поместилась")
	contains(t, strings.Join(last.Said("user"), "\n"), "сравни цены")

	agent, _ = start(t, model.Always(overflow))
	_, err := agent.Ask(t.Context(), "x", &fakeErrand{})
	contains(t, fmt.Sprint(err), "Контекст модели мал")
}

func TestARecalledTextSharesTheRoomOfThePage(t *testing.T) {
	const fits = 1200 // of the page's letters: the shortest view, and not two
	agent, service := start(t, func(r model.Request) model.Reply {
		switch {
		case strings.Count(r.Body, "ѣ") > fits:
			return model.Status(400, `{"error":{"type":"exceed_context_size_error","message":"too long"}}`)
		case strings.Contains(r.Body, "Вот что было скрыто"):
			return model.Say("итог")
		}
		return recallFirst(r)
	})
	ask(t, agent, &fakeErrand{open: strings.Repeat(strings.Repeat("ѣ", 50)+"\n", 200)}, "x")
	for _, result := range service.Requests()[len(service.Requests())-1].Said("tool") {
		contains(t, result, "ѣѣѣ")
	}
}
