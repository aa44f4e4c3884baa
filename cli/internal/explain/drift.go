package explain

import (
	"fmt"

	"skyhook.example/cli/internal/fleet"
	"skyhook.example/operator/api/v1alpha1"
	"skyhook.example/operator/pkg/lifecycle"
	"skyhook.example/operator/pkg/nodestate"
)

// driftOf lists what there is to say of a finished node.
func driftOf(m fleet.Member) (causes []cause) {
	for _, p := range m.Packages {
		c := cause{pkg: p.Name, version: p.Version}
		switch {
		case p.Drift.Cause != "" && p.Drift.Repair == nodestate.RepairDone:
			c.kind = driftedAgain
		case p.Drift.Cause != "":
			c.kind = drifted
		case p.Drift.Doubt != "":
			c.kind = unchecked
		default:
			continue
		}
		causes = append(causes, c)
	}
	if m.Checking() {
		causes = append(causes, cause{kind: checking})
	}
	if m.Hold != nil {
		causes = append(causes, cause{kind: held, hold: m.Hold})
	}
	return causes
}

func (e *explainer) aboutDrift(c cause, members []fleet.Member) *finding {
	if c.kind == checking {
		return &finding{Reason: "Checking", Message: subject(members, "is", "are") + " being checked for drift."}
	}
	name, subject := e.rollout.Name, fmt.Sprintf("Package %s:%s", c.pkg, c.version)
	logs := remedy{"Read the check's output", e.Suggest("package", "logs", c.pkg, "--nodewright", name, "--node", members[0].Node.Name, "--stage", string(lifecycle.StageCheck))}
	check := e.Suggest("check", name)
	f := &finding{Reason: v1alpha1.ConditionDrifted, NeedsAction: true, Details: details(members, func(m fleet.Member) string { return c.packageOn(m).Drift.Cause })}
	switch drift := e.rollout.Spec.Drift; {
	case c.kind == unchecked:
		f.Reason, f.Message = string(v1alpha1.ActionCheckInconclusive), fmt.Sprintf("%s could not be checked for drift on %s.", subject, where(members))
		f.Details = details(members, func(m fleet.Member) string { return c.packageOn(m).Drift.Doubt })
		f.Commands = []remedy{logs, {"Check again", check}}
	case c.kind == driftedAgain:
		f.Reason, f.Message = "RepairDidNotHold", fmt.Sprintf("%s has drifted again on %s since its repair, so it is not repaired again.", subject, where(members))
		f.Commands = []remedy{logs, {"Stop whatever undoes it, put the host right, and check again", check}}
	case drift != nil && drift.Action == v1alpha1.DriftRepair:
		f.NeedsAction, f.Commands = false, []remedy{logs}
		f.Message = fmt.Sprintf("%s has drifted on %s, and is to be repaired under the budget and the windows.", subject, where(members))
	default:
		f.Message = fmt.Sprintf("%s has drifted on %s. That is only reported.", subject, where(members))
		f.Commands = []remedy{logs, e.editSpec("To have it run again there, set spec.drift.action to Repair"), {"Or put the host right, and check again", check}}
	}
	return f
}
