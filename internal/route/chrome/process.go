// Package chrome starts a browser of the host's own. Call [Launch], speak CDP over the Conn of the [Process]
// that it returns, and close that: no debugging port is opened, and no process or temporary profile stays.
package chrome

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"sync"
	"time"

	"github.com/chromedp/chromedp"

	"schai.ru/schai-host/internal/cdp"
	"schai.ru/schai-host/internal/lang"
)

const (
	startLimit = 30 * time.Second
	// saveLimit is how long a browser may take to write a lasting profile's cookies before it is killed.
	saveLimit = 5 * time.Second
)

// Options say which browser to start, and how.
type Options struct {
	// Path is the browser's executable; if empty, it is found among those installed.
	Path string
	// Profile is a directory that keeps logins; if empty, a temporary one is used.
	Profile string
	Headed  bool
	// Flags are added to the browser's command line, and outrank ours.
	Flags []string
	// Lang is the language of errors.
	Lang lang.Lang
}

// Process is a running browser.
type Process struct {
	Conn *cdp.Conn

	options  Options
	profile  profile
	command  *exec.Cmd
	family   family
	requests *os.File
	stderr   tail
	exited   chan struct{}
	close    func() error
}

// Launch starts a browser on about:blank and returns once that tab answers. ctx bounds only the start.
func Launch(ctx context.Context, options Options) (*Process, error) {
	l := options.Lang
	path, profile, err := prepare(options)
	if err != nil {
		return nil, err
	}
	p := &Process{options: options, profile: profile}
	command := exec.Command(path, arguments(options, profile.dir)...)
	command.Stderr = &p.stderr
	if err := p.start(command); err != nil {
		err = fmt.Errorf("%s: %w", l.F("не удалось запустить браузер", "cannot start the browser"), err)
		return nil, errors.Join(err, p.profile.discard())
	}
	if err := p.awaitAnswer(ctx); err != nil {
		p.family.kill()
		return nil, errors.Join(err, p.Close())
	}
	return p, nil
}

// prepare finds the browser, and makes the profile ready for it.
func prepare(options Options) (path string, p profile, err error) {
	l := options.Lang
	if path, err = Locate(options.Path, l); err != nil {
		return "", p, err
	}
	snap := snapAt(path)
	if err := snap.admits(options.Profile, l); err != nil {
		return "", p, err
	}
	if p, err = openProfile(options.Profile, snap.data()); err != nil {
		reason := l.F("не удалось подготовить профиль браузера", "cannot prepare the browser's profile")
		err = fmt.Errorf("%s: %w", reason, err)
	}
	return path, p, err
}

// Start runs a browser over the pipe with a command line and a profile that are wholly the caller's.
func Start(command *exec.Cmd) (*Process, error) {
	p := &Process{}
	return p, p.start(command)
}

func (p *Process) start(command *exec.Cmd) error {
	browserIn, requests, err := os.Pipe()
	if err != nil {
		return err
	}
	defer browserIn.Close()
	replies, browserOut, err := os.Pipe()
	if err != nil {
		return errors.Join(err, requests.Close())
	}
	defer browserOut.Close()

	p.command, p.exited, p.close = command, make(chan struct{}), sync.OnceValue(p.shutDown)
	command.Args = slices.Insert(command.Args, 1, append(noRelaunch(runtime.GOOS), "--remote-debugging-pipe")...)
	p.command.WaitDelay = 50 * time.Millisecond // The crash handler holds stderr a little longer than the browser.
	if p.family, err = startFamily(p.command, browserIn, browserOut); err != nil {
		return errors.Join(err, requests.Close(), replies.Close())
	}
	p.requests, p.Conn = requests, cdp.NewConn(chromedp.NewPipeConn(replies, requests))
	go func() {
		_ = p.command.Wait() // startFailure reads the outcome from ProcessState.
		close(p.exited)
	}()
	return nil
}

// Profile is the user data directory of a browser from [Launch].
func (p *Process) Profile() string { return p.profile.dir }

func (p *Process) awaitExit(limit time.Duration) {
	select {
	case <-p.exited:
	case <-time.After(limit):
	}
}

// Close ends the browser and removes a temporary profile. A browser on a lasting profile is first
// given time to save it. Close may be called more than once.
func (p *Process) Close() error { return p.close() }

func (p *Process) shutDown() error {
	if p.profile.temporary {
		p.family.kill()
	}
	// A browser whose pipe has closed quits in good order.
	err := p.requests.Close()
	p.awaitExit(saveLimit)
	p.family.kill()
	<-p.exited
	p.family.release()
	_ = p.Conn.Close() // half of it is closed already
	return errors.Join(err, p.profile.discard())
}
