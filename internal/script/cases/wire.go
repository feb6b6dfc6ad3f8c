package cases

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"schai.ru/schai-host/actions"
	"schai.ru/schai-host/internal/harness"
	"schai.ru/schai-host/internal/lang"
	"schai.ru/schai-host/internal/script"
	"schai.ru/schai-host/snapshot"
)

// wire is what the host sent for the last call.
type wire struct {
	reply harness.Frame
	// during are all the frames that came while it ran.
	during []harness.Frame
}

// player returns a player whose steps can also search the wire.
func (w *wire) player() *script.Player {
	return &script.Player{Lang: lang.EN, Mode: script.Literal, MoreParts: w.parts}
}

func (w *wire) parts() map[string]string {
	parts := map[string]string{"reply": spaced(w.reply.Raw), "toast": "", "handoff": "", "question": ""}
	for _, frame := range w.during {
		if _, searched := parts[frame.Method]; searched {
			parts[frame.Method] += strings.Join(leaves(decoded(frame.Params)), " ") + " "
		}
	}
	return parts
}

// result is the reply as a session inside this process would give it.
func (w *wire) result() (any, error) {
	var reply struct {
		Result struct{ View string }
		Error  *actions.Error
	}
	if err := json.Unmarshal(w.reply.Raw, &reply); err != nil {
		return nil, err
	}
	switch {
	case reply.Error != nil:
		return nil, reply.Error
	case reply.Result.View == "": // the answer to hello, say
		return w.reply.Result, nil
	}
	var paged struct{ Result *snapshot.Page }
	err := json.Unmarshal(w.reply.Raw, &paged)
	return paged.Result, err
}

// checkBudget checks what must hold for every reply, whatever its step expects.
func checkBudget(tool string, page harness.Page, succeeded bool) error {
	s := page.Snapshot
	if s == nil && succeeded && strings.HasPrefix(tool, "page_") {
		return errors.New("no snapshot in the reply")
	} else if s == nil {
		return nil
	}
	text, elements := 2500, 60
	if tool == script.Open || tool == script.Read || tool == script.Table {
		text, elements = 6000, 80
	}
	for _, part := range []struct {
		name        string
		size, limit int
	}{
		{"characters of text", utf8.RuneCountInString(s.Text), text},
		{"headings", len(s.Headings), 25},
		{"elements", len(s.Elements), elements},
		{"characters of view", utf8.RuneCountInString(page.View), 16000},
	} {
		if part.size > part.limit {
			return fmt.Errorf("%d %s, over the budget of %d", part.size, part.name, part.limit)
		}
	}
	seen := map[string]bool{}
	for _, element := range s.Elements {
		ref := element.Ref()
		if seen[ref] {
			return fmt.Errorf("two elements share the label %s", ref)
		}
		if !strings.Contains(page.View, ref+" ") {
			return fmt.Errorf("the view lacks %s", ref)
		}
		seen[ref] = true
	}
	return nil
}

// leaked returns the secrets that show in the frames or the log. A handoff is for the person alone and relayed CDP for
// the debugger alone, so those may hold anything.
func leaked(secrets []string, frames []harness.Frame, log string) []string {
	said := []string{log}
	for _, frame := range frames {
		if frame.Method != "handoff" && !strings.HasPrefix(frame.Method, "relay.") {
			said = append(said, leaves(decoded(frame.Raw))...)
		}
	}
	text := strings.Join(said, "\n")
	return slices.DeleteFunc(slices.Clone(secrets), func(secret string) bool { return !strings.Contains(text, secret) })
}

// decoded reads JSON that the client has already parsed once.
func decoded(raw []byte) (value any) {
	_ = script.Decode(raw, &value)
	return value
}

// spaced rewrites JSON as a person would type it: a space after each colon, and no needless escapes.
func spaced(raw []byte) string {
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", " ")
	_ = encoder.Encode(decoded(raw)) // it has just been decoded
	return text.String()
}

// leaves returns every string, number and boolean inside a JSON value.
func leaves(value any) (all []string) {
	switch value := value.(type) {
	case nil:
	case []any:
		for _, item := range value {
			all = append(all, leaves(item)...)
		}
	case map[string]any:
		for _, key := range slices.Sorted(maps.Keys(value)) {
			all = append(all, leaves(value[key])...)
		}
	default:
		all = []string{fmt.Sprint(value)}
	}
	return all
}
