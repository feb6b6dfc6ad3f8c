package host

import (
	"slices"

	"schai.ru/schai-host/internal/lang"
	"schai.ru/schai-host/internal/loop"
	"schai.ru/schai-host/protocol"
)

// sentViews are the tool messages with a view that a client's conversation holds. The client is told when one of them
// is masked, or comes back.
type sentViews struct {
	views []sentView
	// uses counts the messages that bear each id.
	uses map[string]int
}

type sentView struct {
	id     string
	result loop.Result
	masked bool
}

// add gives the message that answers a call.
func (s *sentViews) add(l lang.Lang, id string, result loop.Result) protocol.ChatMessage {
	if s.uses == nil {
		s.uses = map[string]int{}
	}
	s.uses[id]++
	view := sentView{id: id, result: result}
	if result.View != nil {
		s.views = append(s.views, view)
	}
	return view.message(l)
}

// changes gives the messages that no longer read as they were sent. Some services give every call the same id: such a
// message stays, since the client could not tell which is meant.
func (s *sentViews) changes(l lang.Lang) (changed []protocol.ChatMessage) {
	for i, view := range s.views {
		if s.views[i].masked = view.result.View.Masked(); s.views[i].masked != view.masked && s.uses[view.id] == 1 {
			changed = append(changed, view.message(l))
		}
	}
	return changed
}

// dropMasked forgets the masked views at an errand's start, after which none of them comes back.
func (s *sentViews) dropMasked() {
	s.views = slices.DeleteFunc(s.views, func(view sentView) bool { return view.masked })
}

func (v sentView) message(l lang.Lang) protocol.ChatMessage {
	return protocol.ChatMessage{Role: "tool", ToolCallID: v.id, Content: v.result.Text(l, 0)}
}
