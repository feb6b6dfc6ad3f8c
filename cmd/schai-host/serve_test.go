package main

import (
	"bytes"
	"encoding/binary"
	"strings"
	"testing"

	"schai.ru/schai-host/internal/rig"
)

const extensionOrigin = "chrome-extension://abcdefghijklmnopabcdefghijklmnop/"

func TestBrowserStartsTheRelay(t *testing.T) {
	host := rig.Start(t, rig.Command(t, extensionOrigin, "--parent-window=1234"))
	host.Send(t, "begin", nil)
	host.Await(t, "a question for the panel", func(f rig.Frame) bool { return f.Method == "relay.tab" })
	host.Close(t)
}

func TestBrokenSettingsReachThePanel(t *testing.T) {
	cmd := rig.Command(t, extensionOrigin)
	cmd.Env = append(append(cmd.Env, "LC_ALL=C"), rig.Env(t, `closed = ["example.com`, rig.Defaults)...)
	var frames []byte
	for _, message := range []string{`{"method":"relay.closed"}`, `{"id":"first","method":"hello"}`} {
		frames = append(binary.NativeEndian.AppendUint32(frames, uint32(len(message))), message...)
	}
	cmd.Stdin = bytes.NewReader(frames)

	out, err := cmd.Output()
	if exitStatus(err) != exitUsage || len(out) < 4 || int(binary.NativeEndian.Uint32(out)) != len(out)-4 {
		t.Fatalf("got %q, %v", out, err)
	}
	for _, want := range []string{`"id":"first"`, `"code":"internal"`, "settings.toml, line 2"} {
		if !strings.Contains(string(out), want) {
			t.Errorf("no %s in %s", want, out[4:])
		}
	}
}

func TestMissingBrowserIsAnErrorReply(t *testing.T) {
	host := rig.Start(t, rig.Command(t, "serve", "--lang=en", "--browser=no-such-browser"))
	if reply := host.Call(t, "page_read", nil); !strings.Contains(reply.Message(), "no-such-browser is missing") {
		t.Errorf("got %s", reply.Raw)
	}
	if reply := host.Call(t, "hello", nil); reply.Code() != "ok" {
		t.Errorf("the session did not go on: %s", reply.Raw)
	}
	host.Close(t)
}
