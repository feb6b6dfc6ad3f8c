// Package e2e tests the built binary from outside, against a real Chromium. Run `make test`, or one case with
//
//	go test ./e2e -run TestCases/attach/core/open-tab -v
//
// docs/testing.md describes the rig and the cases.
package e2e
