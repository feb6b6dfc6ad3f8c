package manifest

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"schai.ru/schai-host/internal/frames"
)

const (
	// helloTimeout allows for an antivirus that inspects a new program before it may start.
	helloTimeout = 20 * time.Second
	// maxComplaint is how many characters of a failed host's stderr are quoted.
	maxComplaint = 400
)

// greet starts the binary as a browser would, says hello, and returns the version that it names.
func (in *installer) greet(ctx context.Context, path string) (version string, err error) {
	unanswered := in.errorf("нет ответа за %v", "no answer in %v", helloTimeout)
	ctx, cancel := context.WithTimeoutCause(ctx, helloTimeout, unanswered)
	defer cancel()
	cmd := exec.CommandContext(ctx, path, origin)
	if in.os == windows {
		cmd.Args = append(cmd.Args, "--parent-window=0")
	}
	var complaint strings.Builder
	cmd.Dir, cmd.Stderr, cmd.WaitDelay = filepath.Dir(path), &complaint, time.Second
	stdin, inErr := cmd.StdinPipe()
	stdout, outErr := cmd.StdoutPipe()
	if err := cmp.Or(inErr, outErr); err != nil {
		return "", err
	}
	if err := cmd.Start(); err != nil {
		return "", err
	}
	context.AfterFunc(ctx, func() { _ = stdout.Close() }) // a child of a killed host may hold the pipe open

	_, _ = stdin.Write(frames.Wrap([]byte(`{"id":1,"method":"hello"}`))) // a host that has exited shows below
	version, err = in.readGreeting(stdout)
	if ctx.Err() != nil {
		err = context.Cause(ctx)
	}
	_ = stdin.Close()
	// As a browser does, allow two seconds to exit.
	defer time.AfterFunc(2*time.Second, cancel).Stop()
	exit := cmd.Wait()
	if errors.Is(err, io.EOF) {
		err = in.errorf("программа завершилась (%v)", "it ended (%v)", cmp.Or(exit, errors.New("exit status 0")))
	}
	if said := strings.TrimSpace(complaint.String()); err != nil && said != "" {
		err = fmt.Errorf("%w: %.*s", err, maxComplaint, said)
	}
	return version, err
}

func (in *installer) readGreeting(stdout io.Reader) (string, error) {
	garbled := in.errorf("в stdout не кадр протокола", "its stdout holds something other than a frame")
	for {
		frame, err := frames.Read(stdout)
		if errors.Is(err, io.EOF) {
			return "", err
		}
		var reply struct {
			Method string
			Result struct {
				Protocol int
				Version  string
			}
			Error *struct{ Message string }
		}
		if err != nil || json.Unmarshal(frame, &reply) != nil {
			return "", garbled
		}
		switch {
		case reply.Method != "":
			continue
		case reply.Error != nil:
			return "", errors.New(reply.Error.Message)
		case reply.Result.Protocol != 1:
			return "", in.errorf("незнакомая версия протокола: %d",
				"it speaks an unknown protocol, %d", reply.Result.Protocol)
		}
		return reply.Result.Version, nil
	}
}
