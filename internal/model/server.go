package model

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"io"
	"net/http"
	"time"
)

// Two local servers speak OpenAI's API with a trap in it, so they are recognised even where no preset names them.
// Ollama drops what does not fit its small default context, and is therefore spoken to in its own API. llama.cpp loses
// params that come out of order: see [inAnyOrder].

const identifyTimeout = 5 * time.Second

// atUsualPort reports whether the address is the one at which either server listens by default. It is then asked what
// it is before the first request, since Ollama would load the model twice.
func (s *Service) atUsualPort() bool {
	return s.base.Port() == "11434" || s.base.Port() == "8080" && isLocal(s.base)
}

// showsServer reports whether a reply bears either server's mark.
func showsServer(response *http.Response, event []byte) bool {
	return isLlamaCpp(response) || bytes.Contains(event, []byte(`"fp_ollama"`))
}

func isLlamaCpp(response *http.Response) bool { return response.Header.Get("Server") == "llama.cpp" }

// identify asks the server's root what it is, once, and reports whether requests are to change. A mark alone is not
// enough, since a gateway may pass it on and serve no other API.
func (s *Service) identify(ctx context.Context) bool {
	if s.identified {
		return false
	}
	ctx, cancel := context.WithTimeout(ctx, identifyTimeout)
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, s.base.JoinPath("../").String(), nil)
	if err != nil {
		return false
	}
	request.Header, _ = s.authorized(ctx) // only a key's exchange can fail, and that service is known
	response, err := s.client.Do(request)
	// A server that is not there may yet be started. One that keeps silent would hold up every request.
	if s.identified = err == nil || errors.Is(err, context.DeadlineExceeded); err != nil {
		return false
	}
	defer response.Body.Close()

	const ollamaGreeting = "Ollama is running"
	greeting, _ := io.ReadAll(io.LimitReader(response.Body, int64(len(ollamaGreeting))))
	switch {
	case isLlamaCpp(response):
		s.habits.ordersParams = true
	case string(greeting) == ollamaGreeting && s.config.API == "":
		s.dialect, s.Context = dialects["ollama"], cmp.Or(s.Context, ollamaContext)
		s.config.Extra = asOllamaOptions(s.config.Extra)
	default:
		return false
	}
	return true
}

// inAnyOrder gives a tool's schema a choice that any object meets, which changes nothing of its meaning. llama.cpp
// makes its grammar from that choice. From the properties it would make one that takes them only in their order, and a
// model that begins with a later one could never write the earlier.
func inAnyOrder(schema []byte) []byte {
	return append([]byte(`{"anyOf":[{"type":"object"}],`), bytes.TrimPrefix(schema, []byte("{"))...)
}
