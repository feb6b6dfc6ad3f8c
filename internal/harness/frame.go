package harness

import (
	"encoding/json"
	"fmt"
	"strconv"
	"strings"
)

// Frame is one message from the host: a reply, a failure or a notification.
type Frame struct {
	ID     json.RawMessage
	Method string
	Params json.RawMessage
	Result json.RawMessage
	Error  *struct {
		Code, Message string
		Data          json.RawMessage
	}
	// Raw is the JSON as it came.
	Raw []byte `json:"-"`
}

// Answers reports whether the frame is the reply to the request with that id.
func (f Frame) Answers(id int) bool { return f.Method == "" && string(f.ID) == strconv.Itoa(id) }

// Code is a failure's code, or "ok".
func (f Frame) Code() string {
	if f.Error == nil {
		return "ok"
	}
	return f.Error.Code
}

// Message is a failure's message, or "".
func (f Frame) Message() string {
	if f.Error == nil {
		return ""
	}
	return f.Error.Message
}

// Page returns the page in a result or in a failure's data. Its Snapshot is nil if there is none.
func (f Frame) Page(t T) Page {
	t.Helper()
	source := f.Result
	if f.Error != nil {
		source = f.Error.Data
	}
	var page Page
	if len(source) > 0 {
		if err := json.Unmarshal(source, &page); err != nil {
			t.Fatalf("%v in %s", err, f.Raw)
		}
	}
	return page
}

// Page is a tool's answer, as far as the protocol promises it.
type Page struct {
	Snapshot *Snapshot
	View     string
	Notes    []string
}

// Snapshot is the inventory in a [Page].
type Snapshot struct {
	URL, Title, Text, Selection string
	Headings                    []string
	Elements                    []Element
	More                        *struct{ Characters, Elements, Offset int }
	Settled                     bool
}

// Element is a listed element's fields, as JSON decodes them.
type Element map[string]any

// Ref is the element's label.
func (e Element) Ref() string {
	ref, _ := e["ref"].(string)
	return ref
}

// Ref returns the label of the first element with that name, or else with a name that contains it.
func (p Page) Ref(t T, name string) string {
	t.Helper()
	for _, fits := range []func(a, b string) bool{strings.EqualFold, strings.Contains} {
		for _, element := range p.Snapshot.Elements {
			if fits(strings.ToLower(fmt.Sprint(element["name"])), strings.ToLower(name)) {
				return element.Ref()
			}
		}
	}
	t.Fatalf("no element is named %q in\n%s", name, p.View)
	return ""
}
