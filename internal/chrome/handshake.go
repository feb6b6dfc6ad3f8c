package chrome

import (
	"context"
	"encoding/json"
	"time"
)

// awaitAnswer waits for the handshake, so that a browser which cannot work fails at the launch.
func (p *Process) awaitAnswer(ctx context.Context) error {
	answered := make(chan error, 1)
	go func() { answered <- p.handshake() }()
	select {
	case err := <-answered:
		if err == nil {
			return nil
		}
		p.awaitExit(time.Second)
		return p.startFailure()
	case <-time.After(startLimit):
		return p.startFailure()
	case <-ctx.Done():
		return context.Cause(ctx)
	}
}

// handshake returns once the first tab runs scripts. On a busy machine that takes seconds, and a tab
// that is sent elsewhere before then, with commands unanswered, can crash.
func (p *Process) handshake() error {
	type params = map[string]any
	targets, err := p.ask("", "Target.getTargets", params{"filter": []params{{"type": "page"}}})
	if err != nil || len(targets.TargetInfos) == 0 {
		return err
	}
	tab, err := p.ask("", "Target.attachToTarget", params{"targetId": targets.TargetInfos[0].TargetID, "flatten": true})
	if err != nil || tab.SessionID == "" {
		return err
	}
	if _, err := p.ask(tab.SessionID, "Runtime.evaluate", params{"expression": "0"}); err != nil {
		return err
	}
	_, err = p.ask("", "Target.detachFromTarget", params{"sessionId": tab.SessionID})
	return err
}

// answer has what the handshake needs of any result. It is empty if the browser refused the command.
type answer struct {
	TargetInfos []struct{ TargetID string }
	SessionID   string
}

// ask sends a command and passes over events until its reply.
func (p *Process) ask(session, method string, params any) (answer, error) {
	request, err := json.Marshal(struct {
		ID      int    `json:"id"`
		Session string `json:"sessionId,omitempty"`
		Method  string `json:"method"`
		Params  any    `json:"params"`
	}{0, session, method, params})
	if err == nil {
		_, err = p.requests.Write(append(request, 0))
	}
	for err == nil {
		var data []byte
		if data, err = p.reader.ReadBytes(0); err != nil {
			break
		}
		var message struct {
			Method string
			Result answer
		}
		if err = json.Unmarshal(data[:len(data)-1], &message); message.Method == "" {
			return message.Result, err
		}
	}
	return answer{}, err
}
