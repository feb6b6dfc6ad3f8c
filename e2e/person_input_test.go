package e2e

import (
	"fmt"
	"strings"
	"testing"

	"schai.ru/schai-host/internal/rig"
	"schai.ru/schai-host/internal/timeout"
)

// TestPersonsInput has the person use the keyboard and the mouse beside the agent.
func TestPersonsInput(t *testing.T) {
	t.Parallel()
	onEachRoute(t, "",
		sceneTest{"the agent waits while they type", waitsWhileTheyType},
		sceneTest{"keys go back to their editor", keysGoBackToEditor},
		sceneTest{"keys from elsewhere reach nothing", keysReachNothing},
		sceneTest{"keys after the agent has opened a page", keysInNewPage},
		sceneTest{"keys in the middle of the agent's text", keysAmidAgentsText},
		sceneTest{"text from an input method", textFromInputMethod},
		sceneTest{"they have pinched the page", pinchedPage},
		sceneTest{"keys while they are asked", keysWhileAsked},
		sceneTest{"the tab closes while they are asked", tabClosesWhileAsked},
		sceneTest{"stop in an editor", stopInEditor},
	)
}

// ownPlace is where [scene.personClicks] clicks.
const ownPlace = `id=own style="position: fixed; left: 400px; top: 0; width: 200px; height: 60px"`

const cart = `<button onclick="added++; addedAt = performance.now()">Add</button><script>var added = 0</script>`

func (r scene) personClicks() {
	r.Helper()
	r.browser.Tabs(r)[0].Session(r, func(send func(string, rig.Args, any)) {
		send("Input.dispatchMouseEvent", rig.Args{"type": "mouseMoved", "x": 580, "y": 10}, nil)
		for _, kind := range []string{"mousePressed", "mouseReleased"} {
			press := rig.Args{"type": kind, "x": 580, "y": 10, "button": "left", "clickCount": 1}
			send("Input.dispatchMouseEvent", press, nil)
		}
	})
}

func (r scene) personTypes(text string) {
	r.Helper()
	r.browser.Tabs(r)[0].Session(r, func(send func(string, rig.Args, any)) {
		for _, letter := range text {
			key := strings.ReplaceAll(string(letter), "\r", "Enter")
			send("Input.dispatchKeyEvent", rig.Args{"type": "keyDown", "key": key, "text": string(letter)}, nil)
			send("Input.dispatchKeyEvent", rig.Args{"type": "keyUp", "key": key}, nil)
		}
	})
}

func (r scene) pageHas(expression, want string) {
	r.Helper()
	if got := r.browser.Eval(r, "String("+expression+")"); got != want {
		r.Errorf("%s is %q, want %q", expression, got, want)
	}
}

func waitsWhileTheyType(r scene) {
	page := r.open(cart + `<input ` + ownPlace + ` onkeydown="window.keyAt ??= performance.now()">`)
	r.personClicks()
	r.personTypes("a b")
	r.expect(r.startClick(page, "Add"), "ok", "")
	r.pageHas(fmt.Sprint("addedAt - keyAt >= ", timeout.TypingPause.Milliseconds()), "true")
	r.personTypes(" c d")
	r.pageHas("[own.value, added]", "a b c d,1")
}

func keysGoBackToEditor(r scene) {
	page := r.open(`<label><input type=checkbox id=gift> Gift</label><div contenteditable ` + ownPlace + `>To</div>`)
	r.personClicks()
	r.personTypes(" a")
	r.expect(r.startClick(page, "Gift"), "ok", "")
	r.personTypes(" b")
	r.pageHas("[own.textContent, gift.checked]", "To a b,true")
}

// keysReachNothing is what the page sees of typing in the address bar, once a click has taken the keyboard from there.
func keysReachNothing(r scene) {
	page := r.open(cart + `<input id=city aria-label=City><input ` + ownPlace + `>
		<script>var heard = ""; document.onkeydown = (event) => { heard += event.key }</script>`)
	r.expect(r.startClick(page, "Add"), "ok", "")
	r.personTypes("a b\r")
	r.host.Tool(r, "page_type", rig.Args{"ref": page.Ref(r, "City"), "text": "Old Town"})
	r.personTypes("c d")
	r.personClicks()
	r.personTypes("e")
	r.pageHas("[added, city.value, own.value, heard]", "1,Old Town,e,Old Towne")
}

