// Package authoring holds the commands for people who write packages. None of them needs a cluster.
package authoring

import (
	"fmt"

	"github.com/spf13/cobra"
)

// Commands returns init, lint and build, to be added under `package`.
func Commands() []*cobra.Command {
	return []*cobra.Command{newInit(), newLint(), newBuild()}
}

func oneDirectory(cmd *cobra.Command, args []string) error {
	if len(args) != 1 || args[0] == "" {
		return fmt.Errorf("give one package directory: %s", cmd.UseLine())
	}
	return nil
}

// report prints a line of a command's result. Cobra's own Printf falls back to stderr.
func report(cmd *cobra.Command, format string, args ...any) {
	_, _ = fmt.Fprintf(cmd.OutOrStdout(), format+"\n", args...)
}
