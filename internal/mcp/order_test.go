package mcp

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"schai.ru/schai-host/actions"
	"schai.ru/schai-host/snapshot"
)

// slowSession takes longer over earlier calls, notes those that it finishes, and asks before page_click.
type slowSession struct {
	askingSession
	mu   sync.Mutex
	done []int
}

func (s *slowSession) Call(ctx context.Context, method string, params json.RawMessage) (any, error) {
	var call struct{ N int }
	if _ = json.Unmarshal(params, &call); call.N == 0 {
		return s.askingSession.Call(ctx, method, params)
	}
	time.Sleep(time.Second / time.Duration(call.N))
	if method == "page_click" {
		s.questions <- actions.Question{ID: 4}
		select {
		case <-s.answers:
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.done = append(s.done, call.N)
	return &snapshot.Page{}, nil
}

func toolCall(id int, tool string, n int, more string) string {
	return fmt.Sprintf(`{"jsonrpc": "2.0", "id": %d, "method": "tools/call", "params": {
		"name": %q, "arguments": {"n": %d}, %s "_meta": {
		"io.modelcontextprotocol/protocolVersion": %q,
		"io.modelcontextprotocol/clientCapabilities": {"elicitation": {}}}}}`, id, tool, n, more, asksByRetry)
}

func TestCallsSentTogetherRunInOrder(t *testing.T) {
	read := func(n int) string { return toolCall(n, "page_read", n, "") }
	asks := toolCall(1, "page_click", 1, "")
	yes := toolCall(9, "page_click", 1,
		`"requestState": "4", "inputResponses": {"consent": {"action": "accept", "content": {"allow": true}}},`)
	const cancel = `{"jsonrpc": "2.0", "method": "notifications/cancelled", "params": {"requestId": 2}}`
	for name, c := range map[string]struct {
		bursts [][]string
		want   []int
	}{
		"plain":             {[][]string{{read(1), read(2), read(3), read(4)}}, []int{1, 2, 3, 4}},
		"one is no tool":    {[][]string{{read(1), toolCall(2, "fly", 2, ""), read(3)}}, []int{1, 3}},
		"one is cancelled":  {[][]string{{read(1), read(2), read(3), cancel}}, []int{1, 3}},
		"an id comes twice": {[][]string{{read(1), read(1), read(3)}}, []int{1, 3}},
		"one asks":          {[][]string{{asks, read(2)}, {yes}}, []int{1, 2}},
		"nobody answers":    {[][]string{{asks, read(2)}, {read(3)}}, []int{2, 3}},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				session := &slowSession{askingSession: askingSession{make(chan actions.Question), make(chan string)}}
				in, stdin := io.Pipe()
				defer stdin.Close()
				server := Server{Session: session, Questions: session.questions}
				go func() { _ = server.Serve(t.Context(), in, io.Discard) }()
				for _, burst := range c.bursts {
					fmt.Fprintln(stdin, strings.Join(burst, "\n"))
					time.Sleep(time.Minute)
				}
				synctest.Wait()
				if !slices.Equal(session.done, c.want) {
					t.Errorf("they ran as %v, want %v", session.done, c.want)
				}
			})
		})
	}
}
