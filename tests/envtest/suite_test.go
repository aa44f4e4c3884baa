// Package envtest_test runs all reconcilers together against a real API server. See package harness.
package envtest_test

import (
	"testing"

	"skyhook.example/tests/harness"
)

var _ = harness.Suite()

func TestOperator(t *testing.T) { harness.RunSuite(t, "Operator") }
