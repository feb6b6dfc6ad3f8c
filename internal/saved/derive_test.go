package saved

import (
	"encoding/json"
	"fmt"
	"net/url"
	"strings"
	"testing"

	"schai.ru/schai-host/actions"
	"schai.ru/schai-host/internal/consent"
	"schai.ru/schai-host/protocol"
	"schai.ru/schai-host/snapshot"
)

const shop = "https://shop.example.com"

// past is a call and its reply. Each of elements is "label|role|name|context|href|value", as far as it goes.
type past struct {
	tool, params, path, text string
	elements                 []string
	sent, blocked            bool
	code                     actions.Code
}

// tape is a receipt with an entry for each call.
type tape []consent.Summary

func (t *tape) Mark() int { return len(*t) }

func (t *tape) Between(from, to int) (sum consent.Summary) {
	for _, one := range (*t)[from:to] {
		sum = sum.With(one)
	}
	return sum
}

func derive(said, answer string, calls ...past) (*Errand, error) {
	receipt := &tape{}
	trail := NewTrail(receipt)
	trail.Hear(said)
	for _, c := range calls {
		trail.Watch("page_"+c.tool, func() actions.Outcome {
			page := &snapshot.Page{Snapshot: snapshot.Snapshot{URL: shop + c.path, Text: c.text}}
			page.View = "> " + strings.ReplaceAll(c.text, "\n", "\n> ")
			for _, e := range c.elements {
				page.View += "\n" + strings.ReplaceAll(e, "|", " ")
				f := strings.Split(e+"|||||", "|")
				page.Snapshot.Elements = append(page.Snapshot.Elements, snapshot.Element{
					Ref: f[0], Role: f[1], Name: f[2], Context: f[3], Value: f[5],
					Href: strings.TrimSuffix(shop+f[4], shop),
				})
			}
			if c.sent {
				*receipt = append(*receipt, consent.Summary{Sent: consent.Done})
			}
			if c.blocked {
				*receipt = append(*receipt, consent.Summary{Sent: consent.Blocked})
			}
			trace := actions.Trace{Params: json.RawMessage(c.params)}
			if c.code != "" {
				failure := &actions.Error{Code: c.code, Data: &actions.ErrorData{Page: page}}
				return actions.Outcome{Err: failure, Trace: trace}
			}
			return actions.Outcome{Page: page, Trace: trace}
		})
	}
	trail.End(&protocol.Answer{Text: answer, Ended: protocol.Answered})
	return trail.Errand("ru", func(s string) string { return strings.ReplaceAll(s, "hunter2", "•••") })
}

func at(path, text string, elements ...string) past {
	return past{tool: "read", params: "{}", path: path, text: text, elements: elements}
}

func (p past) after(tool, params string) past {
	p.tool, p.params = tool, params
	return p
}

func saved(params string) past {
	return past{tool: "fill", params: params, path: "/done", text: "Изменения сохранены", sent: true}
}

