package mcp

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"strconv"
	"strings"
	"sync"
	"time"

	"schai.ru/schai-host/actions"
	"schai.ru/schai-host/internal/frames"
	"schai.ru/schai-host/internal/ipc"
	"schai.ru/schai-host/internal/lang"
	"schai.ru/schai-host/internal/text"
	"schai.ru/schai-host/snapshot"
)

const (
	// redialEvery is how soon after its switch goes on the panel shows a waiting client.
	redialEvery = 500 * time.Millisecond
	joinTimeout = 10 * time.Second
)

// Extension is the [Session] of the host behind the person's panel. It connects whenever the panel's switch is on, and
// until then fails each call with what the person has to do.
type Extension struct {
	home  string
	lang  lang.Lang
	life  context.Context
	end   context.CancelFunc
	named sync.Once
	dials sync.WaitGroup

	mu      sync.Mutex
	name    string
	link    *link // the latest, which may have ended
	nextRef int
}

// NewExtension is for the installation in home. Close it afterwards.
func NewExtension(home string, l lang.Lang) *Extension {
	life, end := context.WithCancel(context.Background())
	return &Extension{home: home, lang: l, life: life, end: end}
}

// Introduce gives the client's name, and from then on keeps the client connected, so that the panel shows it.
func (e *Extension) Introduce(name string) {
	e.named.Do(func() {
		e.mu.Lock()
		defer e.mu.Unlock()
		e.name = name
		e.dials.Go(func() {
			for e.life.Err() == nil {
				_, _ = e.connect(e.life) // the next call reports a failure
				select {
				case <-time.After(redialEvery):
				case <-e.life.Done():
				}
			}
		})
	})
}

// Close leaves the host, which ends the calls that are running.
func (e *Extension) Close() {
	e.end()
	e.dials.Wait()
	e.mu.Lock()
	defer e.mu.Unlock()
	if e.link != nil {
		e.link.close()
	}
}

// Call runs a tool in the person's tab. It never repeats one, since a call that lost its reply may have acted.
func (e *Extension) Call(ctx context.Context, tool string, params json.RawMessage) (any, error) {
	link, err := e.connect(ctx)
	if err != nil {
		return nil, e.explain(err)
	}
	page, err := link.call(ctx, tool, params)
	if failed, ok := errors.AsType[*actions.Error](err); ok && failed.Data != nil {
		e.noteLabels(failed.Data.Page)
	}
	if err != nil {
		return nil, e.explain(err)
	}
	e.noteLabels(page)
	return page, nil
}

func (e *Extension) connect(ctx context.Context) (*link, error) {
	e.mu.Lock()
	defer e.mu.Unlock()
	if e.link != nil && !e.link.ended() {
		return e.link, nil
	}
	ctx, cancel := context.WithTimeout(ctx, joinTimeout)
	defer cancel()
	conn, err := ipc.Dial(ctx, e.home)
	if err != nil {
		return nil, err
	}
	fresh := newLink(conn)
	if _, err := fresh.call(ctx, "join", ipc.Join{Name: text.Shorten(e.name, 200), FirstRef: e.nextRef}); err != nil {
		fresh.close()
		if errors.Is(err, errLost) {
			err = ipc.ErrNobody // the switch has just gone off
		}
		return nil, err
	}
	e.link = fresh
	return fresh, nil
}

// noteLabels keeps a host that has restarted from giving the labels that the client holds to other elements.
func (e *Extension) noteLabels(page *snapshot.Page) {
	if page == nil {
		return
	}
	e.mu.Lock()
	defer e.mu.Unlock()
	for _, element := range page.Snapshot.Elements {
		n, _ := strconv.Atoi(strings.TrimPrefix(element.Ref, "e"))
		e.nextRef = max(e.nextRef, n+1)
	}
}

func (e *Extension) explain(err error) error {
	failed, _ := errors.AsType[*actions.Error](err)
	code, message := actions.Internal, e.lang.F(
		"Не удалось связаться с панелью Schai: %v. Попросите пользователя выключить и снова включить в ней MCP.",
		"The Schai panel cannot be reached: %v. Ask the person to switch MCP off and on again there.", err)
	switch {
	case errors.Is(err, ipc.ErrNobody):
		code, message = actions.NoTab, e.lang.F(
			"Доступ к браузеру выключен. "+
				"Попросите пользователя открыть в браузере панель Schai и включить в ней MCP, затем повторите. "+
				"«Стоп» и закрытие панели его выключают. Если панели нет, нужно выполнить schai-host install.",
			"Access to the browser is off. "+
				"Ask the person to open the Schai panel in their browser and switch MCP on there, then try again. "+
				"Stop, and closing the panel, switch it off. "+
				"If there is no such panel, they need to run schai-host install.")
	case errors.Is(err, errLost):
		code, message = actions.NoTab, e.lang.F(
			"Связь с панелью Schai прервалась посреди вызова, и действие могло выполниться. "+
				"Попросите пользователя снова включить в ней MCP, затем прочитайте страницу.",
			"The connection to the Schai panel ended during the call, and the action may have happened. "+
				"Ask the person to switch MCP on again there, then read the page.")
	case errors.Is(err, frames.ErrTooLarge):
		code = actions.TooLarge
		message = e.lang.F("Параметры слишком велики. Отправьте меньше.", "The params are too large. Send less.")
	}
	return cmp.Or(failed, &actions.Error{Code: code, Message: message})
}
