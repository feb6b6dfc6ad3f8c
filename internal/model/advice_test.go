package model

import (
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"regexp"
	"strings"
	"testing"
	"time"

	"schai.ru/schai-host/actions"
	"schai.ru/schai-host/internal/lang"
	mock "schai.ru/schai-host/internal/rig/model"
)

var jargon = regexp.MustCompile(`EOF|dial tcp|[<{]|HTTP|toml|OPENAI_|SCHAI_|%!|x509`)

// told is what a client learns of a failure, whose message must be plain.
func told(t *testing.T, err error) actions.ErrorData {
	t.Helper()
	failure, ok := errors.AsType[*actions.Error](err)
	if !ok || failure.Code != actions.ModelFailed {
		t.Fatalf("%v is no model_failed", err)
	}
	sent, _ := json.Marshal(failure)
	if jargon.MatchString(failure.Message) || strings.Contains(string(sent), mock.Key) ||
		strings.Contains(string(sent), "toml") {
		t.Errorf("the client is sent %s", sent)
	}
	return *failure.Data
}

func TestRefusalsSayWhatToDo(t *testing.T) {
	inAnHour := time.Now().Add(time.Hour).UTC().Format(http.TimeFormat)
	raw, _ := json.Marshal(`{"error":{"message":"prompt is too long"}}`)
	for _, c := range []struct {
		reply            mock.Reply
		remedy           actions.Remedy
		message, details string
	}{
		{mock.Status(401, `{"error":{"message":"Bad `+mock.Key+`"}}`), "key", "Check the key", "HTTP 401: Bad •••"},
		{mock.Status(400, `[{"error":{"message":"API key not valid"}}]`), "key", "Check the key", "not valid"},
		{mock.Status(403, `{"error":{"message":"Forbidden"}}`), "key", "Check the key", "Forbidden"},
		{mock.Status(200, `{"error":{"code":402,"message":"no credit"}}`), "credit", "run out", "HTTP 402"},
		{mock.Status(429, `{"error":{"code":"insufficient_quota","message":"quota"}}`), "credit", "run out", "quota"},
		{mock.Status(429, `{}`, "Retry-After", inAnHour), "retry", "Try again in 60 min", "HTTP 429"},
		{
			mock.Status(429, `[{"error":{"details":[{"violations":[{"quotaId":"RequestsPerDay"}]}]}}]`),
			"model", "tomorrow", "",
		},
		{mock.Status(404, `{"error":"model not found"}`), "model", "Check its name", "not found"},
		{mock.Status(404, `<html>Our models</html>`), "address", "Check the address", "<html>"},
		{mock.Status(400, `{"error":"x does not support tools"}`), "model", "that can call tools", ""},
		{mock.Status(400, `{"error":"bad turn"}`), "model", "refused the request", "bad turn"},
		{
			mock.Status(403, `{"error":{"code":"unsupported_country_region_territory","message":"No"}}`),
			"proxy", "your country", "No",
		},
		{mock.Status(400, `[{"error":{"message":"User location is not supported"}}]`), "proxy", "your country", ""},
		{mock.Status(403, `{"success":false,"error":"Access denied by security policy."}`), "proxy", "network", ""},
		{mock.Status(403, "\n<!DOCTYPE html><title>Attention Required!</title>"), "proxy", "network", "Attention"},
		{mock.Status(407, ``), "proxy", "password", "HTTP 407"},
		{
			mock.Status(400, `{"error":{"message":"Provider returned error","metadata":{"raw":`+string(raw)+`}}}`),
			"model", "context", "error: prompt is too long",
		},
		{mock.Status(500, `{"error":{"message":"no user query found in messages"}}`), "model", "context", ""},
		{mock.Status(200, `{"choices":[{"error":{"message":"moderated"}}]}`), "retry", "gave up", "moderated"},
		{mock.Message(mock.Args{"finish_reason": "content_filter"}), "model", "withheld", ""},
		{mock.Status(200, `<html>`), "address", "no model's service", "HTTP 200"},
		{mock.Status(200, `{}`), "address", "no model's service", "HTTP 200"},
		{mock.Status(307, ``, "Location", mock.Start(t, buyer).URL+"/chat/completions"), "address", "", "HTTP 307"},
	} {
		service := mock.Start(t, mock.Always(c.reply))
		s := open(t, configFor(service, ""))
		_, err := s.Complete(t.Context(), errand(), nil)
		data := told(t, err)
		if data.Remedy != c.remedy || !strings.Contains(err.Error(), c.message) ||
			!strings.Contains(data.Details, c.details) || len(service.Requests()) != 1 ||
			errors.Is(err, ErrOverflow) != (c.message == "context") {
			t.Errorf("got %v, %+v after %d requests, want %q", err, data, len(service.Requests()), c.message)
		}
		if s.lang = lang.RU; told(t, err).Remedy != c.remedy || !strings.Contains(err.Error(), "одел") {
			t.Errorf("in Russian: %v", err)
		}
	}
}

func TestNoResponseSaysWhatToDo(t *testing.T) {
	for _, c := range []struct {
		address string
		cause   error
		remedy  actions.Remedy
	}{
		{"http://localhost:11434/v1", errors.New("dial tcp: connection refused"), "address"},
		{"https://api.openai.com/v1", io.EOF, "proxy"},
		{"https://proxy.example/v1", errors.New("dial tcp: lookup proxy.example: no such host"), "address"},
		{"https://models.example/v1", errors.New("proxyconnect tcp: dial tcp: connection refused"), "proxy"},
	} {
		s := open(t, Config{Endpoint: Endpoint{BaseURL: c.address}, Model: "m"}) // which sends nothing
		if data := told(t, s.unreachable(t.Context(), c.cause)); data.Remedy != c.remedy ||
			data.Details != c.cause.Error() {
			t.Errorf("%s: %+v", c.address, data)
		}
	}
}

func TestSilenceEndsARequest(t *testing.T) {
	for _, reply := range []mock.Reply{mock.Hang, mock.Begin("so", mock.Hang)} {
		config := configFor(mock.Start(t, mock.Always(reply)), "")
		config = config.Over(func(name string) string {
			return map[string]string{"SCHAI_HOST_MODEL_TIMEOUT": "50ms"}[name]
		})
		_, err := open(t, config).Complete(t.Context(), errand(), nil)
		if data := told(t, err); data.Remedy != "retry" || data.Setting != "SCHAI_HOST_MODEL_TIMEOUT" {
			t.Errorf("%v, %+v", err, data)
		}
	}
}

func TestDetailsHoldNothingThatStandsForAKey(t *testing.T) {
	config := configFor(mock.Start(t, mock.Always(mock.Status(400, "header-secret query-secret proxy-secret"))), "")
	config.BaseURL += "?key=query-secret"
	config.Headers = map[string]string{"X-Gateway": "Token header-secret"}
	config.Proxy = "http://anna:proxy-secret@proxy.invalid:3128" // which a local service is not reached through
	_, err := open(t, config).Complete(t.Context(), errand(), nil)
	if details := told(t, err).Details; details != "HTTP 400: ••• ••• •••" {
		t.Error(details)
	}
}
