package harness

import (
	"encoding/json"
	"fmt"
	"slices"
	"sync"
	"time"
)

// A Link carries JSON messages to and from one running host.
type Link interface {
	// Send delivers one message.
	Send(message []byte) error
	// Receive waits for the next message. It returns an error once the host has gone, and after Close.
	Receive() ([]byte, error)
	// Close lets go of the host, and returns an error unless it ended well.
	Close() error
	// Log is what the host has written to stderr.
	Log() string
}

// Client talks to a host as a panel would, and keeps every frame that it gets.
type Client struct {
	link  Link
	close func() error

	mu      sync.Mutex
	lastID  int
	frames  []Frame
	ended   error
	changed chan struct{} // closed, and replaced, when frames or ended changes
}

// NewClient starts listening on the link. When the test ends it is closed, and the host must end well.
func NewClient(t T, link Link) *Client {
	c := &Client{link: link, close: sync.OnceValue(link.Close), changed: make(chan struct{})}
	go c.listen()
	t.Cleanup(func() {
		if err := c.close(); err != nil {
			t.Errorf("the host did not end well: %v", err)
		}
		if log := c.Log(); t.Failed() && log != "" {
			t.Logf("the host's log:\n%s", log)
		}
	})
	return c
}

func (c *Client) listen() {
	for err := error(nil); err == nil; {
		var frame Frame
		if frame.Raw, err = c.link.Receive(); err == nil {
			err = json.Unmarshal(frame.Raw, &frame)
		}
		c.mu.Lock()
		if c.ended = err; err == nil {
			c.frames = append(c.frames, frame)
		}
		close(c.changed)
		c.changed = make(chan struct{})
		c.mu.Unlock()
	}
}

// Call sends a request and waits for its reply, which may be a failure.
func (c *Client) Call(t T, method string, params any) Frame {
	t.Helper()
	return c.Reply(t, c.Send(t, method, params))
}

// Tool calls a tool that must succeed.
func (c *Client) Tool(t T, tool string, params any) Page {
	t.Helper()
	reply := c.Call(t, tool, params)
	page := reply.Page(t)
	if reply.Error != nil || page.Snapshot == nil {
		t.Fatalf("%s %v: %s", tool, params, reply.Raw)
	}
	return page
}

// Send sends a request without waiting, and returns its id.
func (c *Client) Send(t T, method string, params any) int {
	t.Helper()
	c.mu.Lock()
	c.lastID++
	id := c.lastID
	c.mu.Unlock()
	if params == nil {
		params = Args{}
	}
	request, err := json.Marshal(Args{"id": id, "method": method, "params": params})
	if err != nil {
		t.Fatal(err)
	}
	c.Write(t, request)
	return id
}

// Write sends any bytes as one message.
func (c *Client) Write(t T, message []byte) {
	t.Helper()
	if err := c.link.Send(message); err != nil {
		t.Fatalf("writing to the host: %v", err)
	}
}

// Reply waits for the reply to the request with that id.
func (c *Client) Reply(t T, id int) Frame {
	t.Helper()
	return c.Await(t, fmt.Sprintf("the reply to request %d", id), func(f Frame) bool { return f.Answers(id) })
}

// Await returns the first frame that fits, whether it has come already or is yet to come.
func (c *Client) Await(t T, what string, fits func(Frame) bool) Frame {
	t.Helper()
	return c.AwaitSince(t, 0, what, fits)
}

// AwaitSince is [Client.Await] that passes over that many frames.
func (c *Client) AwaitSince(t T, since int, what string, fits func(Frame) bool) Frame {
	t.Helper()
	for timeout := time.After(Timeout); ; {
		c.mu.Lock()
		frames, ended, changed := c.frames[since:], c.ended, c.changed
		c.mu.Unlock()
		if i := slices.IndexFunc(frames, fits); i >= 0 {
			return frames[i]
		}
		if ended != nil {
			t.Fatalf("waiting for %s: the host has gone: %v", what, ended)
		}
		select {
		case <-changed:
		case <-timeout:
			t.Fatalf("waited %v for %s", Timeout, what)
		}
	}
}

// Frames returns all that the host has sent so far.
func (c *Client) Frames() []Frame {
	c.mu.Lock()
	defer c.mu.Unlock()
	return slices.Clone(c.frames)
}

// Log returns what the host has written to stderr.
func (c *Client) Log() string { return c.link.Log() }

// Close lets go of the host before the test ends. If it does not end well, the test fails.
func (c *Client) Close(t T) {
	t.Helper()
	if c.close() != nil {
		t.FailNow() // the clean-up says why
	}
}