func keysInNewPage(r scene) {
	r.web.File("/next", strings.Replace(cart, "<button", "<button autofocus", 1))
	r.expect(r.startClick(r.open(`<a href=/next>Next</a>`), "Next"), "ok", "Add")
	r.browser.Await(r, `document.activeElement.localName === "button"`)
	r.personTypes("a b")
	r.pageHas("added", "0")
}

func keysAmidAgentsText(r scene) {
	page := r.open(`<div id=note contenteditable role=textbox aria-label=Note></div>`)
	text := strings.Repeat("one two\n", 40) + "*end*"
	id := r.host.Send(r, "page_type", rig.Args{"ref": page.Ref(r, "Note"), "text": text})
	r.browser.Await(r, `note.innerText.includes("two")`)
	r.personTypes("Z Z")
	r.expect(id, "ok", "")
	r.pageHas("note.innerText", text)
}

// personComposes enters a word as an input method or dictation does, with no key that the page could call off.
func (r scene) personComposes(word string) {
	r.Helper()
	r.browser.Tabs(r)[0].Session(r, func(send func(string, rig.Args, any)) {
		send("Input.imeSetComposition", rig.Args{"text": "n", "selectionStart": 1, "selectionEnd": 1}, nil)
		send("Input.insertText", rig.Args{"text": word}, nil)
	})
}

func textFromInputMethod(r scene) {
	page := r.open(cart + `<input id=city aria-label=City>
		<input ` + ownPlace + ` oninput="window.textAt ??= performance.now()">`)
	r.host.Tool(r, "page_type", rig.Args{"ref": page.Ref(r, "City"), "text": "Omsk"})
	r.personComposes("你")
	r.pageHas("city.value", "Omsk")
	r.personClicks()
	r.personComposes("好")
	r.expect(r.startClick(page, "Add"), "ok", "")
	r.pageHas(fmt.Sprint("addedAt - textAt >= ", timeout.TypingPause.Milliseconds()), "true")
	r.personComposes("吗")
	r.pageHas("[own.value, added]", "好吗,1")
}

func pinchedPage(r scene) {
	page := r.open(cart + `
		<button onclick="added += 10" style="position: absolute; right: 0; bottom: 0">Far</button>
		<div id=card role=button style="position: absolute; left: 50%; top: 50%; cursor: grab">Card</div>
		<script>var from, moved;
		card.onpointerdown = (event) => { from = event.x };
		onpointerup = (event) => { moved = Math.round(event.x - from) }</script>`)
	r.browser.Tabs(r)[0].Session(r, func(send func(string, rig.Args, any)) {
		send("Emulation.setPageScaleFactor", rig.Args{"pageScaleFactor": 2}, nil)
		defer send("Emulation.setPageScaleFactor", rig.Args{"pageScaleFactor": 1}, nil)
		r.browser.Await(r, "visualViewport.scale === 2")
		r.expect(r.startClick(page, "Far"), "ok", "")
		r.pageHas("visualViewport.offsetLeft > 0", "true")
		r.expect(r.startClick(page, "Add"), "ok", "")
		r.host.Tool(r, "page_drag", rig.Args{"ref": page.Ref(r, "Card"), "by": []int{-40, 0}})
		r.pageHas("[added, moved]", "11,-40")
	})
}

func keysWhileAsked(r scene) {
	r.attend()
	text := strings.Repeat("word ", 120) + "last"
	page := r.open(`<input ` + ownPlace + `><textarea aria-label=Essay>` + text + ` end</textarea>`)
	r.host.Send(r, "page_type", rig.Args{"ref": page.Ref(r, "Essay"), "select": text, "key": "Delete"})
	r.awaitQuestion(1)
	r.personClicks()
	r.personTypes("hello")
	r.pageHas("own.value", "hello")
}

