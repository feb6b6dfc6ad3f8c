// Package e2e tests the built binary from outside, against a real Chromium. Run `make test`, or one case with
//
//	go test ./e2e -run TestCases/attach/core/open-tab -v
//
// internal/rig describes the rig, and testdata/cases/README.md the cases.
package e2e
