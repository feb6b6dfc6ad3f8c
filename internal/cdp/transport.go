package cdp

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"

	"github.com/coder/websocket"
)

// maxMessage bounds what one message of the browser may take in memory.
const maxMessage = 256 << 20

// Pipe frames messages as --remote-debugging-pipe does: each ends with a zero byte.
func Pipe(stream io.ReadWriteCloser) Transport {
	return pipe{stream, bufio.NewReaderSize(stream, 64<<10)}
}

type pipe struct {
	stream io.ReadWriteCloser
	reader *bufio.Reader
}

func (p pipe) Read() ([]byte, error) {
	message, err := p.reader.ReadBytes(0)
	if err != nil {
		return nil, err
	}
	return message[:len(message)-1], nil
}

func (p pipe) Write(message []byte) error {
	_, err := p.stream.Write(append(message, 0))
	return err
}

func (p pipe) Close() error { return p.stream.Close() }

// Dial connects to a browser's debugging port, given as http://HOST:PORT or as its ws:// address.
func Dial(ctx context.Context, address string) (Transport, error) {
	// The port is spoken to directly, whatever proxy the environment names.
	client := &http.Client{Transport: &http.Transport{DisableKeepAlives: true, ReadBufferSize: 64 << 10}}
	parsed, err := url.Parse(address)
	if err != nil || parsed.Host == "" {
		return nil, errors.New("not an address like http://127.0.0.1:9222")
	}
	if parsed.Scheme == "http" || parsed.Scheme == "https" {
		if address, err = socketAddress(ctx, client, parsed.JoinPath("json", "version").String()); err != nil {
			return nil, err
		}
	}
	conn, _, err := websocket.Dial(ctx, address, &websocket.DialOptions{HTTPClient: client}) //nolint:bodyclose // Dial closes it
	if err != nil {
		return nil, err
	}
	conn.SetReadLimit(maxMessage)
	return socket{conn}, nil
}

func socketAddress(ctx context.Context, client *http.Client, versionURL string) (string, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, versionURL, nil)
	if err != nil {
		return "", err
	}
	response, err := client.Do(request)
	if err != nil {
		return "", err
	}
	defer func() { _ = response.Body.Close() }()
	var version struct {
		Address string `json:"webSocketDebuggerUrl"`
	}
	if json.NewDecoder(io.LimitReader(response.Body, 1<<20)).Decode(&version) != nil || version.Address == "" {
		return "", fmt.Errorf("/json/version gave no debugger (%s); pass the ws:// address from the profile's DevToolsActivePort", response.Status)
	}
	return version.Address, nil
}

type socket struct{ conn *websocket.Conn }

func (s socket) Read() ([]byte, error) {
	_, message, err := s.conn.Read(context.Background())
	return message, err
}

func (s socket) Write(message []byte) error {
	return s.conn.Write(context.Background(), websocket.MessageText, message)
}

func (s socket) Close() error { return s.conn.CloseNow() }
