package model

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"net/http"
	"strconv"
	"time"
)

// refusal is a service's own word on a failure. It comes as an object, or as a bare string.
type refusal struct {
	Message content
	Type    string
	Param   any
	Code    any // a name, or an HTTP status
	// Metadata holds what a gateway heard from the provider behind it.
	Metadata struct{ Raw arguments }
	Details  []struct {
		RetryDelay string
		Violations []struct{ QuotaID string }
	}
}

func (e *refusal) UnmarshalJSON(data []byte) error {
	if json.Unmarshal(data, (*string)(&e.Message)) != nil {
		type plain refusal
		_ = json.Unmarshal(data, (*plain)(e)) // a field of another shape is only a loss of detail
	}
	return nil
}

// refusalIn finds a refusal in any of the places where services put one.
func refusalIn(data []byte, failed bool) *refusal {
	if list := []json.RawMessage{}; json.Unmarshal(data, &list) == nil && len(list) > 0 {
		data = list[0]
	}
	type holder struct{ Error *refusal }
	var body struct {
		holder
		Type     string
		Response holder
		Choices  []holder
	}
	_ = json.Unmarshal(data, &body) // as above
	found := cmp.Or(body.Error, body.Response.Error, append(body.Choices, holder{})[0].Error)
	if found == nil && (failed || body.Type == "error") {
		_ = json.Unmarshal(data, &found)
	}
	return found
}

// refused is the failure that a response or one of its events tells of, which may come under status 200, or nil.
func (s *Service) refused(response *http.Response, data []byte) *fault {
	failed := response.StatusCode != http.StatusOK
	if !failed && !bytes.Contains(data, []byte(`"error"`)) {
		return nil
	}
	e := refusalIn(data, failed)
	if e == nil && !failed {
		return nil
	}
	e = cmp.Or(e, &refusal{})
	f := &fault{service: s, status: response.StatusCode, retryAfter: retryAfter(response.Header)}
	f.param, _ = e.Param.(string)
	f.kind, f.detail = fmt.Sprint(e.Type, " ", e.Code, " ", f.param), cmp.Or(string(e.Message), string(data))
	if raw := string(e.Metadata.Raw); raw != "" {
		if inner := refusalIn([]byte(raw), true); inner != nil && inner.Message != "" {
			f.kind, raw = f.kind+" "+raw, string(inner.Message)
		}
		f.detail += ": " + raw
	}
	f.detail = s.withoutKey(f.detail)
	for _, detail := range e.Details {
		if wait, err := time.ParseDuration(detail.RetryDelay); err == nil {
			f.retryAfter = max(f.retryAfter, wait)
		}
		f.kind += fmt.Sprint(detail.Violations)
	}
	switch status, err := strconv.Atoi(fmt.Sprint(e.Code)); {
	case failed:
	case err == nil:
		f.status = status
	case f.mentions("rate_limit"):
		f.status = http.StatusTooManyRequests
	case f.mentions("overloaded", "server_error", "api_error"):
		f.status = http.StatusServiceUnavailable
	}
	return f
}

// retryAfter reads the header in seconds or as a date. It is 0 when there is none.
func retryAfter(header http.Header) time.Duration {
	value := header.Get("Retry-After")
	if wait, err := time.ParseDuration(value + "s"); err == nil {
		return max(wait, 0)
	}
	if date, err := http.ParseTime(value); err == nil {
		return max(time.Until(date), 0)
	}
	return 0
}
