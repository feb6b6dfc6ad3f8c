package model

import (
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// Request asks for a message. Whatever its API, it is given as a chat completion request.
type Request struct {
	wire
	// Number counts the service's requests from 1.
	Number int
	Body   string
	Header http.Header
	// Size is the length of Body in characters.
	Size int
	// Abandoned is closed when the client gives up.
	Abandoned <-chan struct{}

	t   testing.TB
	api api
}

// api is one kind of service.
type api struct {
	// read fills in the request's wire, and refuses what is particular to this API.
	read  func(r *Request) error
	write func(w http.ResponseWriter, r Request, fields Args)
}

type wire struct {
	Model           string
	Messages        []Turn
	Tools           []tool
	ToolChoice      string `json:"tool_choice"`
	Stream          bool
	StreamOptions   Args   `json:"stream_options"`
	ReasoningEffort string `json:"reasoning_effort"`
	Temperature     float64
	CacheControl    Args `json:"cache_control"`
}

type tool struct {
	Type     string
	Function function
}

type function struct {
	Name, Description string
	Parameters        Args
}

// Turn is one of a request's messages.
type Turn struct {
	Role, Content    string
	ToolCallID       string     `json:"tool_call_id"`
	ToolCalls        []toolCall `json:"tool_calls"`
	Reasoning        string
	ReasoningContent *string `json:"reasoning_content"`
	// ReasoningDetails also stands for other APIs' signed or encrypted thinking.
	ReasoningDetails any `json:"reasoning_details"`
}

type toolCall struct {
	ID, Type     string
	Function     struct{ Name, Arguments string }
	ExtraContent any `json:"extra_content"`
}

func callOf(id, name, arguments string) toolCall {
	call := toolCall{ID: id, Type: "function"}
	call.Function.Name, call.Function.Arguments = name, arguments
	return call
}

// strictly reads the body, and refuses a field that is not known.
func (r *Request) strictly(into any) error {
	decoder := json.NewDecoder(strings.NewReader(r.Body))
	decoder.DisallowUnknownFields()
	return decoder.Decode(into)
}

func (r *Request) bears(key string) error {
	if r.Header.Get("Authorization") != "Bearer "+key {
		return errors.New("the key belongs in the Authorization header")
	}
	return nil
}

func (r *Request) decode(raw *http.Request) error {
	r.api = map[string]api{
		"/v1/chat/completions":     {readChat, writeChat},
		"/v1/responses":            {readResponses, writeResponses},
		"/v1/messages":             {readAnthropic, writeAnthropic},
		"/api/v1/chat/completions": {readGigaChat, writeGigaChat},
		"/api/chat":                {readOllama, writeOllama},
	}[raw.URL.Path]
	if raw.Method != http.MethodPost || r.api.read == nil {
		return fmt.Errorf("%s %s is not served", raw.Method, raw.URL.Path)
	}
	switch err := r.api.read(r); {
	case strings.Contains(r.Body, Key):
		return errors.New("the key is in the body")
	case raw.Header.Get("Content-Type") != "application/json":
		return errors.New("wrong Content-Type")
	case err != nil:
		return err
	case !strings.HasSuffix(r.Model, Name):
		return fmt.Errorf("no model %q", r.Model)
	case len(r.Tools) == 0 && (r.Tools != nil || r.ToolChoice != ""):
		return errors.New("an empty list of tools, or tool_choice without tools")
	}
	for _, tool := range r.Tools {
		if tool.Type != "function" || tool.Function.Name == "" || tool.Function.Parameters["type"] != "object" {
			return fmt.Errorf("tool %q is malformed", tool.Function.Name)
		}
	}
	return checkTurns(r.Messages)
}

func checkTurns(turns []Turn) error {
	name := regexp.MustCompile(`^[\w-]{1,64}$`)
	var unanswered []string
	for i, turn := range turns {
		switch {
		case !slices.Contains([]string{"system", "user", "assistant", "tool"}, turn.Role) ||
			turn.Role == "system" && i > 0:
			return fmt.Errorf("message %d has the role %q", i, turn.Role)
		case turn.Content == "" && len(turn.ToolCalls) == 0:
			return fmt.Errorf("message %d is empty", i)
		case turn.Role == "tool" && len(unanswered) > 0 && turn.ToolCallID == unanswered[0]:
			unanswered = unanswered[1:]
		case turn.Role == "tool" || len(unanswered) > 0:
			return fmt.Errorf("message %d does not answer the calls %q", i, unanswered)
		}
		for _, call := range turn.ToolCalls {
			var arguments Args
			if call.ID == "" || slices.Contains(unanswered, call.ID) ||
				call.Type != "function" || !name.MatchString(call.Function.Name) ||
				json.Unmarshal([]byte(call.Function.Arguments), &arguments) != nil {
				return fmt.Errorf("message %d has a malformed call", i)
			}
			unanswered = append(unanswered, call.ID)
		}
	}
	if len(turns) == 0 || len(unanswered) > 0 || turns[len(turns)-1].Role == "assistant" {
		return errors.New("the messages leave the model nothing to answer")
	}
	return nil
}

// Said lists the contents of the messages with that role, oldest first.
func (r Request) Said(role string) []string {
	var said []string
	for _, turn := range r.Messages {
		if turn.Role == role {
			said = append(said, turn.Content)
		}
	}
	return said
}

// View is the result of the latest tool call, or "".
func (r Request) View() string {
	results := r.Said("tool")
	if len(results) == 0 {
		return ""
	}
	return results[len(results)-1]
}

// Offered names the request's tools.
func (r Request) Offered() []string {
	var names []string
	for _, tool := range r.Tools {
		names = append(names, tool.Function.Name)
	}
	return names
}

// Label is the label of the first element in the latest view whose name starts so.
func (r Request) Label(name string) string {
	return r.Find(`(?m)^(e\d+) [^"\n]+"` + regexp.QuoteMeta(name))
}

// Find is the first group of a pattern in the latest view. The test fails if there is no match.
func (r Request) Find(pattern string) string {
	match := regexp.MustCompile(pattern).FindStringSubmatch(r.View())
	if match == nil {
		r.t.Errorf("request %d: the model cannot see %s in\n%s", r.Number, pattern, r.View())
		return ""
	}
	return match[1]
}

// FindAll is the first group of every match of a pattern in all the tools' results.
func (r Request) FindAll(pattern string) []string {
	var found []string
	for _, match := range regexp.MustCompile(pattern).FindAllStringSubmatch(strings.Join(r.Said("tool"), "\n"), -1) {
		found = append(found, match[1])
	}
	return found
}
