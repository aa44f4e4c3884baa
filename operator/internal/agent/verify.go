package agent

import (
	"context"
	"errors"

	"skyhook.example/operator/internal/agent/process"
)

// driftError holds a run's failures when at least one is a check that ran to its end and said no.
type driftError struct{ error }

func (d driftError) Unwrap() error { return d.error }

func isDrift(err error) bool {
	_, drifted := errors.AsType[driftError](err)
	return drifted
}

// verify runs checks against the host as it is. Laying root_dir would hide the drift that it looks for.
func (r *run) verify(ctx context.Context) error {
	s, err := r.loadStage()
	if err != nil {
		return err
	}
	s.previousVersion = s.store.VersionBefore(s.config.Name, s.config.Version)
	var refusals, unanswered []error
	for _, mode := range r.verified {
		for _, step := range s.config.Modes[mode] {
			err := s.runStep(ctx, mode, step)
			if failure, ran := errors.AsType[*process.Failure](err); ran && failure.Signal == 0 {
				refusals = append(refusals, err)
			} else {
				unanswered = append(unanswered, err)
			}
		}
	}
	if len(refusals) > 0 {
		return driftError{errors.Join(append(refusals, unanswered...)...)}
	}
	return errors.Join(unanswered...)
}
