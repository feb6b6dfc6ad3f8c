package main

import (
	"errors"
	"os"

	"schai.ru/schai-host/internal/agent"
	"schai.ru/schai-host/internal/lang"
	"schai.ru/schai-host/internal/settings"
)

// agentConfig reads the settings afresh, so that a change holds from the next question on.
func agentConfig(l lang.Lang) (agent.Config, error) {
	loaded, err := settings.Load()
	if failure, ok := errors.AsType[*settings.Error](err); ok {
		err = errors.New(failure.In(l))
	}
	return agent.Config{Model: loaded.Model.Over(os.Getenv), ReadingSteps: loaded.ReadingSteps, ActingSteps: loaded.ActingSteps}, err
}
