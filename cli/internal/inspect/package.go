package inspect

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"skyhook.example/cli/internal/session"
	"skyhook.example/cli/internal/ui"
	"skyhook.example/operator/api/v1alpha1"
	"skyhook.example/operator/pkg/nodestate"
)

type placedEntry struct {
	NodeName string `json:"nodeName"`
	v1alpha1.PackageStatus
}

type packageStatus struct {
	*session.Session
	nodeWright string
	patterns   []string
}

// PackageStatus is `package status`.
func PackageStatus(s *session.Session) *cobra.Command {
	o := packageStatus{Session: s}
	cmd := &cobra.Command{
		Use:               "status PACKAGE --nodewright NAME",
		Short:             "Show a package's stage and state on each node",
		Long:              "Show every entry that nodes hold for a package, at any version.",
		Example:           "  skyhookctl package status driver --nodewright gpu --node 'gpu-.*' -o wide",
		Args:              session.Args(1, 1),
		ValidArgsFunction: session.CompleteArgs(s.PackageNames),
		RunE:              func(cmd *cobra.Command, args []string) error { return o.run(cmd.Context(), args[0]) },
	}
	s.NodeWrightFlag(cmd, &o.nodeWright, session.Required)
	s.NodeFlag(cmd, &o.patterns)
	return cmd
}

func (o packageStatus) run(ctx context.Context, name string) error {
	cluster, nw, err := o.ConnectTo(ctx, o.nodeWright)
	if err != nil {
		return err
	}
	nodes, err := cluster.MatchingNodes(ctx, o.patterns)
	if err != nil {
		return err
	}
	rows := []placedEntry{}
	for _, node := range nodes {
		state := nodestate.Read(node, nw.Name)
		if state.EntriesErr != nil {
			warnUnreadable(o.Session, node.Name, state)
		}
		for _, entry := range sortedEntries(state.Entries) {
			if entry.Name == name {
				rows = append(rows, placedEntry{node.Name, entry})
			}
		}
	}
	if _, inSpec := nw.Spec.Packages[name]; !inSpec && len(rows) == 0 {
		o.Warnf("%v", session.NoSuchPackage(nw, name))
	}
	switch {
	case len(nodes) == 0 && len(o.patterns) > 0:
		return o.Empty(rows, session.NoNodesMatched)
	case len(rows) == 0:
		return o.Empty(rows, "No package status found")
	case o.Format.Structured():
		return o.Out.Document(o.Format, rows)
	}
	o.printTable(nw, rows)
	return nil
}

func (o packageStatus) printTable(nw *v1alpha1.NodeWright, rows []placedEntry) {
	var packages []string
	for _, name := range slices.Sorted(maps.Keys(nw.Spec.Packages)) {
		packages = append(packages, name+":"+nw.Spec.Packages[name].Version)
	}
	headings := []string{"NODE", "PACKAGE", "VERSION", "STAGE", "STATE"}
	if o.Format == ui.FormatWide {
		headings = append(headings, "RESTARTS", "IMAGE")
	}
	table := ui.NewTable(headings...)
	for _, row := range rows {
		table.Add(ui.Cells(row.NodeName, row.Name, row.Version, string(row.Stage), string(row.State), fmt.Sprint(row.Restarts), row.Image)...)
	}
	o.Out.Linef("NodeWright: %s\nPackages: %s\n", nw.Name, strings.Join(packages, ", "))
	o.Out.Lines(table.Lines())
}
