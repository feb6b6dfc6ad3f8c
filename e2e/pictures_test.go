//go:build pictures

package e2e

import (
	"encoding/base64"
	"fmt"
	"html"
	"os"
	"path/filepath"
	"testing"

	"schai.ru/schai-host/internal/demo"
	"schai.ru/schai-host/internal/lang"
	"schai.ru/schai-host/internal/rig"
	"schai.ru/schai-host/internal/rig/model"
)

// A store's screenshot is 1280 by 800 pixels: a caption, and under it the page beside the panel.
const (
	captionHeight = 80
	shotHeight    = 720
	pageWidth     = 880
	panelWidth    = 400
)

const pictureStyle = `<!doctype html><meta charset="utf-8"><style>
	body { margin: 0; overflow: hidden; background: #1f2d4d; color: white; font: 600 30px system-ui, sans-serif }
	.row { display: flex; align-items: center; justify-content: center }
</style>`

// TestStorePictures has a scripted model do an errand in the demo's shop, and saves what the real panel shows.
func TestStorePictures(t *testing.T) {
	for _, l := range []lang.Lang{lang.RU, lang.EN} {
		t.Run(string(l), func(t *testing.T) {
			u := newChatter(t, rig.Relay{})
			if l == lang.EN {
				u.press(t, "#language")
			}
			u.browser.Web.Handle(demo.Site(l)+"/", demo.Shop())
			u.tab.Open(t, "https://"+demo.Site(l)+"/")
			photograph := func(name, caption string) {
				u.panel.Await(t, `toasts.textContent === ""`)
				page := image(capture(t, u.tab, pageWidth, shotHeight), "")
				panel := image(capture(t, u.panel.Target, panelWidth, shotHeight), "outline: 1px solid #bbb")
				compose(t, name+"-"+string(l), pageWidth+panelWidth, captionHeight+shotHeight, fmt.Sprintf(
					`<div class="row" style="height: %dpx">%s</div><div class="row">%s%s</div>`,
					captionHeight, html.EscapeString(caption), page, panel))
			}

			found := l.F("В корзине наушники **«Филин»** за 7 490 ₽. Из трёх моделей шумоподавление есть только у них.",
				"The **Owl headphones** are in the cart, for $74. Of the three, only they have noise cancelling.")
			u.script(searches(l.F("Поиск", "Search"), l.F("наушники", "headphones")), addsToCart(l), says(found))
			u.say(t, l.F("Найди наушники с шумоподавлением и положи в корзину",
				"Find headphones with noise cancelling, and put them in the cart"))
			u.gets(t, l.F("шумоподавление", "noise cancelling"))
			photograph("1-errand", l.F("Скажите, что сделать, и агент сделает это в вашей вкладке",
				"Say what you want, and watch it done in your own tab"))

			u.script(modelClicks(l.F("Корзина", "Cart")), placesTheOrder(l),
				says(l.F("Заказ не оформлен.", "No order.")))
			u.say(t, l.F("Оформи заказ на Анну Соколову", "Order them for Anna Sokolova"))
			u.panel.AwaitText(t, openCard+".allow:enabled", "")
			photograph("2-question", l.F("Перед оплатой агент спрашивает вас", "It asks you before it pays"))

			u.press(t, openCard+".decline")
			u.gets(t, l.F("не оформлен", "No order"))
			u.press(t, "#restart")
			u.press(t, "#sees summary")
			u.press(t, "#look")
			u.panel.AwaitText(t, "#view", "•••")
			photograph("3-secrets", l.F("Номера карт и пароли скрываются от модели",
				"Card numbers and passwords are hidden from the model"))

			icon, err := os.ReadFile("../panel/extension/icons/128.png")
			if err != nil {
				t.Fatal(err)
			}
			compose(t, "tile-"+string(l), 440, 280, fmt.Sprintf(
				`<div class="row" style="height: 280px; flex-direction: column; gap: 6px">%s Schai
				<div style="font-size: 20px; font-weight: 400">%s</div></div>`,
				image(icon, ""), l.F("Агент в вашей вкладке", "An agent in your own tab")))
		})
	}
}

