package script

import (
	"strings"
	"testing"

	"schai.ru/schai-host/internal/lang"
	"schai.ru/schai-host/internal/plainjson"
)

func mustParse(t *testing.T, line string) Step {
	t.Helper()
	step, err := Parse(line, lang.EN)
	if err != nil {
		t.Fatalf("%s: %v", line, err)
	}
	return step
}

func encoded(t *testing.T, value any) string {
	t.Helper()
	data, err := plainjson.Marshal(value)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func TestParse(t *testing.T) {
	for line, want := range map[string]string{
		`open ozon.ru/search?text=a&b=c`: `{"tool":"page_open","args":{"url":"ozon.ru/search?text=a&b=c"}}`,
		`BACK --confirm`:                 `{"tool":"page_open","args":{"back":true,"confirm":true}}`,
		`read`:                           `{"tool":"page_read"}`,
		`find цена  доставки`:            `{"tool":"page_read","args":{"find":"цена  доставки"}}`,
		`scroll up e4`:                   `{"tool":"page_read","args":{"scroll":"up","ref":"e4"}}`,
		`click e7 --double`:              `{"tool":"page_click","args":{"ref":"e7","double":true}}`,
		`hover Мои заказы`:               `{"tool":"page_click","args":{"ref":{"name":"Мои заказы"},"hover":true}}`,
		`click Купить --in="Счёт 41" --nth 0`: `{"tool":"page_click","args":` +
			`{"ref":{"name":"Купить","context":"Счёт 41","nth":0}}}`,
		`table t1 --sort -Цена --limit 5 --save csv`: `{"tool":"page_table","args":` +
			`{"table":"t1","limit":5,"sort":"-Цена","save":"csv"}}`,
		`type e3 наушники --submit`: `{"tool":"page_type","args":` +
			`{"ref":"e3","text":"наушники","submit":true}}`,
		`type e3 кафе "Пушкин" it's 27"`: `{"tool":"page_type","args":` +
			`{"ref":"e3","text":"кафе \"Пушкин\" it's 27\""}}`,
		`type "Ваш отзыв" "--да\nи \"нет\""`: `{"tool":"page_type","args":` +
			`{"ref":{"name":"Ваш отзыв"},"text":"--да\nи \"нет\""}}`,
		`type e3 да — это “то”`:  `{"tool":"page_type","args":{"ref":"e3","text":"да — это “то”"}}`,
		`type e3 "“то” —submit"`: `{"tool":"page_type","args":{"ref":"e3","text":"“то” —submit"}}`,
		`fill e1="„то“"`:         `{"tool":"page_fill","args":{"fields":[{"ref":"e1","value":"„то“"}]}}`,
		`type e3 ""`:             `{"tool":"page_type","args":{"ref":"e3","text":""}}`,
		`click Карта --at 25,80.5 --right`: `{"tool":"page_click","args":` +
			`{"ref":{"name":"Карта"},"right":true,"at":[25,80.5]}}`,
		`click --text Акт приёмки --hold Ctrl`: `{"tool":"page_click","args":{"text":"Акт приёмки","hold":"Ctrl"}}`,
		`drag e3 --after Итоги`: `{"tool":"page_drag","args":` +
			`{"ref":"e3","to":{"name":"Итоги"},"place":"after"}}`,
		`drag e3 --by=-40,0`: `{"tool":"page_drag","args":{"ref":"e3","by":[-40,0]}}`,
		`type e3 пятницу --select среду`: `{"tool":"page_type","args":` +
			`{"ref":"e3","text":"пятницу","select":"среду"}}`,
		`type --focused Новая папка`: `{"tool":"page_type","args":{"text":"Новая папка"}}`,
		`key ArrowDown --times 5`:    `{"tool":"page_type","args":{"key":"ArrowDown","times":5}}`,
		`select "раз в неделю"`:      `{"tool":"page_type","args":{"select":"раз в неделю"}}`,
		`key e3 Shift+Tab`:           `{"tool":"page_type","args":{"ref":"e3","key":"Shift+Tab"}}`,
		`fill e1=Анна Ли e2=true --submit e9`: `{"tool":"page_fill","args":` +
			`{"fields":[{"ref":"e1","value":"Анна Ли"},{"ref":"e2","value":true}],"submit":"e9"}}`,
		`fill "a = b"="true" e2="x y=z"`: `{"tool":"page_fill","args":` +
			`{"fields":[{"ref":{"name":"a = b"},"value":"true"},{"ref":"e2","value":"x y=z"}]}}`,
		`wait Загрузка --gone --timeout 1.5s`:   `{"tool":"page_wait","args":{"gone":"Загрузка","timeout_ms":1500}}`,
		`expect Готово`:                         `{"tool":"page_read","expect":{"text":"Готово"}}`,
		`{"expect": "Готово", "comment": "!"},`: `{"tool":"page_read","expect":{"text":"Готово"},"comment":"!"}`,
		`{"tool":"click","args":{"ref":"Да"}}`:  `{"tool":"page_click","args":{"ref":{"name":"Да"}}}`,
	} {
		got := encoded(t, mustParse(t, line))
		if got != want {
			t.Errorf("%s\n got %s\nwant %s", line, got, want)
		}
		if again := encoded(t, mustParse(t, got)); again != got {
			t.Errorf("%s reads back as %s", got, again)
		}
	}
}

func TestMistakesAreNamedWithoutTheirValues(t *testing.T) {
	for line, want := range map[string]string{
		`hunter2`:                  "unknown command",
		`type e3`:                  "type ELEMENT TEXT",
		`type e3 hunter2 --sbmt`:   "type ELEMENT TEXT",
		`fill hunter2`:             "fill ELEMENT=VALUE",
		`type e3 hunter2 —submit`:  "long dash before submit",
		`type “Ваш отзыв” hunter2`: "curly quotes",
		`fill e1=“hunter2”`:        "curly quotes",
		`click a --text --in b`:    "click ELEMENT",
		`type a --focused --nth 1`: "type ELEMENT TEXT",
		`key Enter --in b`:         "key [ELEMENT]",
		`scroll away`:              "scroll down|up",
		`wait x --timeout 5`:       "--timeout 10s",
		`click ""`:                 "name the element",
		`expect " "`:               "empty text",
		"open \xed\xe5\xf2":        "not UTF-8",
		`[{"tool":"read"}]`:        "a line of its own",
		`{`:                        "a line of its own",
		`{}`:                       "tool must be one of",

		`{"tool":"read"} {"tool":"read"}`:                       "a line of its own",
		`{“tool”: “read”}`:                                      "curly quotes",
		`{"tool": hunter2}`:                                     "character 10",
		`{"tool":"read","expects":"x"}`:                         `unknown key "expects"`,
		`{"tool":"read","expect":{"txt":"hunter2"}}`:            `unknown key "txt"`,
		`{"tool":"read","expect":{"text":[]}}`:                  "empty text",
		`{"tool":"read","expect":{"text":null}}`:                "empty text",
		`{"tool":"read","expect":null}`:                         "empty text",
		`{"tool":"fill","args":{"fields":[{"ref":"e1"}]}}`:      "fields needs the param value",
		`{"tool":"click","args":{"ref":{"name":"x","from":0}}}`: `unknown key "from"`,
		`{"tool":"read","expect":{"truth":"hunter2"}}`:          `unknown key "truth"`,
		`{"tool":"read","expect":{"no_text":true}}`:             "empty text",
		`{"tool":"read","expect":{"text":5}}`:                   "text has the wrong type",
		`{"tool":"drag"}`:                                       "needs the param ref",
		`{"tool":"click","args":{"ref":{"nam":"x"}}}`:           `unknown key "nam"`,
		`{"tool":"click","args":{"ref":{"name":"x","nth":-1}}}`: "counts from 0",
		`{"tool":"click","args":{"ref":"e1","url":"hunter2"}}`:  "has no param url",
		`{"tool":"type","args":{"ref":"e1","text":1234}}`:       "args.text has the wrong type",
	} {
		_, err := Parse(line, lang.EN)
		if err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("%s: got %v, want %q", line, err, want)
		}
	}
}

func TestEveryCommandIsInTheHelp(t *testing.T) {
	for _, v := range verbs() {
		for _, l := range []lang.Lang{lang.RU, lang.EN} {
			if usage(v.name, l) == v.name {
				t.Errorf("%s is missing from the help in %s", v.name, l)
			}
		}
	}
}

func TestStepIsShownWithoutSecrets(t *testing.T) {
	for line, want := range map[string]string{
		`open https://anna:hunter2@shop.example.com/`: "shop.example.com",
		`fill Пароль=hunter2 --submit e9`:             `page_fill "Пароль", e9`,
	} {
		if got := mustParse(t, line).String(); !strings.Contains(got, want) || strings.Contains(got, "hunter2") {
			t.Errorf("%s is shown as %s", line, got)
		}
	}
}
