package e2e

import (
	"testing"

	"schai.ru/schai-host/internal/rig"
)

// retryingPage tells of its risk only by its request. It tries that again until it is told to give up, so often that
// one try is always on its way.
const retryingPage = `<title>Список</title><h1>Список</h1><button id="hand" onclick="save()">Сдать</button><script>
	var failures = 0, pending = 0, retries;
	const save = () => (pending++, fetch("/api/account/delete", {method: "POST"}))
		.then(r => r.ok || Promise.reject())
		.catch(() => { failures++; retries ??= setInterval(() => pending < 20 && save(), 10); })
		.finally(() => pending--);
	</script>`

const heldRequest = "shop.example.com/api/account/delete"

func TestHeldRequestIsNotSentWhenSomethingGoes(t *testing.T) {
	t.Parallel()
	onRelay(t, rig.Relay{Settings: rig.Defaults}, map[string]func(*testing.T, *rig.Browser){
		"host-killed":    staysUnsent(func(t *testing.T, d desk) { d.panel.KillHost(t) }),
		"worker-stopped": staysUnsent(func(t *testing.T, d desk) { d.panel.StopWorker(t) }),
		"panel-closed":   staysUnsent(func(t *testing.T, d desk) { d.host.Close(t) }),
		"stop-then-closed": staysUnsent(func(t *testing.T, d desk) {
			d.panel.Click(t, "#stop")
			d.tab.Await(t, "failures > 2")
			d.host.Close(t)
		}),
		"no-then-closed": staysUnsent(func(t *testing.T, d desk) {
			d.panel.Click(t, ".question .decline")
			d.tab.Await(t, "failures > 2")
			d.host.Close(t)
		}),
		"page-left":  blockEndsWithThePage,
		"form":       heldFormIsDropped,
		"bar-closed": closedBarIsOwnedUpTo,
	})
}

func askedAboutRequest(t *testing.T, browser *rig.Browser) desk {
	t.Helper()
	d := sitDown(t, browser, retryingPage)
	d.click(t, "Сдать")
	d.panel.AwaitText(t, openCard+".allow:enabled", "Разрешить")
	return d
}

// staysUnsent checks that neither the held request nor its retries arrive, and that the person's own click does.
func staysUnsent(fault func(*testing.T, desk)) func(*testing.T, *rig.Browser) {
	return func(t *testing.T, browser *rig.Browser) {
		d := askedAboutRequest(t, browser)
		fault(t, d)
		d.tab.Await(t, "failures > 0")
		worker := d.panel.Worker(t)
		worker.Await(t, debuggerGone)
		d.tab.Eval(t, "failures = 0")
		d.tab.Await(t, "failures > 2")
		d.tab.Eval(t, "clearInterval(retries)")
		d.tab.Await(t, "pending === 0")
		if browser.Web.Requested(heldRequest) {
			t.Fatal("the request was sent")
		}

		personClicks(t, d.tab, "hand") // a test's click is over before the worker has heard of its start
		worker.Await(t, holdLifted)
		personClicks(t, d.tab, "hand")
		rig.Eventually(t, "the person's own request", func() bool { return browser.Web.Requested(heldRequest) })
	}
}

// The browser detaches before it tells the extension, so nothing can stop the request.
func closedBarIsOwnedUpTo(t *testing.T, browser *rig.Browser) {
	d := askedAboutRequest(t, browser)
	d.dismissBar(t)
	rig.Eventually(t, "the browser to send the request", func() bool { return browser.Web.Requested(heldRequest) })
	d.panel.AwaitText(t, ".failure", "Шаг мог выполниться")
	shoot(t, d.panel, "bar-closed")
}

func heldFormIsDropped(t *testing.T, browser *rig.Browser) {
	d := sitDown(t, browser, `<h1>Список</h1><form method="post" action="/api/account/delete"
		onsubmit="window.tried = true"><input type="hidden" name="id" value="7"><button>Сдать</button></form>`)
	d.click(t, "Сдать")
	d.panel.AwaitText(t, openCard+".allow:enabled", "Разрешить")
	d.panel.KillHost(t)
	d.panel.Await(t, debuggerGone)
	browser.Drain(t)
	if tried := d.tab.Eval(t, "window.tried"); tried != true || browser.Web.Requested(heldRequest) {
		t.Errorf("the form was not held and dropped: tried is %v, after %v", tried, browser.Web.Requests())
	}
}

func blockEndsWithThePage(t *testing.T, browser *rig.Browser) {
	d := askedAboutRequest(t, browser)
	d.panel.KillHost(t)
	d.panel.Await(t, debuggerGone)
	d.tab.Await(t, "failures > 2")
	d.tab.Open(t, "https://news.example.net/today")
	d.panel.Await(t, holdLifted)
}
