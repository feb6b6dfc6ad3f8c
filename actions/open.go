package actions

import (
	"regexp"
	"strings"

	"schai.ru/schai-host/internal/lang"
	"schai.ru/schai-host/internal/site"
	"schai.ru/schai-host/internal/tab"
	"schai.ru/schai-host/internal/target"
)

var _ = declare[openRequest](tool{
	place: 1,
	name:  "page_open",
	reply: wholePage,
	about: wording{
		"Открыть сайт, ссылку или вернуться назад. Поиск можно задать прямо в адресе. " +
			"Читает и файлы PDF, CSV, XLSX, DOCX. Банки и локальная сеть закрыты.",
		"Open a site or a link, or go back. The address may carry a search. " +
			"Reads PDF, CSV, XLSX and DOCX files too. Banks and the local network are closed.",
	},
	hints: map[string]wording{
		"url": {"например ozon.ru/search?text=x", "e.g. example.com/search?q=x"},
		"ref": {"или метка ссылки, даже с прежней страницы", "or a link's label, even from an earlier page"},
	},
})

// barePath matches an address that is relative to some page.
var barePath = regexp.MustCompile(`^\s*(\.{0,2}/([^/\\]|$)|[?#])`)

type openRequest struct {
	URL  address `json:"url,omitempty"`
	Ref  label   `json:"ref,omitempty"`
	Back bool    `json:"back,omitempty"`
	dialogs
}

func (r *openRequest) traits() Traits { return Traits{Acts: true, Idempotent: !r.Back} }

func (r *openRequest) sentence(l lang.Lang, name names) sentence {
	if r.Back {
		return sentence{action: l.F("назад", "back")}
	}
	if r.Ref != "" {
		return sentence{action: l.F("переход по ссылке %s", "follow the link %s", name.element(r.Ref))}
	}
	return sentence{action: l.F("переход на %s", "open %s", name.place(r.URL))}
}

func (r *openRequest) check(l lang.Lang) *Error {
	hasURL := strings.TrimSpace(string(r.URL)) != ""
	if hasURL && r.Ref != "" || (hasURL || r.Ref != "") == r.Back {
		return badRequest(l,
			"Для page_open нужно одно из трёх: url, ref или back: true.",
			"page_open needs one of url, ref and back: true.")
	}
	if barePath.MatchString(string(r.URL)) {
		return badRequest(l,
			"В url нет сайта. Укажите адрес целиком, например example.com/cart.",
			"url names no site. Give the whole address, such as example.com/cart.")
	}
	return nil
}

func (r *openRequest) run(c *call) (err error) {
	move := navigation{}
	if r.Ref != "" {
		if move.url, err = c.addressOf(r.Ref); err != nil {
			return err
		}
	} else if !r.Back {
		move.url = string(r.URL)
	}
	if err := move.check(c); err != nil { // before any browser is started
		return err
	}
	if err := c.enter(tab.Intent{Acts: true, Leaves: true, Confirm: r.Confirm}); err != nil {
		return err
	}
	c.announce(r, &target.Element{Ref: r.Ref.String()})
	if r.Back && c.closedFile { // the tab never left the page
		return c.settle()
	}
	if err := c.commit(move); err != nil {
		return err
	}
	return c.settle()
}

// recorded keeps no more of a closed address than its site.
func (a address) recorded(c *call) address {
	for _, verdict := range c.verdicts() {
		if a == "" || verdict.Rule == "" {
			continue
		}
		if verdict.Address == site.Of(c.browser.Policy().Check(string(a)).URL).Origin() {
			return address(verdict.Address)
		}
	}
	return address(c.reader.ScrubURL(string(a)))
}
