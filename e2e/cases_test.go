package e2e

import (
	"testing"

	"schai.ru/schai-host/internal/rig"
)

func TestMain(m *testing.M) { rig.Main(m) }

// TestCases plays testdata/cases over each route.
func TestCases(t *testing.T) {
	t.Run("attach", func(t *testing.T) { rig.RunCases(t, rig.Attach{}) })
	t.Run("relay", func(t *testing.T) { rig.RunCases(t, rig.Relay{}) })
}
