//go:build !darwin

package manifest

func quarantined(string) bool { return false }