func TestWhatAnErrandIsSavedAs(t *testing.T) {
	form := at("/form", "", "e1|textbox|Часы", "e2|combobox|Кому", "e3|textbox|Текст", "e4|button|ОК")
	for name, c := range map[string]struct {
		said, answer string
		calls        []past
		// The file has each of has, and none of lacks.
		has, lacks []string
	}{
		"an option and a number in other forms": {
			said: "спиши три часа на Веру Ким",
			calls: []past{form, saved(`{"fields":[{"ref":"e1","value":"3"},{"ref":"e2","value":"Вера Ким"}],` +
				`"submit":"e4"}`)},
			has: []string{`спиши {{Часы}} часа на {{Кому}}`, `"value":"{{Кому}}"`, `"example":"Вера Ким"`},
		},
		"an option that the model chose stays": {
			said:  "заполни",
			calls: []past{form, saved(`{"fields":[{"ref":"e2","value":"Никому"}],"submit":"e4"}`)},
			has:   []string{`"value":"Никому"`},
		},
		"equal numbers are two blanks": {
			said: "на заявку 3 спиши 3 часа",
			calls: []past{at("/issues/3", "", form.elements...),
				saved(`{"fields":[{"ref":"e1","value":"3"}],"submit":"e4"}`)},
			has: []string{`на заявку {{Номер}} спиши {{Часы}} часа`, `/issues/{{Номер}}`},
		},
		"any date is a blank": {
			said:  "на завтра",
			calls: []past{form, saved(`{"fields":[{"ref":"e3","value":"2027-01-02"}],"submit":"e4"}`)},
			has:   []string{`{"name":"Текст","example":"2027-01-02"}`},
		},
		"the model's words around the person's, with braces": {
			said:  "напиши, что встреча в 18:00",
			calls: []past{form, saved(`{"fields":[{"ref":"e3","value":"{{x}} Ждём в 18:00."}],"submit":"e4"}`)},
			has:   []string{`"value":"{{}}x}} Ждём в {{Значение}}."`},
		},
		"what was copied from a page is asked anew": {
			said: "впиши номер договора",
			calls: []past{at("/deal", "Договор 7781"), form.after("open", `{"url":"`+shop+`/form"}`),
				saved(`{"fields":[{"ref":"e3","value":"Договор 7781"}],"submit":"e4"}`)},
			has: []string{`{"name":"Текст"}`}, lacks: []string{"7781", "/deal"},
		},
		"a secret": {
			said:  "впиши hunter2",
			calls: []past{form, saved(`{"fields":[{"ref":"e3","value":"hunter2"}],"submit":"e4"}`)},
			has:   []string{`{"name":"Текст"}`}, lacks: []string{"hunter2"},
		},
		"an encoded query, less its token": {
			said: "найди красный чай",
			calls: []past{at("/", ""), at("/s?q=x", "").after("open",
				`{"url":"shop.example.com/s?sid=•••&q=`+url.QueryEscape("красный чай")+`"}`)},
			has: []string{`"url":"` + shop + `/s?q={{Название}}"`, `"example":"красный чай"`},
		},
		"an id comes from this run's address": {
			said: "открой правку «Сов»",
			calls: []past{at("/", "", "e1|link|Сов||/items/41"), at("/items/41", "Сов").after("click", `{"ref":"e1"}`),
				at("/items/41/edit", "").after("open", `{"url":"`+shop+`/items/41/edit"}`)},
			has: []string{`"address":"` + shop + `/items/{{#1}}"`, `/items/{{#1}}/edit`}, lacks: []string{"41"},
		},
		"an opened link that the person named is clicked": {
			said: "открой «Сову»",
			calls: []past{at("/", "", "e1|link|Лампа Сова||/items/41", "e2|link|Ёж||/items/42"),
				at("/items/42", "").after("click", `{"ref":"e2"}`), at("/items/41", "").after("open", `{"ref":"e1"}`)},
			has: []string{`"name":"{{*}}{{Название}}{{*}}"`}, lacks: []string{"41", "Ёж"},
		},
		"the only row that a search has found must be the right one": {
			said: "убери «Сова»",
			calls: []past{at("/s?q=Сова", "Найдено: Сова\nСова | 40", "e1|button|Убрать"),
				at("/", "Убрано").after("click", `{"ref":"e1"}`)},
			has: []string{`"name":"Убрать","context":"{{Название}}"`},
		},
		"a count beside a name": {
			said: "открой список",
			calls: []past{at("/", "", "e1|link|Issues||/all", "e2|link|Issues 20||/issues"),
				at("/issues", "").after("click", `{"ref":"e2"}`)},
			has: []string{`"name":"Issues {{#}}"`},
		},
		"a form that is slow to go": {
			said: "напиши «Привет»",
			calls: []past{form, {
				tool: "fill", path: "/form", text: "Привет", sent: true,
				params:   `{"fields":[{"ref":"e3","value":"Привет"}],"submit":"e4"}`,
				elements: []string{"e3|textbox|Текст|||Привет", "e4|button|ОК"},
			}, at("/inbox", "Входящие")},
			has: []string{`/inbox","sent":true,"gone":true}`},
		},
		"a failed fill keeps the fields that took": {
			said: "спиши 5 на Веру",
			calls: []past{form, {
				tool: "fill", path: "/form", code: actions.BadValue,
				elements: []string{"e1|textbox|Часы|||5", "e2|combobox|Кому"},
				params:   `{"fields":[{"ref":"e1","value":"5"},{"ref":"e2","value":"Verra"}],"submit":"e4"}`,
			}, saved(`{"fields":[{"ref":"e2","value":"Вера"}],"submit":"e4"}`)},
			has: []string{`"value":"{{Часы}}"}]}`}, lacks: []string{"Verra"},
		},
		"a refused form is sent once": {
			said: "спиши 5",
			calls: []past{form, {
				tool: "fill", path: "/form", text: "Выберите, кому", sent: true,
				params:   `{"fields":[{"ref":"e1","value":"5"}],"submit":"e4"}`,
				elements: []string{"e5|textbox|Часы|||5", "e6|combobox|Кому", "e7|button|ОК"},
			}, saved(`{"fields":[{"ref":"e6","value":"Никому"}],"submit":"e7"}`)},
			has: []string{`"value":"{{Часы}}"}]}`}, lacks: []string{"Выберите"},
		},
		"an answer's place is kept, and not the answer": {
			said: "какой курс?", answer: "Курс — 91,5.",
			calls: []past{at("/", "Новости\nКурс евро\n91,5 ₽")},
			has:   []string{`{"find":"Курс евро"},"show":{"after":1}`}, lacks: []string{"91"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			e, err := derive(c.said, c.answer, c.calls...)
			if err != nil {
				t.Fatal(err)
			}
			file := string(e.File())
			for _, part := range c.has {
				if !strings.Contains(file, part) {
					t.Errorf("no %s in\n%s", part, file)
				}
			}
			for _, part := range c.lacks {
				if strings.Contains(file, part) {
					t.Errorf("%s is in\n%s", part, file)
				}
			}
		})
	}
}

func TestTwinsAreNotSaved(t *testing.T) {
	_, err := derive("нажми", "", at("/", "", "e1|button|ОК", "e2|button|ОК"),
		at("/", "a").after("click", `{"ref":"e2"}`))
	if err == nil || !strings.Contains(err.Error(), "нельзя отличить") {
		t.Errorf("got %v", err)
	}
}

func TestASecretIsFoundInAnEncodedAddress(t *testing.T) {
	e, err := derive("открой", "", at("/in?word=hunter%32", ""))
	if err == nil {
		t.Errorf("saved %s", e.File())
	}
}

func BenchmarkSavingLongTexts(b *testing.B) {
	var prices strings.Builder
	for i := range 300 {
		fmt.Fprintf(&prices, "Доставка в пункт выдачи стоит %d рублей.\n", 1000+i)
	}
	marks := strings.Repeat("5 ", 600)
	for name, c := range map[string]struct {
		said, answer string
		calls        []past
	}{
		"an answer with many facts": {"перечисли цены", prices.String(), []past{at("/prices", prices.String())}},
		"a dictated text that repeats itself": {"впиши " + marks, "", []past{
			at("/form", "", "e1|textbox|Оценки", "e2|button|ОК"),
			saved(`{"fields":[{"ref":"e1","value":"` + marks + `"}],"submit":"e2"}`),
		}},
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				if _, err := derive(c.said, c.answer, c.calls...); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