func tabClosesWhileAsked(r scene) {
	r.attend()
	tab := r.browser.Tabs(r)[0]
	page := r.open(`<button>Pay $49.90</button>`)
	r.browser.NewTab(r, "about:blank")
	tab.Activate(r)
	asked, queued := r.startClick(page, "Pay $49.90"), r.host.Send(r, "page_read", nil)
	r.awaitQuestion(1)
	tab.Close(r)
	r.expect(asked, "no_tab", "")
	r.expect(queued, "no_tab", "")
	if ended := r.notifications("question_ended"); len(ended) != 1 {
		r.Errorf("%d questions ended", len(ended))
	}
}

// stopInEditor stops at the moment when the editor holds a letter that is only there to be taken back. The page's
// request holds the agent at that point.
func stopInEditor(r scene) {
	let := r.gate()
	page := r.open(`<div id=note contenteditable role=textbox aria-label=Note>Start</div><script>
		note.oninput = () => {
			if (!note.innerText.includes("x")) return;
			note.oninput = null;
			const request = new XMLHttpRequest();
			request.open("GET", "/gate", false);
			request.send();
		};</script>`)
	id := r.host.Send(r, "page_type", rig.Args{"ref": page.Ref(r, "Note"), "append": true, "text": " (one)\n(two)"})
	r.awaitGate()
	r.host.Call(r, "stop", nil)
	let()
	r.expect(id, "stopped", "")
	r.pageHas(`note.innerText.replace("\u00a0", " ")`, "Start (one)")
}

func TestHostDiesInMidDrag(t *testing.T) {
	t.Parallel()
	attached := func(t *testing.T) (r scene, kill func()) {
		browser := rig.Borrow(t, rig.Attach{})
		cmd := rig.Command(t, "serve", "--cdp", browser.Address)
		return scene{t, rig.NewClient(t, startMortal(t, cmd)), browser, browser.Web}, func() { _ = cmd.Process.Kill() }
	}
	t.Run("by the pointer", func(t *testing.T) {
		r, kill := attached(t)
		r.dragUntilUnderWay("pointermove")
		kill()
		r.personClicks()
		r.pageHas("clicks", "1")
	})
	t.Run("by the browser, on the relay", func(t *testing.T) {
		browser := rig.Relay{}.Launch(t, rig.NewWeb(t))
		panel := rig.OpenPanel(t, browser)
		r := scene{t, panel.Connect(t), browser, browser.Web}
		r.dragUntilUnderWay("dragover")
		panel.KillHost(t)
		browser.Await(t, "ended")
		r.personClicks()
		r.pageHas("clicks", "1")
	})
	// Only a debugger can end the browser's own drag, and on attach none outlives the host.
	t.Run("by the browser, with a next host", func(t *testing.T) {
		r, kill := attached(t)
		r.dragUntilUnderWay("dragover")
		kill()
		r.host = rig.Attach{}.Connect(t, r.browser)
		r.expect(r.startClick(r.host.Tool(t, "page_read", nil), "Mine"), "ok", "")
		r.pageHas("clicks", "1")
	})
}

// dragUntilUnderWay starts a drag that the page hears of by that event, and makes slow.
func (r scene) dragUntilUnderWay(event string) {
	r.Helper()
	page := r.open(fmt.Sprintf(`<button %s onclick="clicks++">Mine</button>
		<div id=card role=button style="width: 200px; padding: 20px; cursor: grab" draggable=%t>Card</div>
		<div role=button style="width: 200px; padding: 80px">Column</div>
		<script>var clicks = 0, carried = false, ended = false;
		ondragend = () => { ended = true };
		addEventListener(%q, (event) => {
			if (!event.buttons && !event.dataTransfer) return;
			carried = true;
			card.animate([{opacity: 0.5}, {opacity: 1}], 380);
		});</script>`, ownPlace, event == "dragover", event))
	r.host.Send(r, "page_drag", rig.Args{"ref": page.Ref(r, "Card"), "to": page.Ref(r, "Column")})
	r.browser.Await(r, "carried")
}
