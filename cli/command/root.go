// Package command assembles skyhookctl.
package command

import (
	"github.com/spf13/cobra"
	"k8s.io/cli-runtime/pkg/genericiooptions"

	"skyhook.example/cli/internal/authoring"
	"skyhook.example/operator/pkg/version"
)

// New returns the root command. It prints no errors: the caller does, on one line.
func New(streams genericiooptions.IOStreams) *cobra.Command {
	root := &cobra.Command{
		Use:           "skyhookctl",
		Short:         "Build Skyhook packages and follow their rollout",
		Version:       version.Version,
		SilenceUsage:  true,
		SilenceErrors: true,
	}
	root.SetIn(streams.In)
	root.SetOut(streams.Out)
	root.SetErr(streams.ErrOut)

	packages := &cobra.Command{
		Use:   "package",
		Short: "Work with packages",
		Args:  cobra.NoArgs,
		RunE:  func(cmd *cobra.Command, _ []string) error { return cmd.Help() },
	}
	packages.AddCommand(authoring.Commands()...)
	root.AddCommand(packages)
	return root
}
