package command_test

import (
	"strings"
	"testing"

	"k8s.io/cli-runtime/pkg/genericiooptions"

	"skyhook.example/cli/command"
)

func TestNamesItselfAsItWasCalled(t *testing.T) {
	for line, want := range map[string]string{
		"skyhookctl wait --help":                      "&& skyhookctl wait tuning",
		"/usr/bin/kubectl-nodewright wait --help":     "&& kubectl nodewright wait tuning",
		"kubectl-skyhook.exe wait --help":             "Usage:\n  kubectl skyhook wait NODEWRIGHT",
		"kubectl_complete-nodewright deployment-poli": "deployment-policy\t",
	} {
		streams, _, out, errOut := genericiooptions.NewTestIOStreams()
		if exit := command.Run(t.Context(), strings.Fields(line), streams); exit != 0 || !strings.Contains(out.String(), want) {
			t.Errorf("%s: exit %d, and no %q in:\n%s%s", line, exit, want, out, errOut)
		}
	}
}
