package model

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
)

// BenchmarkStream shows that a piece costs the same in a long reply as in a short one.
func BenchmarkStream(b *testing.B) {
	for kind, delta := range map[string]string{
		"text":      `{"content": "подумаю "}`,
		"thoughts":  `{"reasoning_content": "подумаю "}`,
		"details":   `{"reasoning_details": [{"type": "reasoning.text", "text": "подумаю "}]}`,
		"arguments": `{"tool_calls": [{"id": "a", "function": {"name": "page_type", "arguments": "подумаю "}}]}`,
	} {
		for _, pieces := range []int{2000, 20000} {
			b.Run(fmt.Sprintf("%s/%d", kind, pieces), func(b *testing.B) {
				stream := strings.Repeat(`data: {"choices": [{"delta": `+delta+"}]}\n\n", pieces) + "data: [DONE]\n\n"
				server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
					w.Header().Set("Content-Type", "text/event-stream")
					_, _ = io.WriteString(w, stream)
				}))
				defer server.Close()
				s, err := Open(Config{Endpoint: Endpoint{server.URL, "sk-Pine4821gate"}, Model: "mock"}, "en")
				if err != nil {
					b.Fatal(err)
				}
				defer s.Close()
				for b.Loop() {
					if _, err := s.Complete(b.Context(), errand(), func(string) {}); err != nil {
						b.Fatal(err)
					}
				}
				b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*pieces), "ns/piece")
			})
		}
	}
}
