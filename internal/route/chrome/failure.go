package chrome

import (
	"errors"
	"strings"
	"sync"
)

// exitProfileInUse is Chromium's exit status when another browser holds the profile.
const exitProfileInUse = 21

// startFailure says why a browser never answered.
func (p *Process) startFailure() error {
	l, said := p.options.Lang, p.stderr.String()
	status := -1
	select {
	case <-p.exited:
		status = p.command.ProcessState.ExitCode()
	default:
	}
	switch {
	case strings.Contains(said, "Missing X server"), p.options.Headed && !HasDisplay():
		return errors.New(l.F(
			"браузеру негде показать окно (нет дисплея): запустите без --headed",
			"there is no display for the browser's window: run without --headed"))
	case strings.Contains(said, "non-default data directory"):
		return errors.New(l.F(
			"браузер не даёт управлять своим основным профилем: укажите в --profile другую папку",
			"the browser lets no program drive its default profile: give --profile another directory"))
	case strings.Contains(said, "No usable sandbox"):
		return errors.New(l.F(
			"браузер не смог включить свою песочницу: разрешите ему пространства имён пользователя "+
				"или, только в контейнере, добавьте --browser-flag=--no-sandbox",
			"the browser cannot set up its sandbox: allow it user namespaces or, "+
				"in a container only, add --browser-flag=--no-sandbox"))
	// A browser with a window hands over to the one that holds the profile, and exits with 0.
	case !p.profile.temporary && (status == exitProfileInUse || status == 0):
		return p.profile.inUse(l)
	}
	message := l.F(
		"%s не ответил как браузер на основе Chromium: проверьте, что он запускается, или укажите другой в --browser",
		"%s did not answer as a Chromium-based browser does: check that it starts, or name another with --browser",
		p.command.Path)
	return errors.New(message + p.stderr.lastLines())
}

// tail keeps the end of what is written to it.
type tail struct {
	mu   sync.Mutex
	data []byte
}

func (t *tail) Write(b []byte) (int, error) {
	const kept = 8 << 10
	t.mu.Lock()
	defer t.mu.Unlock()
	t.data = append(t.data, b...)
	t.data = t.data[max(0, len(t.data)-kept):]
	return len(b), nil
}

func (t *tail) String() string {
	t.mu.Lock()
	defer t.mu.Unlock()
	return string(t.data)
}

// lastLines gives the last three, each after a line break.
func (t *tail) lastLines() string {
	lines := strings.Split(strings.TrimSpace(t.String()), "\n")
	if lines[0] == "" {
		return ""
	}
	return "\n" + strings.Join(lines[max(0, len(lines)-3):], "\n")
}
