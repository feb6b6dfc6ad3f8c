package rig

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"sync"
	"time"
)

// devtools sends CDP commands down a browser's debugging pipe. It shares no code with the host, whose work it checks.
type devtools struct {
	commands io.Writer
	gone     chan struct{}

	mu      sync.Mutex
	lastID  int
	waiting map[int]chan devtoolsReply
}

type devtoolsReply struct {
	ID     int
	Result json.RawMessage
	Error  *struct{ Message string }
}

func newDevtools(commands io.Writer, replies io.ReadCloser) *devtools {
	d := &devtools{commands: commands, gone: make(chan struct{}), waiting: map[int]chan devtoolsReply{}}
	go d.read(replies)
	return d
}

func (d *devtools) read(replies io.ReadCloser) {
	defer close(d.gone)
	defer replies.Close()
	for reader := bufio.NewReader(replies); ; {
		message, err := reader.ReadBytes(0)
		var reply devtoolsReply
		if err != nil || json.Unmarshal(message[:len(message)-1], &reply) != nil {
			return
		}
		d.mu.Lock()
		if waiter, ok := d.waiting[reply.ID]; ok {
			delete(d.waiting, reply.ID)
			waiter <- reply
		}
		d.mu.Unlock()
	}
}

func (d *devtools) call(session, method string, params Args, result any) error {
	answered := make(chan devtoolsReply, 1)
	d.mu.Lock()
	d.lastID++
	id := d.lastID
	d.waiting[id] = answered
	d.mu.Unlock()

	command, err := json.Marshal(struct {
		ID      int    `json:"id"`
		Session string `json:"sessionId,omitempty"`
		Method  string `json:"method"`
		Params  Args   `json:"params,omitempty"`
	}{id, session, method, params})
	if err == nil {
		_, err = d.commands.Write(append(command, 0))
	}
	if err != nil {
		return fmt.Errorf("%s: %w", method, err)
	}
	select {
	case reply := <-answered:
		if reply.Error != nil {
			return fmt.Errorf("%s: %s", method, reply.Error.Message)
		}
		if result == nil {
			return nil
		}
		return json.Unmarshal(reply.Result, result)
	case <-d.gone:
		return fmt.Errorf("%s: the browser has exited", method)
	case <-time.After(Patience):
		return fmt.Errorf("%s: no answer in %v; a dialog or a request may have been left hanging", method, Patience)
	}
}
