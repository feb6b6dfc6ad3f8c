package ipc

import (
	"errors"
	"io"
	"net"
	"path/filepath"
	"strings"
	"testing"
)

func listen(t *testing.T, home string) net.Listener {
	t.Helper()
	listener, err := Listen(home)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		_ = listener.Close()
		Remove(home)
	})
	go func() {
		for {
			conn, err := listener.Accept()
			if err != nil {
				return
			}
			go func() {
				defer conn.Close()
				_, _ = io.Copy(conn, conn)
			}()
		}
	}()
	return listener
}

func wantEcho(t *testing.T, home string) {
	t.Helper()
	conn, err := Dial(t.Context(), home)
	if err != nil {
		t.Fatal(err)
	}
	defer conn.Close()
	sent := strings.Repeat("Привет\r\n\x1a", 20_000) // more than any buffer on the way
	go func() { _, _ = io.WriteString(conn, sent) }()
	got := make([]byte, len(sent))
	if _, err := io.ReadFull(conn, got); err != nil || string(got) != sent {
		t.Fatalf("the echo differs: %v", err)
	}
}

func wantDialError(t *testing.T, home string, want error) {
	t.Helper()
	if _, err := Dial(t.Context(), home); !errors.Is(err, want) {
		t.Fatalf("Dial gave %v, want %v", err, want)
	}
}

func TestOneHostAtATimeHasTheChannel(t *testing.T) {
	for name, folder := range map[string]string{"short": "Анна", "too long for a socket": strings.Repeat("я", 100)} {
		t.Run(name, func(t *testing.T) {
			home := filepath.Join(newHome(t), folder)
			wantDialError(t, home, ErrNobody)
			first := listen(t, home)
			if _, err := Listen(home); !errors.Is(err, ErrTaken) {
				t.Fatalf("a second Listen gave %v", err)
			}
			wantEcho(t, home)
			wantDialError(t, home+"-other", ErrNobody)

			_ = first.Close()
			wantDialError(t, home, ErrNobody)
			listen(t, home)
			wantEcho(t, home)
		})
	}
}
