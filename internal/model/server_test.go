package model

import (
	"io"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"strings"
	"sync/atomic"
	"testing"

	mock "schai.ru/schai-host/internal/rig/model"
)

// behind puts a root page and a Server header before a mock, and gives a config that names no preset.
func behind(t *testing.T, service *mock.Service, greeting, server string) (Config, *atomic.Int32) {
	t.Helper()
	address, _ := url.Parse(strings.TrimSuffix(service.URL, "/v1"))
	var greeted atomic.Int32
	front := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if w.Header().Set("Server", server); r.URL.Path != "/" {
			httputil.NewSingleHostReverseProxy(address).ServeHTTP(w, r)
			return
		}
		greeted.Add(1)
		_, _ = io.WriteString(w, greeting)
	}))
	t.Cleanup(front.Close)
	config := configFor(service, "")
	config.BaseURL = front.URL + "/v1"
	return config, &greeted
}

func TestOllamaIsSpokenToInItsOwnAPI(t *testing.T) {
	marked := streamOf(`{"system_fingerprint":"fp_ollama","choices":[{"delta":{"content":"no page"}}]}`, "[DONE]")
	mind := func(r mock.Request) mock.Reply {
		if r.StreamOptions != nil {
			return marked
		}
		return buyer(r)
	}
	service := mock.Start(t, mind)
	config, greeted := behind(t, service, "Ollama is running", "")
	config.Extra = map[string]any{"temperature": 0.5, "reasoning_effort": "none"}
	s := open(t, config)
	play(t, s)
	r := service.Requests()
	if len(r) != 4 || greeted.Load() != 1 || s.Context != ollamaContext ||
		!strings.Contains(r[1].Body, `"options":{"num_ctx":16384,"temperature":0.5}`) ||
		!strings.Contains(r[1].Body, `"think":false`) {
		t.Errorf("%d requests, the second being %s", len(r), r[1].Body)
	}

	config, greeted = behind(t, mock.Start(t, mind), "A gateway", "")
	s = open(t, config)
	for range 2 {
		if reply, err := s.Complete(t.Context(), errand(), nil); reply.Text != "no page" || greeted.Load() != 1 {
			t.Errorf("through a gateway: %+v, %v", reply, err)
		}
	}
}

func TestLlamaCppTakesParamsInAnyOrder(t *testing.T) {
	for server, want := range map[string]bool{"llama.cpp": true, "nginx": false} {
		service := mock.Start(t, buyer)
		config, greeted := behind(t, service, "", server)
		play(t, open(t, config))
		r := service.Requests()
		schema := r[len(r)-1].Tools[0].Function.Parameters
		if (schema["anyOf"] != nil) != want || schema["properties"] == nil || (greeted.Load() == 1) != want {
			t.Errorf("%s: %v", server, schema)
		}
	}
}

func TestAServerAtItsUsualPortIsAskedFirst(t *testing.T) {
	for address, want := range map[string]bool{
		"http://localhost:11434/v1": true, "http://gpu.example:11434/v1": true, "http://localhost:8080/v1": true,
		"http://models.example:8080/v1": false, "http://localhost:1234/v1": false, "https://models.example/v1": false,
	} {
		if open(t, Config{Endpoint: Endpoint{BaseURL: address}, Model: "m"}).atUsualPort() != want { // nothing is sent
			t.Errorf("%s: want %t", address, want)
		}
	}
}
