package main

import (
	"os"

	"schai.ru/schai-host/internal/agent"
	"schai.ru/schai-host/internal/lang"
)

// agentConfig reads the settings afresh, so that a change holds from the next question on.
func agentConfig(l lang.Lang) (agent.Config, error) {
	loaded, err := currentSettings(l)
	return agent.Config{
		Model: loaded.Model.Over(os.Getenv), ReadingSteps: loaded.ReadingSteps, ActingSteps: loaded.ActingSteps,
	}, err
}
