package explain

import (
	"fmt"
	"slices"

	"skyhook.example/cli/internal/fleet"
	"skyhook.example/operator/api/v1alpha1"
	"skyhook.example/operator/pkg/lifecycle"
	"skyhook.example/operator/pkg/nodestate"
)

// Bounds on what one finding spells out. The next call of explain shows the rest.
const (
	maxDetails        = 3
	maxNodesInCommand = 20
)

func (c cause) packageOn(m fleet.Member) lifecycle.PackageStanding {
	return m.Packages[slices.IndexFunc(m.Packages, func(p lifecycle.PackageStanding) bool { return p.Name == c.pkg })]
}

func (e *explainer) rerun(pkg string, stage v1alpha1.Stage, members []fleet.Member) string {
	args := []string{"package", "rerun", pkg, "--nodewright", e.rollout.Name, "--stage", string(stage)}
	for _, node := range commandNodes(members) {
		args = append(args, "--node", node)
	}
	return e.Suggest(args...)
}

func (e *explainer) aboutPackage(c cause, members []fleet.Member) *finding {
	name, first := e.rollout.Name, members[0].Node.Name
	pkg := fmt.Sprintf("Package %s:%s", c.pkg, c.version)
	logs := remedy{"Read the stage's output", e.Suggest("package", "logs", c.pkg, "--nodewright", name, "--node", first, "--stage", string(c.stage))}
	fix := e.editSpec("If the fault is in the package or its config, change it: the stage is then tried again")
	switch c.kind {
	case failed:
		return &finding{
			Reason: string(nodestate.WaitFailed), NeedsAction: true,
			Message:  fmt.Sprintf("%s failed at stage %s on %s, and has no retries left.%s", pkg, c.stage, where(members), stillCordoned(members)),
			Details:  details(members, func(m fleet.Member) string { return c.packageOn(m).Cause }),
			Commands: []remedy{logs, fix, {"If the fault is on the host, repair it and try again" + someOf(members), e.rerun(c.pkg, c.stage, members)}},
		}
	case retrying:
		return &finding{
			Reason: "Retrying", NeedsAction: true, Commands: []remedy{logs, fix},
			Message: fmt.Sprintf("%s is failing at stage %s on %s, and is being tried again.", pkg, c.stage, where(members)),
			Details: details(members, func(m fleet.Member) string { return c.packageOn(m).Cause }),
		}
	case unpullable:
		return &finding{
			Reason: v1alpha1.ConditionImagePullFailed, NeedsAction: true,
			Message:  fmt.Sprintf("%s cannot start stage %s on %s, because an image cannot be pulled.", pkg, c.stage, where(members)),
			Details:  details(members, func(m fleet.Member) string { return c.packageOn(m).PullError }),
			Commands: []remedy{e.editSpec("Push that image, or correct the package's image or version")},
		}
	}
	f := &finding{Reason: "Running", Message: fmt.Sprintf("%s is running stage %s on %s.", pkg, c.stage, where(members))}
	if c.packageOn(members[0]).Drift.Repair == nodestate.RepairRunning {
		f.Message += " That is the repair of its drift."
	}
	if down := slices.DeleteFunc(slices.Clone(members), func(m fleet.Member) bool { return fleet.Ready(m.Node) }); len(down) > 0 {
		f.Message += " " + subject(down, "is", "are") + " not Ready, as during a reboot."
	}
	f.Commands = []remedy{{"Read the stage's output as it comes", e.Suggest("package", "logs", c.pkg, "--nodewright", name, "--node", first, "--stage", string(c.stage), "-f")}}
	return f
}

func stillCordoned(members []fleet.Member) string {
	cordoned := slices.DeleteFunc(slices.Clone(members), func(m fleet.Member) bool { return !m.Cordoned })
	switch {
	case len(cordoned) == 0:
		return ""
	case len(members) == 1:
		return " The node stays cordoned."
	case len(cordoned) == len(members):
		return " They stay cordoned."
	}
	return " " + subject(cordoned, "stays", "stay") + " cordoned."
}

// details quotes the first few accounts that differ, each after its node unless there is only one.
func details(members []fleet.Member, account func(fleet.Member) string) (lines []string) {
	if len(members) == 1 {
		return []string{account(members[0])}
	}
	var seen []string
	for _, m := range members {
		if told := account(m); !slices.Contains(seen, told) && len(seen) < maxDetails {
			seen, lines = append(seen, told), append(lines, m.Node.Name+": "+told)
		}
	}
	return lines
}

func commandNodes(members []fleet.Member) []string {
	return fleet.Names(members[:min(len(members), maxNodesInCommand)])
}

func someOf(members []fleet.Member) string {
	if len(members) <= maxNodesInCommand {
		return ""
	}
	return fmt.Sprintf(" (the first %d nodes)", maxNodesInCommand)
}
