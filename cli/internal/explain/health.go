package explain

import (
	"fmt"

	"skyhook.example/cli/internal/fleet"
	"skyhook.example/cli/internal/ui"
	"skyhook.example/operator/api/v1alpha1"
	"skyhook.example/operator/pkg/nodestate"
)

func failedInSoak(m fleet.Member, nodeWright string) bool {
	gate := nodestate.Read(m.Node, nodeWright).Record.Gate
	return gate != nil && gate.Soaking
}

// aboutHealth covers what follows a node's last stage: the health gate, and the soak.
func (e *explainer) aboutHealth(f *finding, c cause, members []fleet.Member) {
	f.Commands = []remedy{{"Look at the node's conditions and pods", e.SuggestKubectl("describe", "node", members[0].Node.Name)}}
	switch {
	case c.wait == nodestate.WaitSoak:
		f.Message, f.Commands = subject(members, "has", "have")+" run every stage. A node keeps its slot until its soak is over.", nil
	case c.wait == nodestate.WaitHealthGate:
		limit := "which has no timeout"
		if gate := e.rollout.Rollout.HealthGate; gate != nil && gate.Timeout != nil && gate.Timeout.Duration > 0 {
			limit = fmt.Sprintf("whose timeout is %s", ui.Duration(gate.Timeout.Duration))
		}
		f.Message = fmt.Sprintf("%s run every stage, and must now pass the health gate, %s.", subject(members, "has", "have"), limit)
	case c.about == "":
		f.Message = fmt.Sprintf("The health gate has timed out on %s.%s Work goes on once it holds.", where(members), stillCordoned(members))
		f.NeedsAction, f.Commands = true, append(f.Commands, e.editSpec("If the gate asks for the wrong thing, change spec.rollout.healthGate"))
	default:
		f.Message = fmt.Sprintf("The soak has failed on %s. That stands even if the health gate holds again.", where(members))
		f.NeedsAction, f.Commands = true, append(f.Commands, e.editSpec("If the fault is in a package or in the gate, change it: the node is then tried again"))
		if packages := members[0].Packages; len(packages) > 0 {
			f.Commands = append(f.Commands, remedy{"If the fault is on the host, repair it and rerun a package, which starts the soak again" + someOf(members),
				e.rerun(packages[0].Name, v1alpha1.StageConfig, members)})
		}
	}
}
