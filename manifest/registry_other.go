//go:build !windows

package manifest

func userRegistry() registry { return nil }
