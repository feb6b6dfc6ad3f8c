package chrome

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"runtime"
	"slices"
)

// Login opens the lasting profile in an ordinary window for the person, and returns when they quit the browser.
// No debugger is attached: some sites refuse to sign in a browser that has one. The address may be empty.
func Login(ctx context.Context, options Options, address string) error {
	l := options.Lang
	path, profile, err := prepare(options)
	if err != nil {
		return err
	}
	args := slices.Concat(noRelaunch(runtime.GOOS), basics(profile.dir), options.Flags)
	if address != "" {
		args = append(args, address)
	}
	var stderr tail
	command := exec.CommandContext(ctx, path, args...)
	command.Stderr, command.WaitDelay = &stderr, saveLimit
	command.Cancel = func() error { return command.Process.Signal(os.Interrupt) } // It then saves its cookies.
	err = command.Run()

	switch status := command.ProcessState.ExitCode(); {
	case ctx.Err() != nil:
		return context.Cause(ctx)
	// A browser with a window hands over to the one that holds the profile, and exits with 0.
	case status == exitProfileInUse, status == 0 && profile.locked():
		return profile.inUse(l)
	case status == 0:
		return nil
	case !HasDisplay():
		return errors.New(l.F("браузеру негде показать окно: нет дисплея",
			"there is no display for the browser's window"))
	}
	return errors.New(l.F("%s завершился с ошибкой: %v", "%s has failed: %v", path, err) + stderr.lastLines())
}
