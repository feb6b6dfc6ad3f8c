package chrome

import (
	"os"
	"strings"
)

// noRelaunch keeps a browser in the process that was started. From an administrator's terminal Chrome 138 and later
// would start again without the pipe, and Edge does so under a compatibility layer.
func noRelaunch(system string) []string {
	if system != "windows" {
		return nil
	}
	return []string{"--do-not-de-elevate", "--edge-skip-compat-layer-relaunch"}
}

// basics are the flags of every start.
func basics(profile string) []string {
	args := []string{
		"--user-data-dir=" + profile,
		"--no-first-run",
		"--no-default-browser-check",
		"--disable-search-engine-choice-screen",
		"--hide-crash-restore-bubble",
	}
	if os.Geteuid() == 0 {
		args = append(args, "--no-sandbox") // Chromium does not start as root otherwise.
	}
	return args
}

// arguments builds the browser's command line, less the flags that name the pipe.
func arguments(options Options, profile string) []string {
	args := append(basics(profile),
		"--window-size=1280,900",
		// A window that another one covers must go on working.
		"--disable-background-timer-throttling",
		"--disable-backgrounding-occluded-windows",
		"--disable-renderer-backgrounding",
	)
	// A page restored from the back-forward cache sends no request that the guard could stop.
	disabled := []string{"BackForwardCache", "Translate"}

	if options.Profile == "" {
		// A throwaway profile has nothing to update or sync, and no business with the system's keychain.
		// A lasting one keeps its password store and its security updates as the browser ships them.
		args = append(args,
			"--password-store=basic", "--use-mock-keychain",
			"--disable-background-networking", "--disable-component-update", "--disable-sync",
			"--disable-default-apps", "--disable-component-extensions-with-background-pages",
			"--disable-domain-reliability", "--disable-breakpad", "--no-pings",
		)
		disabled = append(disabled,
			"AutofillServerCommunication", "MediaRouter", "NetworkTimeServiceQuerying", "OptimizationHints")
	}
	if !options.Headed {
		args = append(args, "--headless", "--mute-audio")
		// These would start a renderer for an address bar that nobody sees.
		disabled = append(disabled, "WebUIOmniboxPopup", "WebUIOmniboxAimPopup")
	}
	for _, flag := range options.Flags {
		// The browser heeds only the last of two equal flags, so the lists are joined.
		if features, ok := strings.CutPrefix(flag, "--disable-features="); ok {
			disabled = append(disabled, features)
		} else {
			args = append(args, flag)
		}
	}
	return append(args, "--disable-features="+strings.Join(disabled, ","), "about:blank")
}
