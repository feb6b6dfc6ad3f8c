package harness

import (
	"errors"
	"io"
	"os/exec"
	"time"

	"schai.ru/schai-host/internal/frames"
)

// ExitGuard tells a host that hangs on its way out from one on a busy machine.
const ExitGuard = 5 * time.Second

// Start runs a command that speaks native-messaging frames on its stdin and stdout.
// It must exit with status 0 when its stdin closes.
func Start(t T, cmd *exec.Cmd) *Client {
	t.Helper()
	stdin, err := cmd.StdinPipe()
	if err != nil {
		t.Fatal(err)
	}
	stdout, theirStdout := io.Pipe()
	p := &process{cmd: cmd, stdin: stdin, stdout: stdout, exited: make(chan error, 1)}
	cmd.Stdout, cmd.Stderr, cmd.WaitDelay = theirStdout, &p.log, ExitGuard
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	go func() {
		p.exited <- cmd.Wait()
		_ = theirStdout.Close()
	}()
	return NewClient(t, p)
}

// process is the [Link] to a child process.
type process struct {
	cmd    *exec.Cmd
	stdin  io.WriteCloser
	stdout *io.PipeReader
	log    Log
	exited chan error
}

func (p *process) Send(message []byte) error {
	_, err := p.stdin.Write(frames.Wrap(message))
	return err
}

func (p *process) Receive() ([]byte, error) { return frames.Read(p.stdout) }

func (p *process) Close() error {
	defer p.stdout.Close()
	_ = p.stdin.Close()
	select {
	case err := <-p.exited:
		return err
	case <-time.After(Scaled(ExitGuard)):
		return errors.Join(errors.New("it kept running after its stdin closed"), p.cmd.Process.Kill())
	}
}

func (p *process) Log() string { return p.log.String() }
