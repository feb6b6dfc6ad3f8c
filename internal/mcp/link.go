package mcp

import (
	"context"
	"encoding/json"
	"errors"
	"net"
	"sync"
	"time"

	"schai.ru/schai-host/actions"
	"schai.ru/schai-host/internal/frames"
	"schai.ru/schai-host/internal/ipc"
	"schai.ru/schai-host/snapshot"
)

const writeTimeout = 10 * time.Second

var errLost = errors.New("the connection has ended")

// link is one connection to a browser's host.
type link struct {
	conn net.Conn
	done chan struct{} // closed once nothing more will come

	writing sync.Mutex
	lastID  int
	waiting sync.Map // of chan reply, by id
}

type request struct {
	ID     int    `json:"id,omitempty"`
	Method string `json:"method"`
	Params any    `json:"params"`
}

type reply struct {
	ID     int            `json:"id"`
	Result *snapshot.Page `json:"result"`
	Err    *actions.Error `json:"error"`
}

func newLink(conn net.Conn) *link {
	l := &link{conn: conn, done: make(chan struct{})}
	go func() {
		defer close(l.done)
		defer conn.Close()
		for {
			var r reply
			if frame, err := frames.Read(conn); err != nil || json.Unmarshal(frame, &r) != nil {
				return
			}
			if replied, ok := l.waiting.LoadAndDelete(r.ID); ok {
				replied.(chan reply) <- r
			}
		}
	}()
	return l
}

func (l *link) call(ctx context.Context, method string, params any) (*snapshot.Page, error) {
	l.writing.Lock()
	l.lastID++
	id := l.lastID
	l.writing.Unlock()
	replied := make(chan reply, 1)
	l.waiting.Store(id, replied)
	defer l.waiting.Delete(id)
	if err := l.send(request{id, method, params}); err != nil {
		return nil, err
	}
	var r reply
	select {
	case r = <-replied:
	case <-ctx.Done():
		_ = l.send(request{Method: "cancel", Params: ipc.Cancel{ID: id}}) // the end of the connection stops it too
		return nil, ctx.Err()
	case <-l.done:
		if len(replied) == 0 {
			return nil, errLost
		}
		r = <-replied
	}
	if r.Err != nil {
		return nil, r.Err
	}
	return r.Result, nil
}

func (l *link) send(r request) error {
	frame, err := frames.Encode(r)
	if err != nil {
		return err
	}
	l.writing.Lock()
	defer l.writing.Unlock()
	_ = l.conn.SetWriteDeadline(time.Now().Add(writeTimeout)) // it fails only where Write will
	if _, err := l.conn.Write(frame); err != nil {
		_ = l.conn.Close()
		return errLost
	}
	return nil
}

func (l *link) ended() bool {
	select {
	case <-l.done:
		return true
	default:
		return false
	}
}

func (l *link) close() {
	_ = l.conn.Close()
	<-l.done
}
