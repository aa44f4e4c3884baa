// Package explain says why a rollout is not finished, and which command would move it on.
package explain

import (
	"context"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"skyhook.example/cli/internal/fleet"
	"skyhook.example/cli/internal/session"
	"skyhook.example/cli/internal/ui"
)

// explanation is the command's result.
type explanation struct {
	NodeWright string `json:"nodeWright"`
	Node       string `json:"node,omitempty"`
	Summary    string `json:"summary"`
	// Findings start with those that need a person.
	Findings []finding `json:"findings"`
}

// finding is one reason, shared by some nodes or by the whole rollout.
type finding struct {
	Reason      string   `json:"reason"`
	NeedsAction bool     `json:"needsAction"`
	Message     string   `json:"message"`
	Details     []string `json:"details,omitempty"`
	Nodes       []string `json:"nodes,omitempty"`
	Commands    []remedy `json:"commands,omitempty"`
}

type remedy struct {
	Purpose string `json:"purpose"`
	Command string `json:"command"`
}

// Command is `explain`.
func Command(s *session.Session) *cobra.Command {
	return &cobra.Command{
		Use:   "explain NODEWRIGHT [NODE]",
		Short: "Say why a rollout is not finished, and what would move it on",
		Long: `Make the operator's own decisions again, and say in plain sentences what each node waits for or failed at. It ends with commands to paste.
With a node, it explains that node and those that it waits for. It changes nothing.`,
		Example:           "  skyhookctl explain tuning\n  skyhookctl explain tuning gpu-7",
		Args:              session.Args(1, 2),
		ValidArgsFunction: session.CompleteArgs(s.NodeWrightNames, s.NodeNames),
		RunE: func(cmd *cobra.Command, args []string) error {
			result, err := explain(cmd.Context(), s, args[0], append(args, "")[1])
			if err != nil {
				return err
			}
			if s.Format.Structured() {
				return s.Out.Document(s.Format, result)
			}
			result.print(s.Out)
			return nil
		},
	}
}

func explain(ctx context.Context, s *session.Session, name, node string) (explanation, error) {
	cluster, err := s.Connect(ctx)
	if err != nil {
		return explanation{}, err
	}
	snapshot, err := fleet.Load(ctx, cluster)
	if err != nil {
		return explanation{}, err
	}
	rollouts := snapshot.Rollouts(name)
	if len(rollouts) == 0 {
		return explanation{}, s.NotFound(name)
	}
	if _, exists := snapshot.Index(node); node != "" && !exists {
		return explanation{}, fmt.Errorf("node %q not found; `%s` lists the NodeWright's nodes", node, s.Suggest("node", "list", "--nodewright", name))
	}
	e := &explainer{Session: s, snapshot: snapshot, rollout: rollouts[0]}
	// The operator may run outside the cluster, or out of this user's sight.
	e.operator, _ = cluster.Operator(ctx)
	return e.explain(node), nil
}

func (e explanation) print(out *ui.Printer) {
	out.Line(ui.Span{Text: e.Summary, Style: ui.Bold})
	for _, f := range e.Findings {
		out.Blank()
		out.Paragraph("- ", f.Message)
		for _, detail := range f.Details {
			out.Paragraph("    ", detail)
		}
	}
	needed := slices.ContainsFunc(e.Findings, func(f finding) bool { return f.NeedsAction })
	var remedies []remedy
	for _, f := range e.Findings {
		for _, r := range f.Commands {
			if f.NeedsAction == needed && !slices.ContainsFunc(remedies, func(other remedy) bool { return other.Command == r.Command }) {
				remedies = append(remedies, r)
			}
		}
	}
	if len(remedies) == 0 {
		return
	}
	heading := "It goes on by itself."
	if needed {
		heading = "To move it on:"
	}
	out.Blank()
	out.Line(ui.Span{Text: heading, Style: ui.Bold})
	for _, r := range remedies {
		out.Line(ui.Span{Text: "  # " + r.Purpose, Style: ui.Faint})
		out.Line(ui.Span{Text: "  " + r.Command, Style: ui.Cyan})
	}
}
