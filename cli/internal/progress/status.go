package progress

import (
	"context"
	"fmt"
	"reflect"

	"github.com/spf13/cobra"

	"skyhook.example/cli/internal/fleet"
	"skyhook.example/cli/internal/session"
	"skyhook.example/cli/internal/ui"
)

const noNodeWrights = "No NodeWrights found"

// Status is `status`.
func Status(s *session.Session) *cobra.Command {
	var watch bool
	cmd := &cobra.Command{
		Use:   "status [NODEWRIGHT]",
		Short: "Show how far rollouts have come",
		Long: `Show every rollout at a glance, or one with all its nodes: progress in each compartment, the nodes in flight, failures, and the time left.
The time left appears once a node has finished, and assumes that the rest take as long at the same concurrency.
With --watch and a name, it exits 0 once the current generation is complete. Into a pipe or a file, it prints the lines that change.`,
		Example:           "  skyhookctl status\n  skyhookctl status tuning --watch",
		Args:              session.Args(0, 1),
		ValidArgsFunction: session.CompleteArgs(s.NodeWrightNames),
		RunE: func(cmd *cobra.Command, args []string) error {
			cluster, err := s.Connect(cmd.Context())
			if err != nil {
				return err
			}
			o := &statusCommand{renderer: renderer{s, len(args) == 0}, cluster: cluster}
			if !o.overview {
				o.name = args[0]
			}
			if watch {
				return o.watch(cmd.Context())
			}
			return o.once(cmd.Context())
		},
	}
	cmd.Flags().BoolVarP(&watch, "watch", "w", false, "keep it up to date")
	return cmd
}

type statusCommand struct {
	renderer
	cluster *session.Cluster
	name    string
}

func (o *statusCommand) look(snapshot *fleet.Snapshot) (views []view, finished bool, err error) {
	views = []view{}
	for _, r := range snapshot.Rollouts(o.name) {
		views, finished = append(views, newView(r, snapshot.Now)), !o.overview && r.Finished()
	}
	if len(views) == 0 && !o.overview {
		return nil, false, o.NotFound(o.name)
	}
	return views, finished, nil
}

func (o *statusCommand) once(ctx context.Context) error {
	snapshot, err := fleet.Load(ctx, o.cluster)
	if err != nil {
		return err
	}
	views, _, err := o.look(snapshot)
	switch {
	case err != nil:
		return err
	case len(views) == 0:
		return o.Empty(views, noNodeWrights)
	case snapshot.LedgerErr != nil:
		o.Warnf("%v", snapshot.LedgerErr)
	}
	if o.Format.Structured() {
		return o.document(views)
	}
	o.Out.Lines(o.all(views))
	return nil
}

func (o *statusCommand) document(views []view) error {
	if o.overview {
		return o.Out.Document(o.Format, views)
	}
	return o.Out.Document(o.Format, views[0])
}

func (o *statusCommand) watch(ctx context.Context) error {
	screen, log := o.Out.Screen(), &changes{renderer: o.renderer}
	live := o.Out.Terminal() && !o.Format.Structured()
	var shown []view
	err := fleet.Follow(ctx, o.cluster, fleet.Observer{
		Snapshot: func(snapshot *fleet.Snapshot) (finished bool, err error) {
			views, finished, err := o.look(snapshot)
			switch {
			case err != nil:
			case live && finished:
				screen.Erase()
				o.Out.Lines(o.all(views))
			case live:
				screen.Draw(o.all(views))
			case !o.Format.Structured():
				log.print(views, snapshot.Now)
			case !reflect.DeepEqual(views, shown):
				if o.Format == ui.FormatYAML {
					o.Out.Linef("---")
				}
				err = o.document(views)
			}
			shown = views
			return finished, err
		},
		Lost: func(err error) {
			if live {
				screen.Erase()
			}
			warnLost(o.Session, err)
		},
	})
	switch {
	case err == nil || ctx.Err() == nil:
		return err
	case o.overview:
		return nil // it has no other end
	}
	return fmt.Errorf("stopped watching before NodeWright %q was complete; its rollout goes on", o.name)
}

func warnLost(s *session.Session, err error) {
	s.Warnf("lost the cluster, and will keep trying: %v", err)
}
