package selftest

import (
	"context"
	"encoding/json"
	"errors"
	"net"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"time"

	"schai.ru/schai-host/internal/frames"
	"schai.ru/schai-host/internal/harness"
	"schai.ru/schai-host/internal/route/chrome"
)

// startElectron runs panel/electron/self-test, which starts the host itself. Requests reach it over loopback, since
// Electron has no stdin on Windows.
func (s Stage) startElectron(
	ctx context.Context, t harness.T, env []string, dir string,
) (*harness.Person, func() *harness.Client) {
	listener, err := net.ListenTCP("tcp4", &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1)})
	if err != nil {
		t.Fatal(err)
	}
	defer listener.Close()

	// A window that another one covers must go on working.
	args := append([]string{"--disable-backgrounding-occluded-windows", "--disable-renderer-backgrounding"},
		s.Browser.Flags...)
	if os.Geteuid() == 0 {
		args = append(args, "--no-sandbox")
	}
	electron, said := exec.Command(s.Browser.Path, append(args, s.ElectronApp)...), &harness.Log{}
	electron.Stderr = said
	electron.Env = append(
		slices.DeleteFunc(env, func(variable string) bool {
			return strings.HasPrefix(variable, "ELECTRON_RUN_AS_NODE=")
		}),
		"SCHAI_HOST="+s.Host, "SCHAI_SELF_TEST_DIR="+dir,
		"SCHAI_SELF_TEST_PORT="+strconv.Itoa(listener.Addr().(*net.TCPAddr).Port))
	process, err := chrome.Start(electron)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if text := said.String(); text != "" {
			t.Logf("Electron's stderr:\n%s", text)
		}
	})
	person := keep(ctx, t, process)

	go func() {
		<-process.Conn.Ended()
		_ = listener.Close()
	}()
	_ = listener.SetDeadline(time.Now().Add(harness.Timeout)) // fails only once it is closed, and then so does the next
	conn, err := listener.AcceptTCP()
	if err != nil {
		t.Fatal(s.Browser.Lang.F("%s не запустил приложение самопроверки",
			"%s did not run the self-test's app", s.Browser.Path))
	}
	t.Cleanup(func() { _ = conn.Close() })
	return person, func() *harness.Client {
		return harness.NewClient(t, &appLink{conn: conn, ended: make(chan error, 1)})
	}
}

// appLink is the [harness.Link] through the app, which adds two notifications of its own.
type appLink struct {
	conn  *net.TCPConn
	log   harness.Log
	ended chan error
}

func (l *appLink) Send(message []byte) error {
	_, err := l.conn.Write(frames.Wrap(message))
	return err
}

func (l *appLink) Receive() ([]byte, error) {
	for {
		message, err := frames.Read(l.conn)
		if err != nil {
			l.ended <- errors.New("the app has gone")
			return nil, err
		}
		var frame struct {
			Method string
			Params struct{ Text string }
		}
		_ = json.Unmarshal(message, &frame) // the client reports a frame that is not JSON
		switch frame.Method {
		case "self_test.log":
			_, _ = l.log.Write([]byte(frame.Params.Text))
		case "self_test.end":
			if frame.Params.Text != "" {
				err = errors.New(frame.Params.Text)
			}
			l.ended <- err
			return nil, net.ErrClosed
		default:
			return message, nil
		}
	}
}

// Close leaves Electron running, so that its tabs can still be asked.
func (l *appLink) Close() error {
	_ = l.conn.CloseWrite() // a broken connection shows in Receive
	select {
	case err := <-l.ended:
		return err
	case <-time.After(harness.Timeout):
		return errors.New("the adapter did not close it")
	}
}

func (l *appLink) Log() string { return l.log.String() }
