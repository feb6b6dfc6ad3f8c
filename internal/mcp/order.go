package mcp

import (
	"context"
	"slices"
	"sync"
	"time"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
)

// queue is a transport that lines up tool calls as they are read. The SDK starts each on a goroutine of its own, so
// their order is lost by the time that a handler sees them.
type queue struct {
	transport sdk.Transport
	sdk.Connection

	mu         sync.Mutex
	unanswered []*turn
}

// turn is a tool call's place in the queue.
type turn struct {
	id      jsonrpc.ID
	extra   *sdk.RequestExtra // the one thing that the SDK carries from a message to its handler
	arrived time.Time
	first   chan struct{} // closed once every earlier call has been answered
}

func (q *queue) Connect(ctx context.Context) (_ sdk.Connection, err error) {
	q.Connection, err = q.transport.Connect(ctx)
	return q, err
}

func (q *queue) Read(ctx context.Context) (jsonrpc.Message, error) {
	message, err := q.Connection.Read(ctx)
	if request, ok := message.(*jsonrpc.Request); ok && request.IsCall() && request.Method == "tools/call" {
		request.Extra = q.join(request.ID)
	}
	return message, err
}

func (q *queue) Write(ctx context.Context, message jsonrpc.Message) error {
	if response, ok := message.(*jsonrpc.Response); ok {
		q.leave(response.ID) // before the reply, after which the client may use the id again
	}
	return q.Connection.Write(ctx, message)
}

func (q *queue) join(id jsonrpc.ID) *sdk.RequestExtra {
	q.mu.Lock()
	defer q.mu.Unlock()
	if i := q.index(id); i >= 0 { // the SDK drops a call whose id is in use, and never answers it
		return q.unanswered[i].extra
	}
	t := &turn{id: id, extra: new(sdk.RequestExtra), arrived: time.Now(), first: make(chan struct{})}
	if len(q.unanswered) == 0 {
		close(t.first)
	}
	q.unanswered = append(q.unanswered, t)
	return t.extra
}

func (q *queue) leave(id jsonrpc.ID) {
	q.mu.Lock()
	defer q.mu.Unlock()
	i := q.index(id)
	if i < 0 {
		return
	}
	q.unanswered = slices.Delete(q.unanswered, i, i+1)
	if i == 0 && len(q.unanswered) > 0 {
		close(q.unanswered[0].first)
	}
}

// index needs q.mu held.
func (q *queue) index(id jsonrpc.ID) int {
	return slices.IndexFunc(q.unanswered, func(t *turn) bool { return t.id == id })
}

// turnOf gives nil if the client has used one id for two calls, and the other has been answered.
func (q *queue) turnOf(request *sdk.CallToolRequest) *turn {
	q.mu.Lock()
	defer q.mu.Unlock()
	for _, t := range q.unanswered {
		if t.extra == request.Extra {
			return t
		}
	}
	return nil
}
