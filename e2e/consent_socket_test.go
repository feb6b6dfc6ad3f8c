package e2e

import (
	"crypto/sha1"
	"encoding/base64"
	"fmt"
	"net/http"
	"strings"
	"testing"

	"schai.ru/schai-host/internal/rig"
)

// answerMessages accepts a WebSocket, and answers whatever comes with one small message.
func answerMessages(w http.ResponseWriter, r *http.Request) {
	conn, _, err := http.NewResponseController(w).Hijack()
	if err != nil {
		return
	}
	defer conn.Close()
	accept := sha1.Sum([]byte(r.Header.Get("Sec-WebSocket-Key") + "258EAFA5-E914-47DA-95CA-C5AB0DC85B11"))
	fmt.Fprintf(conn, "HTTP/1.1 101 Switching Protocols\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"+
		"Sec-WebSocket-Accept: %s\r\n\r\n", base64.StdEncoding.EncodeToString(accept[:]))
	for buffer := make([]byte, 1024); err == nil; {
		if _, err = conn.Read(buffer); err == nil {
			_, err = fmt.Fprint(conn, "\x81\x02ok")
		}
	}
}

func TestConsentOverASocket(t *testing.T) {
	t.Parallel()
	browser := rig.Borrow(t, rig.Attach{})
	r := scene{t, rig.Attach{}.Connect(t, browser), browser, browser.Web}
	r.attend()
	r.web.Handle("/live", http.HandlerFunc(answerMessages))
	page := r.open(`<script>socket = new WebSocket('wss://' + location.host + '/live'); answers = 0;
		socket.onmessage = () => answers++; send = (type) => socket.send(JSON.stringify({type}))</script>
		<button onclick="send('purge')">Go</button><button onclick="send('x7')">Delete</button>`)
	r.browser.Await(r, "socket.readyState === WebSocket.OPEN")

	told := string(r.host.Reply(r, r.startClick(page, "Go")).Raw)
	r.awaitReceipt(`"text":"“Go”","outcome":"done"`)
	if told += string(r.host.Call(r, "page_read", nil).Raw); !strings.Contains(told, "cannot be held") {
		t.Errorf("the model is not told of the step that has gone: %s", told)
	}

	click := r.startClick(page, "Delete")
	r.answerQuestion(1, false)
	r.expect(click, "declined", "")
	r.browser.Await(r, "answers === 1")
}
