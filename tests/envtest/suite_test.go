// Package envtest_test runs all reconcilers together against a real API server. See package harness.
package envtest_test

import (
	"testing"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"skyhook.example/tests/harness"
)

var _ = harness.Suite()

func TestOperator(t *testing.T) {
	RegisterFailHandler(Fail)
	RunSpecs(t, "Operator")
}
