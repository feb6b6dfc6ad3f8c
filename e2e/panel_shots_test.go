package e2e

import (
	"os"
	"path/filepath"
	"testing"

	"schai.ru/schai-host/internal/rig"
)

// shoot saves the panel as it is, light and dark at 360 px, into the folder that $RIG_SHOTS names, if any.
func shoot(t *testing.T, p rig.Panel, name string) {
	t.Helper()
	dir := os.Getenv("RIG_SHOTS")
	if dir == "" {
		return
	}
	language, _ := p.Eval(t, "document.documentElement.lang").(string)
	p.Session(t, func(send func(string, rig.Args, any)) {
		send("Emulation.setDeviceMetricsOverride", rig.Args{
			"width": 360, "height": 640, "deviceScaleFactor": 1, "mobile": false,
		}, nil)
		for _, scheme := range []string{"light", "dark"} {
			features := []rig.Args{{"name": "prefers-color-scheme", "value": scheme}}
			send("Emulation.setEmulatedMedia", rig.Args{"features": features}, nil)
			p.Eval(t, "new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))")
			var shot struct{ Data []byte }
			send("Page.captureScreenshot", nil, &shot)
			path := filepath.Join(dir, name+"-"+language+"-"+scheme+".png")
			if err := os.WriteFile(path, shot.Data, 0o600); err != nil {
				t.Fatal(err)
			}
		}
	})
}
