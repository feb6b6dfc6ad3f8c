package model

import (
	"cmp"
	"context"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"time"

	"schai.ru/schai-host/internal/plainjson"
)

// GigaChat's API. It replies as chat completions once did, with one function_call.
var _ = declare("gigachat",
	dialect{path: "/chat/completions", authorize: authorizeGigaChat, encode: encodeGigaChat, decode: decodeChat})

// The former host serves only accounts from before July 2026.
const (
	gigaChatHost       = "api.giga.chat"
	formerGigaChatHost = "gigachat.devices.sberbank.ru"
)

// formerName matches the first generation's models and the previews, which only the former host knows.
var formerName = regexp.MustCompile(`^GigaChat(?:-2)?(?:(-Pro|-Max)|-Plus)?(?:-preview)?$`)

// presentName gives a model's successor, so that settings from before the move keep working.
func presentName(model string) string { return formerName.ReplaceAllString(model, "GigaChat-2$1") }

// tokenLife is a little less than the half hour that a token lasts. It is counted here, since the clock may be wrong.
const tokenLife = 25 * time.Minute

// tokenAddress is where the key is exchanged. A key that was given for another address stays with that address.
func tokenAddress(base *url.URL) string {
	if host := base.Hostname(); strings.HasSuffix(host, ".devices.sberbank.ru") || host == gigaChatHost {
		return "https://ngw.devices.sberbank.ru:9443/api/v2/oauth"
	}
	return base.ResolveReference(&url.URL{Path: "/api/v2/oauth"}).String()
}

func authorizeGigaChat(ctx context.Context, s *Service, header http.Header) *fault {
	// By the wall clock, which runs while the computer sleeps.
	if s.token == "" || time.Now().Round(0).After(s.tokenEnds) {
		var granted struct {
			Token string `json:"access_token"`
		}
		form := url.Values{"scope": {strings.ToUpper(cmp.Or(s.config.Scope, "GIGACHAT_API_PERS"))}}.Encode()
		if failed := s.fetch(ctx, tokenAddress(s.base), []byte(form), http.Header{
			"Authorization": {"Basic " + strings.TrimPrefix(s.config.APIKey, "Basic ")},
			"Content-Type":  {"application/x-www-form-urlencoded"},
			"Rquid":         {newUUID()},
		}, &granted); failed != nil {
			failed.atLogin = true
			return failed
		}
		s.token, s.tokenEnds = granted.Token, time.Now().Add(tokenLife)
	}
	header.Set("Authorization", "Bearer "+s.token)
	header.Set("X-Session-ID", s.cacheKey)
	return nil
}

func newUUID() string {
	id := make([]byte, 16)
	_, _ = rand.Read(id)
	id[6], id[8] = id[6]&0x0f|0x40, id[8]&0x3f|0x80
	return fmt.Sprintf("%x-%x-%x-%x-%x", id[:4], id[4:6], id[6:8], id[8:10], id[10:])
}

func encodeGigaChat(_ *Service, request Request) object {
	var messages []object
	awaited := "" // a message holds one call, so the results of others are left out
	for _, m := range request.Messages {
		sent := object{"role": m.Role, "content": m.Text}
		switch {
		case m.Role == Result && m.CallID != awaited:
			continue
		case m.Role == Result:
			content := plainjson.Of(object{"result": m.Text})
			sent = object{"role": "function", "name": request.nameOf(m), "content": string(content)}
		case len(m.Calls) > 0:
			call := m.Calls[0]
			awaited = call.ID
			sent["function_call"] = object{"name": call.Name, "arguments": json.RawMessage(call.Arguments)}
			if call.Reasoning != nil {
				sent["functions_state_id"] = call.Reasoning
			}
		}
		messages = append(messages, sent)
	}
	body := object{"messages": messages}
	var functions []object
	for _, tool := range request.Tools {
		var schema object
		_ = json.Unmarshal(tool.Parameters, &schema) // the tools are our own
		functions = append(functions,
			object{"name": tool.Name, "description": tool.Description, "parameters": plainSchema(schema)})
		if body["functions"], body["function_call"] = functions, "auto"; request.AnswerNow {
			body["function_call"] = "none"
		}
	}
	return body
}

// plainSchema takes the first of a choice of types, and gives every object its properties, as GigaChat demands.
func plainSchema(schema object) object {
	if choices, _ := schema["anyOf"].([]any); len(choices) > 0 {
		first, _ := choices[0].(object)
		delete(schema, "anyOf")
		maps.Copy(schema, first)
	}
	properties, _ := schema["properties"].(object)
	if properties == nil && schema["type"] == "object" {
		schema["properties"] = object{}
	}
	for _, inner := range append(slices.Collect(maps.Values(properties)), schema["items"]) {
		if inner, ok := inner.(object); ok {
			plainSchema(inner)
		}
	}
	return schema
}
