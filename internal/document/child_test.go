package document

import (
	"context"
	"errors"
	"os"
	"reflect"
	"runtime"
	"testing"
)

func TestMain(m *testing.M) {
	if !UseParser(misbehave) {
		os.Exit(m.Run())
	}
}

// misbehave does what the file's name says.
func misbehave(_ context.Context, file File) (*Text, error) {
	switch file.Name {
	case "panic":
		panic(string(file.Data))
	case "quote":
		return nil, errors.New(string(file.Data))
	case "lock":
		return nil, ErrLocked
	case "hang":
		select {}
	case "grow":
		held := make([]byte, maxMemory)
		defer runtime.KeepAlive(held)
		select {}
	}
	return &Text{Kind: Plain, Lines: []Line{{Text: string(file.Data)}}}, nil
}

func TestAParserCannotHarmTheHost(t *testing.T) {
	for name, want := range map[string]error{
		"panic": ErrBroken, "quote": ErrBroken, "lock": ErrLocked, "grow": ErrTooHeavy,
	} {
		if _, err := Read(t.Context(), File{Name: name, Data: []byte("secret")}); !errors.Is(err, want) {
			t.Errorf("%s: got %v, want %v", name, err, want)
		}
	}
	text, err := Read(t.Context(), File{Data: []byte("Счёт")})
	if want := (&Text{Kind: Plain, Lines: []Line{{Text: "Счёт"}}}); err != nil || !reflect.DeepEqual(text, want) {
		t.Errorf("got %v, %v", text, err)
	}
}

func TestAParserEndsWithItsContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	go cancel()
	if _, err := Read(ctx, File{Name: "hang"}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestALargeFileIsRefusedUnread(t *testing.T) {
	if _, err := Read(t.Context(), File{Name: "hang", Data: make([]byte, MaxBytes+1)}); !errors.Is(err, ErrTooLarge) {
		t.Errorf("got %v", err)
	}
}