// TestManualPicture saves the panel's picture for the README.
func TestManualPicture(t *testing.T) {
	u := newChatter(t, rig.Relay{})
	web := u.browser.Web
	web.File("/kettles", `<title>Чайник Polaris PWK — Дом и сад</title><p>Polaris PWK, 1,7 л, 2 790 ₽, доставка 300 ₽`)
	u.begin(t, `<title>Чайники — каталог</title>
		<form onsubmit="found.hidden = false; return false"><input aria-label=Поиск></form>
		<table id=found hidden><tr><td>Polaris<td>2 490 ₽<td><button onclick="this.append(' ✓')">В корзину</button>
		<tr><td>Bosch TWK<td>3 990 ₽<td><button>В корзину</button></table>`)
	u.openOthers(t, rig.OtherSite+"/kettles")
	u.script(searches("Поиск", "Polaris"), modelClicks("В корзину"), handsOver(
		"| Магазин | Цена |\n| --- | --: |\n| **Этот** | 2 490 ₽ |\n| Дом и сад | 2 790 ₽ |\n\n"+
			"Здесь дешевле, чайник уже в корзине. Осталось оплатить: это за вами."))
	u.attach(t, "Дом и сад")
	u.say(t, "Если здесь Polaris дешевле, положи в корзину")
	u.gets(t, "это за вами")
	u.press(t, ".steps summary")
	u.panel.Await(t, `toasts.textContent === ""`)
	if err := os.WriteFile("../docs/panel.png", capture(t, u.panel.Target, 360, 730), 0o600); err != nil {
		t.Fatal(err)
	}
}

func searches(field, words string) model.Mind {
	return func(r model.Request) model.Reply {
		return model.Call("page_type", model.Args{"ref": r.Label(field), "text": words, "submit": true})
	}
}

func addsToCart(l lang.Lang) model.Mind {
	return func(r model.Request) model.Reply {
		button := r.Find(l.F(`(?s)шумоподавлением.*?(e\d+) \S+ "В корзину`, `(?s)Noise cancelling.*?(e\d+) button`))
		return model.Call("page_click", model.Args{"ref": button})
	}
}

func placesTheOrder(l lang.Lang) model.Mind {
	return func(r model.Request) model.Reply {
		return model.Call("page_fill", model.Args{
			"fields": []model.Args{
				{"ref": r.Label(l.F("Имя", "Name")), "value": l.F("Анна Соколова", "Anna Sokolova")},
				{"ref": r.Label(l.F("Согласен", "I agree")), "value": true},
			},
			"submit": r.Label(l.F("Оформить", "Place")),
		})
	}
}

func capture(t *testing.T, target rig.Target, width, height int) []byte {
	t.Helper()
	var shot struct{ Data []byte }
	target.Session(t, func(send func(string, rig.Args, any)) {
		send("Emulation.setDeviceMetricsOverride", rig.Args{
			"width": width, "height": height, "deviceScaleFactor": 1, "mobile": false,
		}, nil)
		target.Eval(t, "new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))")
		send("Page.captureScreenshot", nil, &shot)
	})
	return shot.Data
}

func image(png []byte, style string) string {
	return fmt.Sprintf(`<img style="%s" src="data:image/png;base64,%s">`, style, base64.StdEncoding.EncodeToString(png))
}

// compose draws a picture in another browser, so that the errand's tab stays in front, and saves it.
func compose(t *testing.T, name string, width, height int, content string) {
	t.Helper()
	browser := rig.NewBrowser(t, rig.NewWeb(t), rig.BrowserOptions{})
	defer browser.Close()
	browser.Open(t, browser.Web.Page(pictureStyle+content))
	picture := capture(t, browser.Tab(t, ""), width, height)
	if err := os.WriteFile(filepath.Join("..", "packaging", "store", name+".png"), picture, 0o600); err != nil {
		t.Fatal(err)
	}
}
